// `#pragma paag pipeline stages(N)`, as the driver sees it. docs/pipelines.md is the manual.
#pragma once

#include <optional>
#include <string>

#include "config/settings.h"

namespace clang {
class CompilerInstance;
class FrontendAction;
}  // namespace clang

namespace paag {

struct PipelineOptions {
  bool enabled = true;
  std::optional<std::string> dot_folder;
  Settings machine;  // for the estimates; the program runs on any
};

// Call it once the action has begun its source file.
void add_pipeline_pragma(clang::CompilerInstance& compiler, clang::FrontendAction& action,
                         const PipelineOptions& options);

}  // namespace paag
