// LLVM's passes and our code generator, set up for OpenCL.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include <memory>
#include <string>

namespace paag::opencl {

class Optimiser {
 public:
  Optimiser();

  // Inlines and brings variables into registers, but moves nothing across a barrier: whatever
  // crosses one has to be saved for each work-item.
  void tidy(llvm::Module& module);

  void optimise(llvm::Module& module);
  std::string emit(llvm::Module& module, llvm::CodeGenFileType type);

 private:
  void run(llvm::Module& module, llvm::StringRef pipeline);

  std::unique_ptr<llvm::TargetMachine> machine_;
};

}  // namespace paag::opencl
