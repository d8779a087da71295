// Runs clang and the code generator, in process, on one source file.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "compiler/pipeline/pragma.h"

namespace paag {

// Clang has printed its diagnostics.
class CompileError : public std::runtime_error {
 public:
  CompileError() : std::runtime_error("the source has errors") {}
};

struct ClangJob {
  std::vector<std::string> arguments;            // as for the `clang` command, with one input
  std::vector<std::string> function_attributes;  // NAME or NAME=VALUE, for the code generator
  bool keep_ir = false;                          // for link-time optimisation
  PipelineOptions pipelines = {};
};

// The user's options follow these, and so override them. docs/compiler.md gives the reasons.
std::vector<std::string> default_clang_options();

// Gives what clang would have written to its output, if the job has one. Throws CompileError.
std::optional<std::string> run_clang(const ClangJob& job);

}  // namespace paag
