#include "compiler/parac/optimise/checks.h"

#include <fmt/core.h>

#include "compiler/parac/ir/affine.h"

namespace paag::parac {
namespace {

// The least or the greatest value of a subscript over the loop.
std::optional<Affine> extreme(const Loop& loop, const Affine& subscript, bool greatest) {
  Affine result{.terms = subscript.terms, .constant = subscript.constant};
  for (const int axis : {0, 1}) {
    const int64_t step = subscript.steps[axis];
    if (step == 0) continue;
    const bool last = (step > 0) == greatest;
    const std::optional<Affine> bound = Affine::of(last ? loop.end[axis] : loop.begin[axis]);
    if (!bound) return std::nullopt;
    result = result.plus(bound->plus(last ? -1 : 0), step);
  }
  return result;
}

void check_access(const Loop& loop, Expr access, bool writes) {
  const Matrix& matrix = *access->matrix;
  for (const int axis : {0, 1}) {
    const std::optional<Affine> subscript = Affine::of(access[axis]);
    const std::optional<Affine> extent = Affine::of(matrix.extents[axis]);
    if (!subscript || !extent) continue;
    for (const bool greatest : {false, true}) {
      std::optional<Affine> reach = extreme(loop, *subscript, greatest);
      if (reach && greatest) reach = reach->plus(*extent, -1).plus(1);
      if (!reach || !reach->is_constant()) continue;
      const int64_t distance = reach->constant;
      if (greatest ? distance <= 0 : distance >= 0) continue;
      const char* unit = matrix.is_vector ? "element" : axis == 0 ? "row" : "column";
      const std::string place =
          fmt::format("{}{}[{:+}]{}", matrix.title, axis == 1 && !matrix.is_vector ? "[*]" : "",
                      distance, axis == 0 ? "[*]" : "");
      throw Refusal(fmt::format("this {} '{}' {} {} its {} {}; narrow the range{}",
                                writes ? "writes" : "reads", matrix.title, std::abs(distance),
                                greatest ? "past" : "before", greatest ? "last" : "first", unit,
                                writes ? "" : ", or give " + place + " in a parac_border_rule"),
                    access->line);
    }
  }
}

void check_reads(const Loop& loop, Expr value, std::set<Expr>& seen) {
  if (!value || !seen.insert(value).second) return;
  if (value->op == Op::Select) return check_reads(loop, value[0], seen);
  for (const Expr operand : value->operands) check_reads(loop, operand, seen);
  if (value->op == Op::Load) check_access(loop, value, false);
}

// Only what every iteration does is certain. The rest is checked as it runs.
void check_borders(const Loop& loop) {
  for (const int axis : {0, 1}) {
    if (is_integer(binary(Op::Less, loop.begin[axis], loop.end[axis]), 0)) return;
  }
  std::set<Expr> seen;
  for (const Statement& statement : loop.body) {
    check_reads(loop, statement.value, seen);
    if (statement.kind == Statement::Store || statement.kind == Statement::AtomicAdd) {
      check_access(loop, statement.target, true);
    }
    bool may_leave = false;
    for_each_statement(
        {statement}, [&](const Statement& inner) { may_leave |= inner.kind == Statement::Return; });
    if (may_leave) return;
  }
}

void refuse_doubles(const Block& block) {
  for_each_statement(block, [](const Statement& statement) {
    for (const Expr part : {statement.target, statement.value}) {
      if (!part || !part->uses_double) continue;
      throw Refusal(
          "this computes in double, which PAAG lacks; use float, constants like "
          "0.5f and functions like sqrtf, or --allow-double",
          statement.line);
    }
  });
}

}  // namespace

void check(const Loop& loop, const Target& target) {
  check_borders(loop);
  if (target.has_double) return;
  refuse_doubles(loop.body);
  for (const Function* function : Uses(loop.body).functions) refuse_doubles(function->body);
}

}  // namespace paag::parac
