#include "compiler/parac/ir/fold.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "compiler/parac/ir/program.h"

namespace paag::parac {
namespace {

template <class Number>
Expr compared(Op op, Number a, Number b) {
  if (op == Op::Less) return integer(a < b);
  if (op == Op::LessEqual) return integer(a <= b);
  return integer((a == b) == (op == Op::Equal));
}

// A double holds enough digits for each of these to round to float as if once.
Expr fold_floats(Op op, Type type, double a, double b) {
  if (is_comparison(op)) return compared(op, a, b);
  if (op == Op::Add) return real(a + b, type);
  if (op == Op::Subtract) return real(a - b, type);
  if (op == Op::Multiply) return real(a * b, type);
  return op == Op::Divide && b != 0 ? real(a / b, type) : Expr();
}

Expr fold_integers(Op op, Type type, int64_t a, int64_t b) {
  const auto left = static_cast<uint64_t>(a);
  const auto right = static_cast<uint64_t>(b);
  const bool sign = type != Type::U64;
  if (is_comparison(op)) return sign ? compared(op, a, b) : compared(op, left, right);
  if ((op == Op::Divide || op == Op::Remainder) && (b == 0 || b == -1)) return {};
  const int count = static_cast<int>(b & (8 * size_of(type) - 1));
  const auto bits = [&]() -> uint64_t {
    switch (op) {
      case Op::Add:
        return left + right;
      case Op::Subtract:
        return left - right;
      case Op::Multiply:
        return left * right;
      case Op::Divide:
        return sign ? a / b : left / right;
      case Op::Remainder:
        return sign ? a % b : left % right;
      case Op::And:
        return left & right;
      case Op::Or:
        return left | right;
      case Op::Xor:
        return left ^ right;
      case Op::ShiftLeft:
        return left << count;
      case Op::ShiftRight:
        return sign ? a >> count : left >> count;
      default:
        return (sign ? a < b : left < right) == (op == Op::Min) ? left : right;
    }
  };
  return integer(static_cast<int64_t>(bits()), type);
}

Expr fold_cast(Expr value, Type type) {
  if (value->type == type) return value;
  if (value->op == Op::Cast && value->type <= Type::U32 && !is_float(value[0]->type) &&
      value[0]->range.within(range_of(value->type))) {
    return cast(value[0], type);
  }
  if (!is_constant(value)) return {};
  if (is_float(value->type)) {
    if (is_float(type)) return real(value->real, type);
    return std::fabs(value->real) < 0x1p62 ? integer(static_cast<int64_t>(value->real), type)
                                           : Expr();
  }
  const bool exact = value->integer >= -(int64_t{1} << 53) && value->integer <= int64_t{1} << 53 &&
                     (value->integer >= 0 || is_signed(value->type));
  return exact || !is_float(type) ? integer(value->integer, type) : Expr();
}

Expr fold_select(Expr condition, Expr yes, Expr no) {
  if (is_constant(condition)) return condition->integer != 0 ? yes : no;
  if (yes == no) return yes;
  if (yes->type == Type::I32 && is_integer(yes, 1) && is_integer(no, 0)) return condition;
  if ((condition->op == Op::Less || condition->op == Op::LessEqual) && !is_float(yes->type)) {
    if (condition[0] == yes && condition[1] == no) return binary(Op::Min, yes, no);
    if (condition[0] == no && condition[1] == yes) return binary(Op::Max, yes, no);
  }
  return {};
}

// Of integers that are not both constant.
Expr fold_identity(Op op, Expr a, Expr b) {
  const bool commutes = op == Op::Add || op == Op::Multiply || (op >= Op::And && op <= Op::Xor);
  if (commutes && is_constant(a)) return binary(op, b, a);
  if (op == Op::Subtract && a == b) return integer(0, a->type);
  if (op == Op::Add && b->op == Op::Negate) return a - b[0];
  if (op == Op::Add && a->op == Op::Negate) return b - a[0];
  if (!is_constant(b)) return {};
  const int64_t number = b->integer;
  switch (op) {
    case Op::Subtract:
      return number == INT32_MIN ? Expr() : a + unary(Op::Negate, b);
    case Op::Add:
      if (a->op == Op::Add && is_constant(a[1])) return a[0] + (a[1] + b);
      [[fallthrough]];
    case Op::Or:
    case Op::Xor:
    case Op::ShiftLeft:
    case Op::ShiftRight:
      return number == 0 ? a : Expr();
    case Op::Multiply:
      if (number == -1) return unary(Op::Negate, a);
      return number == 0 ? b : number == 1 ? a : Expr();
    case Op::Divide:
      if (number == 1) return a;
      if (a->range.least < 0 || number < 0 || !std::has_single_bit<uint64_t>(number)) return {};
      return binary(Op::ShiftRight, a, integer(std::countr_zero<uint64_t>(number)));
    default:
      return {};
  }
}

Expr fold_load(const Matrix& matrix, Expr row, Expr column) {
  if (matrix.constants.empty() || !is_constant(row) || !is_constant(column)) return {};
  const int64_t columns = matrix.extents[1]->integer;
  const bool inside = row->range.within({0, matrix.extents[0]->integer - 1}) &&
                      column->range.within({0, columns - 1});
  return inside ? matrix.constants[row->integer * columns + column->integer] : Expr();
}

Interval binary_range(Op op, Interval a, Interval b) {
  const bool fixed = b.least == b.most;
  const bool fixed_count = fixed && b.within({0, 30});
  switch (op) {
    case Op::Add:
      return {a.least + b.least, a.most + b.most};
    case Op::Subtract:
      return {a.least - b.most, a.most - b.least};
    case Op::Multiply: {
      if (!a.within(range_of(Type::I32)) || !b.within(range_of(Type::I32))) return {};
      const auto [least, most] =
          std::minmax({a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most});
      return {least, most};
    }
    case Op::Divide:
      return fixed && b.least > 0 ? Interval{a.least / b.least, a.most / b.least} : Interval{};
    case Op::And:
      if (a.least < 0 && b.least < 0) return {};
      return {0, std::min(a.least < 0 ? b.most : a.most, b.least < 0 ? a.most : b.most)};
    case Op::Or:
    case Op::Xor:
      if (a.least < 0 || b.least < 0) return {};
      return {0, static_cast<int64_t>(std::bit_ceil<uint64_t>(std::max(a.most, b.most) + 1)) - 1};
    case Op::ShiftLeft:
      return fixed_count ? Interval{a.least << b.least, a.most << b.least} : Interval{};
    case Op::ShiftRight:
      return fixed_count ? Interval{a.least >> b.least, a.most >> b.least} : Interval{};
    case Op::Min:
      return {std::min(a.least, b.least), std::min(a.most, b.most)};
    case Op::Max:
      return {std::max(a.least, b.least), std::max(a.most, b.most)};
    default:
      return {};
  }
}

Interval unwrapped_range(const Node& node) {
  const std::vector<Expr>& in = node.operands;
  if (node.op == Op::Constant) return {node.integer, node.integer};
  if (is_comparison(node.op)) return {0, 1};
  if (node.op < Op::Cast) return {};
  const Interval first = in[0]->range;
  if (node.op == Op::Cast) return first;
  if (node.op == Op::Negate) return {-first.most, -first.least};
  if (node.op == Op::Abs) return {0, std::max(-first.least, first.most)};
  if (node.op != Op::Select) return binary_range(node.op, first, in[1]->range);
  return {std::min(in[1]->range.least, in[2]->range.least),
          std::max(in[1]->range.most, in[2]->range.most)};
}

}  // namespace

int64_t wrapped(int64_t value, Type type) {
  const int unused = 64 - 8 * size_of(type);
  const uint64_t high = static_cast<uint64_t>(value) << unused;
  return is_signed(type) ? static_cast<int64_t>(high) >> unused
                         : static_cast<int64_t>(high >> unused);
}

Expr fold(const Node& node) {
  const std::vector<Expr>& in = node.operands;
  if (node.op == Op::Load) return fold_load(*node.matrix, in[0], in[1]);
  if (node.op < Op::Cast) return {};
  if (node.op == Op::Cast) return fold_cast(in[0], node.type);
  if (node.op == Op::Select) return fold_select(in[0], in[1], in[2]);
  const Type type = in[0]->type;
  if (node.op == Op::Abs && (!is_signed(type) || in[0]->range.least >= 0)) return in[0];
  if (in.size() == 1) {
    if (!is_constant(in[0])) return {};
    if (node.op == Op::Abs && in[0]->integer >= 0) return in[0];
    return is_float(type) ? real(-in[0]->real, type) : integer(0, type) - in[0];
  }
  if (is_constant(in[0]) && is_constant(in[1])) {
    return is_float(type) ? fold_floats(node.op, type, in[0]->real, in[1]->real)
                          : fold_integers(node.op, type, in[0]->integer, in[1]->integer);
  }
  return is_float(type) ? Expr() : fold_identity(node.op, in[0], in[1]);
}

Interval derive_range(const Node& node) {
  if (node.type > Type::U32) return {};
  const Interval range = unwrapped_range(node);
  return range.within(range_of(node.type)) ? range : range_of(node.type);
}

}  // namespace paag::parac
