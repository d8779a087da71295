// One kernel on its way from a work-item's function to the entry of a launch.
#pragma once

#include <llvm/IR/Module.h>

#include <vector>

#include "compiler/opencl/binary.h"

namespace paag::opencl {

class Kernel {
 public:
  // Finds them, and marks for inlining all that depends on the work-item. Throws InputError.
  static std::vector<Kernel> all_in(llvm::Module& module);

  // After inlining.
  void make_loops();

  // After the workers' code has been linked.
  void make_entry();

  const KernelInfo& info() const { return info_; }

 private:
  explicit Kernel(llvm::Function& source);

  void place_local_variables();
  void choose_cutting();
  std::vector<llvm::Value*> load_arguments(llvm::Instruction& before, llvm::Value* launch) const;

  KernelInfo info_;
  llvm::Function* piece_;  // takes the kernel's arguments
};

}  // namespace paag::opencl
