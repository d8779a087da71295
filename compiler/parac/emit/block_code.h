// The code for a block of interior iterations: some rows of them, and a vector's lanes along each.
// What the rows have in common is computed once, and each value is as narrow as its range allows.
#pragma once

#include "compiler/parac/emit/vector_text.h"
#include "compiler/parac/optimise/tables.h"

namespace paag::parac {

struct BlockShape {
  int rows = 1;
  int lanes = 1;
  bool tiled = false;
};

// `x` and `y` are the block's first iteration, and `total` gathers a reduction. Table N is table_N,
// of which the first `tabulated` entries are filled.
BlockCode write_block(const Loop& loop, const Interior& interior,
                      const std::optional<Tables>& tables, BlockShape shape, const Target& target);

// `a` and `b` joined as the reduction does.
std::string reduction_text(const Reduction& reduction, const std::string& a, const std::string& b);

}  // namespace paag::parac
