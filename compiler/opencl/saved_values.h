// What work-items keep from one side of a meeting to the other.
#pragma once

#include <llvm/ADT/BitVector.h>
#include <llvm/IR/Instructions.h>

#include <optional>
#include <vector>

#include "compiler/opencl/divergence.h"

namespace paag::opencl {

// A variable that stands for a value which is set before a meeting and read at or after it.
struct Cell {
  llvm::AllocaInst* variable;
  llvm::BasicBlock* set_in;
  llvm::BitVector live_after;      // by meeting
  std::optional<uint32_t> offset;  // in an item's saved memory; none if all items have one value
};

struct SavedValues {
  std::vector<llvm::CallInst*> meetings;    // each in a block of its own, with one successor
  std::vector<llvm::BasicBlock*> arrivals;  // the one block that leads to each
  std::vector<Cell> cells;
  std::vector<std::pair<llvm::AllocaInst*, uint32_t>> arrays;  // private ones, and their offsets

  Flow flow = Flow::Together;
  std::optional<uint32_t> ended_offset;  // of a flag that it has returned, unless all go together
  uint32_t bytes = 0;                    // for each item
};

// Rewrites a kernel, whose entry block holds only variables, so that no value crosses a meeting
// but in memory.
SavedValues save_values_across_meetings(llvm::Function& kernel);

}  // namespace paag::opencl
