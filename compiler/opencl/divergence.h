// Where the items of a group differ: in their values, and in the paths that they take.
#pragma once

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/PassManager.h>

namespace paag::opencl {

// What may happen on the way from one meeting to the next.
enum class Flow : uint8_t {
  Together,
  SomeReturn,  // and the rest stay together
  Unknown,
};

using BlockSet = llvm::SmallPtrSet<const llvm::BasicBlock*, 8>;

class Divergence {
 public:
  // Puts the kernel in LCSSA form, so that what an item takes out of a loop is a value of its own.
  explicit Divergence(llvm::Function& kernel);

  bool varies(const llvm::Value& value);

  // If these blocks held its meetings.
  Flow flow_between(const BlockSet& meetings);

  template <class Analysis>
  typename Analysis::Result& get() {
    return analyses_.getResult<Analysis>(kernel_);
  }

 private:
  llvm::Function& kernel_;
  llvm::FunctionAnalysisManager analyses_;
};

}  // namespace paag::opencl
