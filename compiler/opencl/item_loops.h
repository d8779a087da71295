// Turns the code of one work-item into that of a piece of many.
#pragma once

#include <llvm/IR/Function.h>

namespace paag::opencl {

// Each stretch from the start or a meeting to the next meetings gets loops over the piece's items.
// Gives the bytes of saved memory that an item needs.
uint32_t make_item_loops(llvm::Function& kernel);

}  // namespace paag::opencl
