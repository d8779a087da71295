// Loops in which each work-item walks down a column of an array, beside its neighbours.
#pragma once

#include <llvm/IR/Function.h>

namespace paag::opencl {

// Such code counts on a GPU's items running in step. One item after another would use a word of
// each line and lose the line before its neighbour came. So this puts a meeting in each such loop,
// where that is safe, and a piece's items then take every turn of it together.
//
// Gives whether the items do the opposite instead: each walks along a row of its own.
bool keep_step_in_column_loops(llvm::Function& kernel);

}  // namespace paag::opencl
