// An int expression as a sum of multiples of the counters and of uniform values.
#pragma once

#include <array>
#include <optional>

#include "compiler/parac/ir/expr.h"

namespace paag::parac {

struct Affine {
  std::array<int64_t, 2> steps = {};  // for each counter
  std::map<Expr, int64_t> terms = {};
  int64_t constant = 0;

  static std::optional<Affine> of(Expr value);

  // This + factor * other.
  Affine plus(const Affine& other, int64_t factor = 1) const;
  Affine plus(int64_t number) const { return {steps, terms, constant + number}; }

  bool is_uniform() const { return steps[0] == 0 && steps[1] == 0; }
  bool is_constant() const { return is_uniform() && terms.empty(); }
  bool follows_only(int axis) const { return steps[1 - axis] == 0; }
  bool parallel_to(const Affine& other) const {
    return steps == other.steps && terms == other.terms;
  }

  // Its value where both counters are 0.
  Expr origin(Type type = Type::I32) const;

  bool operator==(const Affine&) const = default;
};

}  // namespace paag::parac
