// What a kernel's declaration tells the host.
#pragma once

#include <llvm/IR/Function.h>

#include "compiler/opencl/binary.h"

namespace paag::opencl {

// Gives its name, attributes and arguments. Throws InputError if those take too many bytes.
KernelInfo describe_kernel(const llvm::Function& kernel);

}  // namespace paag::opencl
