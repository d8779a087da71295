// Mistakes that show before the program runs.
#pragma once

#include "compiler/parac/ir/program.h"
#include "compiler/parac/target.h"

namespace paag::parac {

// Refuses an access that is certain to pass a border, and types that the target lacks.
void check(const Loop& loop, const Target& target);

}  // namespace paag::parac
