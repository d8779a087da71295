#include "compiler/parac/optimise/region.h"

#include <algorithm>

namespace paag::parac {
namespace {

constexpr int64_t kTypicalSize = 1024;

Expr wide(int64_t number) { return integer(number, Type::I64); }

Expr floor_divided(Expr value, int64_t divisor) {
  if (divisor == 1) return value;
  return select(binary(Op::Less, value, wide(0)), value - wide(divisor - 1), value) / wide(divisor);
}

}  // namespace

// What sizes a matrix or only ends a range is taken to be large, and all else to be 1.
TypicalSizes::TypicalSizes(const Loop& loop) {
  std::set<Expr> starts;
  for (const Expr begin : loop.begin) collect(begin, starts);
  for (const Expr end : loop.end) collect(end, sizes_);
  for (const Expr start : starts) sizes_.erase(start);
  for (const Matrix* matrix : Uses(loop.body).matrices) {
    for (const Expr extent : matrix->extents) collect(extent, sizes_);
  }
}

int64_t TypicalSizes::operator()(Expr uniform) const {
  const Expr value = Rewriter([&](Expr node) {
    if (node->op != Op::Uniform) return node;
    return integer(sizes_.contains(node) ? kTypicalSize : 1, node->type);
  })(uniform);
  return is_constant(value) ? value->integer : kTypicalSize;
}

void Region::assume_not_negative(const Affine& value) {
  if (value.is_constant() && value.constant < 0) throw NoInterior{"it works only on a border"};
  if (!value.follows_only(0) && !value.follows_only(1)) {
    throw NoInterior{"a subscript mixes both indices"};
  }
  const auto known = std::ranges::find_if(
      not_negative_, [&](const Affine& other) { return other.parallel_to(value); });
  if (known == not_negative_.end()) {
    not_negative_.push_back(value);
  } else {
    known->constant = std::min(known->constant, value.constant);
  }
}

std::optional<bool> Region::decide(Op comparison, Expr a, Expr b) {
  const std::optional<Affine> left = Affine::of(a);
  const std::optional<Affine> right = left ? Affine::of(b) : std::nullopt;
  if (!right) return std::nullopt;
  const Affine difference = left->plus(*right, -1);
  if (difference.follows_only(0) == difference.follows_only(1)) return std::nullopt;
  const int axis = difference.follows_only(0) ? 0 : 1;
  const int64_t step = difference.steps[axis];
  const int64_t turn = -typical_(difference.origin()) / step;
  const int64_t from_first = turn - typical_(loop_.begin[axis]);
  const int64_t to_last = typical_(loop_.end[axis]) - 1 - turn;
  if (std::min(from_first, to_last) > std::max<int64_t>((from_first + to_last) / 8, 4)) {
    return std::nullopt;
  }
  const bool negative = (from_first <= to_last) == (step < 0);
  const bool may_be_zero = comparison == (negative ? Op::LessEqual : Op::Less);
  assume_not_negative(Affine().plus(difference, negative ? -1 : 1).plus(may_be_zero ? 0 : -1));
  return comparison == Op::NotEqual || (negative && comparison != Op::Equal);
}

Expr Region::bound(int axis, bool lower) const {
  Expr result = cast(lower ? loop_.begin[axis] : loop_.end[axis], Type::I64);
  for (const Affine& value : not_negative_) {
    const int64_t step = value.steps[axis];
    if (step == 0 || (step > 0) != lower) continue;
    const Expr quotient = floor_divided(value.origin(Type::I64), std::abs(step));
    result = lower ? binary(Op::Max, result, unary(Op::Negate, quotient))
                   : binary(Op::Min, result, quotient + wide(1));
  }
  return result;
}

Expr Region::condition() const {
  Expr all = condition_;
  for (const Affine& value : not_negative_) {
    if (!value.is_uniform()) continue;
    all = both(all, binary(Op::LessEqual, wide(0), value.origin(Type::I64)));
  }
  return all;
}

}  // namespace paag::parac
