#include "compiler/parac/ir/affine.h"

#include <algorithm>

namespace paag::parac {
namespace {

constexpr int kLargestAffineTree = 256;

bool all_factors(const Affine& sum, const std::function<bool(int64_t)>& holds) {
  return holds(sum.steps[0]) && holds(sum.steps[1]) && holds(sum.constant) &&
         std::ranges::all_of(sum.terms, [&](const auto& term) { return holds(term.second); });
}

std::optional<Affine> divided_exactly(Affine sum, int64_t divisor) {
  if (divisor <= 0 || !all_factors(sum, [&](int64_t factor) { return factor % divisor == 0; })) {
    return std::nullopt;
  }
  for (int64_t& step : sum.steps) step /= divisor;
  for (auto& [term, factor] : sum.terms) factor /= divisor;
  sum.constant /= divisor;
  return sum;
}

std::optional<Affine> take_apart(Expr value) {
  if (value->op == Op::Constant) return Affine{.constant = value->integer};
  if (value->op == Op::Counter) return Affine{.steps = {value->integer == 0, value->integer == 1}};
  if (value->op < Op::Negate || value->op > Op::ShiftRight) return std::nullopt;
  const std::optional<Affine> a = Affine::of(value[0]);
  if (!a || value->op == Op::Abs) return std::nullopt;
  if (value->op == Op::Negate) return Affine().plus(*a, -1);
  const std::optional<Affine> b = Affine::of(value[1]);
  if (!b) return std::nullopt;
  if (value->op == Op::Add) return a->plus(*b);
  if (value->op == Op::Subtract) return a->plus(*b, -1);
  if (!b->is_constant()) return std::nullopt;
  if (value->op == Op::Multiply) return Affine().plus(*a, b->constant);
  if (value->op == Op::Divide) return divided_exactly(*a, b->constant);
  if (b->constant < 0 || b->constant > 30) return std::nullopt;
  if (value->op == Op::ShiftLeft) return Affine().plus(*a, 1 << b->constant);
  return value->op == Op::ShiftRight ? divided_exactly(*a, 1 << b->constant) : std::nullopt;
}

}  // namespace

std::optional<Affine> Affine::of(Expr value) {
  if (!value->stable || value->type != Type::I32 || value->size > kLargestAffineTree) {
    return std::nullopt;
  }
  std::optional<Affine> sum = take_apart(value);
  const auto fits = [](int64_t factor) { return factor > INT32_MIN && factor <= INT32_MAX; };
  if (sum && all_factors(*sum, fits)) return sum;
  if (value->uniform) return Affine{.terms = {{value, 1}}};
  return std::nullopt;
}

Affine Affine::plus(const Affine& other, int64_t factor) const {
  Affine sum = *this;
  for (const int axis : {0, 1}) sum.steps[axis] += factor * other.steps[axis];
  sum.constant += factor * other.constant;
  for (const auto& [term, times] : other.terms) {
    if ((sum.terms[term] += factor * times) == 0) sum.terms.erase(term);
  }
  return sum;
}

Expr Affine::origin(Type type) const {
  Expr sum = integer(0, type);
  for (const auto& [term, factor] : terms) sum = sum + cast(term, type) * integer(factor, type);
  return sum + integer(constant, type);
}

}  // namespace paag::parac
