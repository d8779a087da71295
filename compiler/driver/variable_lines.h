// Line tables describe only code. This adds the lines of variables, for the linker's messages.
#pragma once

namespace clang {
class CompilerInstance;
class FrontendAction;
}  // namespace clang

namespace paag {

// Call it before the action runs. It does nothing unless the action makes code with line tables
// alone.
void note_variable_lines(clang::CompilerInstance& compiler, clang::FrontendAction& action);

}  // namespace paag
