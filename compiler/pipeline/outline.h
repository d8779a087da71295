// A copy of a loop as a function of its own, a paag_stage that does all the work. Its context holds
// the values that the loop takes and those that it leaves.
#pragma once

#include <llvm/Transforms/Utils/ValueMapper.h>

#include "compiler/pipeline/memory_use.h"

namespace paag::pipeline {

// Why the loop's iterations cannot be shared among copies of it; nothing if they can.
std::optional<std::string> why_dependent(const llvm::Loop& loop, const MemoryUse& memory);

class Outline {
 public:
  // If `shared`, the function runs only the iterations that it is given.
  Outline(llvm::Loop& loop, const MemoryUse& memory, bool shared,
          llvm::FunctionAnalysisManager& analyses);
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;
  ~Outline();

  llvm::Function& function() const { return *function_; }

  // Null for one that the function does not need.
  llvm::Instruction* copy_of(const llvm::Instruction* original) const;

  // Has the loop's function try the paag_pipeline first. That changes its blocks. A copy
  // gets at least about `least_share` iterations.
  void launch_before_loop(llvm::Constant& pipeline, uint32_t least_share);

 private:
  struct Exit {
    llvm::BasicBlock* from;
    llvm::BasicBlock* to;
  };

  llvm::Value* expand(const llvm::SCEV* value) const;
  void copy_blocks(llvm::BasicBlock& entry);
  void share_iterations(llvm::BasicBlock& entry, llvm::ArrayRef<llvm::Value*> steps);
  void store_outputs(llvm::BasicBlock& entry);
  void load_inputs(llvm::BasicBlock& entry);
  void move_source_lines();
  uint64_t offset_of(llvm::Value* value);
  llvm::Value* check_assumptions() const;
  llvm::Value* most_copies(llvm::Value* last, uint32_t least_share) const;

  llvm::Loop& loop_;
  const MemoryUse& memory_;
  llvm::FunctionAnalysisManager& analyses_;
  llvm::Function& parent_;
  llvm::Function* function_;
  llvm::ValueToValueMapTy copies_;
  std::vector<Exit> exits_;
  llvm::Value* last_iteration_ = nullptr;  // if they are shared
  llvm::MapVector<llvm::Value*, uint64_t> offsets_;
  uint64_t context_bytes_ = 4;  // it starts with the number of the exit taken
};

}  // namespace paag::pipeline
