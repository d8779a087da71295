// OpenCL C to code for the array: what paag-clc does. docs/opencl.md is the manual.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace paag::opencl {

struct Compilation {
  // The first three are a Binary's kinds.
  enum Output : uint8_t { Object, Library, Executable, Assembly, Ir };

  std::vector<std::string> inputs;  // .cl or "-"; .bc; any other is a Binary
  std::vector<std::string> clang_options;
  Output output = Executable;
  bool has_double = false;
  std::filesystem::path sysroot;
};

// Gives the output's bytes. Throws InputError and CompileError.
std::string compile(const Compilation& job);

}  // namespace paag::opencl
