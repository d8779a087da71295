// Linking the built-in functions, and what they become on the array.
#pragma once

#include <llvm/IR/Module.h>

#include <filesystem>

namespace paag::opencl {

// Adds the built-in functions that the program calls. Throws InputError if one is missing.
void link_built_ins(llvm::Module& module, const std::filesystem::path& sysroot);

// Once the work-item loops are made: lowers atomics and halves, and adds the workers' own code.
void link_worker_code(llvm::Module& module, const std::filesystem::path& sysroot);

}  // namespace paag::opencl
