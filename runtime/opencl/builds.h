// Running paag-clc. It is a process of its own because the loader puts every driver in the
// application's, where two releases of clang cannot live together.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/opencl/binary.h"

namespace paag::opencl {

struct Build {
  Binary::Kind kind = Binary::Executable;
  std::vector<std::string> options;
  std::optional<std::string> source;
  std::vector<std::pair<std::string, std::string>> headers;  // names and texts
  std::vector<const Binary*> parts;
};

struct Built {
  std::shared_ptr<const Binary> binary;  // null after an error
  std::string log;
};

// Gives those of paag-clc. Throws InputError for one that OpenCL 1.2 does not have.
std::vector<std::string> read_compiler_options(const std::string& text);

// Gives what they ask the linker to make. Throws likewise.
Binary::Kind read_linker_options(const std::string& text);

// Throws InputError if the compiler cannot be run.
Built run_build(const Build& build);

}  // namespace paag::opencl
