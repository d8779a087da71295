// The machine as clang's front end sees it: types, macros and the operands of inline assembly.
#pragma once

#include <memory>

namespace clang {
class TargetInfo;
class TargetOptions;
}  // namespace clang

namespace paag {

// The caller owns the result, through clang's reference count.
clang::TargetInfo* make_clang_target(std::shared_ptr<clang::TargetOptions> options);

}  // namespace paag
