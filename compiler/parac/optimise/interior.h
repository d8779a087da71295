// Splits a loop's interior from its borders. There no access needs a check or a rule, and no branch
// depends on the indices, so an iteration is a set of expressions over fixed windows.
#pragma once

#include "compiler/parac/optimise/region.h"

namespace paag::parac {

// The elements of a matrix at base + offset. Each base follows its own axis's counter.
struct Window {
  const Matrix* matrix;
  std::array<Affine, 2> base;
  std::array<Interval, 2> offsets = {};

  int64_t step(int axis) const { return base[axis].steps[axis]; }
  // The rows or columns that this many iterations touch.
  int64_t span(int axis, int64_t iterations) const {
    return step(axis) * (iterations - 1) + offsets[axis].most - offsets[axis].least + 1;
  }
};

struct Interior {
  Point begin;
  Point end;
  Expr condition;  // else it is empty

  // By the number that their taps have. An output's elements are each written by one iteration, and
  // leave no gaps.
  std::map<int64_t, Window> inputs;
  std::map<int64_t, Window> outputs;
  std::map<Expr, Expr> stores;  // a tap, and its new value
  Expr reduced;
};

// Throws NoInterior; or Refusal, if iterations are certain to read what others write.
Interior find_interior(const Loop& loop);

}  // namespace paag::parac
