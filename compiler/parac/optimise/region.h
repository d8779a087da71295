// The rectangle of a loop's iterations in which a growing list of assumptions holds.
#pragma once

#include "compiler/parac/ir/affine.h"
#include "compiler/parac/ir/program.h"

namespace paag::parac {

// The loop cannot be given a fast interior, for the reason stated.
struct NoInterior {
  std::string reason;
};

// Values for the sizes that are known only at run time. They steer choices, never results.
class TypicalSizes {
 public:
  explicit TypicalSizes(const Loop& loop);
  int64_t operator()(Expr uniform) const;

 private:
  std::set<Expr> sizes_;
};

class Region {
 public:
  explicit Region(const Loop& loop) : loop_(loop), typical_(loop) {}

  void assume_not_negative(const Affine& value);
  void assume(Expr uniform_condition) { condition_ = both(condition_, uniform_condition); }

  // Assumes a comparison of a counter to be as it is away from the borders, if it changes near one.
  std::optional<bool> decide(Op comparison, Expr a, Expr b);

  // These are 64 bits wide, and uniform.
  Expr begin(int axis) const { return bound(axis, true); }
  Expr end(int axis) const { return bound(axis, false); }
  Expr condition() const;

 private:
  Expr bound(int axis, bool lower) const;

  const Loop& loop_;
  TypicalSizes typical_;
  std::vector<Affine> not_negative_;
  Expr condition_ = integer(1);
};

}  // namespace paag::parac
