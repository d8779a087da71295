// The file that paag-clc writes, which is also what OpenCL calls a program's binary.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/abi/opencl.h"

namespace paag::opencl {

struct KernelArgument {
  enum Space : uint8_t { Private, Global, Constant, Local };  // as clang's metadata numbers them

  std::string name;
  std::string type;
  std::string qualifiers;
  Space space = Private;
  uint32_t offset = 0;  // from OPENCL_ARGUMENTS_OFFSET
  uint32_t size = 0;
};

struct KernelInfo {
  std::string name;
  std::string symbol;  // of its entry, which takes an OpenclLaunch
  std::string attributes;
  std::vector<KernelArgument> arguments;
  std::array<uint32_t, 3> required_size{};  // zeros for none
  opencl_cutting cutting = OPENCL_ANYWHERE;
  bool interleaves = false;  // whether SIMD lanes should take neighbouring items
  bool prints = false;
  uint32_t local_bytes = 0;    // of its own variables
  uint32_t saved_bytes = 0;    // that each item keeps across barriers
  uint32_t private_bytes = 0;  // those, and its variables on the stack
};

// No type needs more.
inline constexpr uint32_t kMostAlignment = 128;
inline constexpr uint32_t kMostArgumentBytes = 4096;

struct Binary {
  enum Kind : uint8_t { Object, Library, Executable };

  Kind kind = Object;
  std::vector<KernelInfo> kernels;  // of an executable
  uint64_t checksum = 0;            // of the file, once it has been read
  std::string code;                 // an ELF object for an executable, else LLVM bitcode
};

std::string write_binary(const Binary& binary);

// Throws InputError, naming the bytes by `name`.
Binary read_binary(std::string_view bytes, std::string_view name);

}  // namespace paag::opencl
