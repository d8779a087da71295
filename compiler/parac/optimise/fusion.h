// Joins a loop to the one that follows it.
#pragma once

#include "compiler/parac/ir/program.h"

namespace paag::parac {

// One loop that does the work of both, if that is certain to give the same results. Where `second`
// reads what `first` writes, it computes the element itself. `unneeded` matrices are not stored.
std::optional<Loop> fuse(Program& program, const Loop& first, const Loop& second,
                         const std::set<const Matrix*>& unneeded);

}  // namespace paag::parac
