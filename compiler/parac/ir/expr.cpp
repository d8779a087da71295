#include "compiler/parac/ir/expr.h"

#include <algorithm>
#include <bit>
#include <tuple>

#include "compiler/parac/ir/fold.h"
#include "compiler/parac/ir/program.h"
#include "support/error.h"

namespace paag::parac {
namespace {

thread_local ExprPool* current_pool = nullptr;

constexpr size_t kMostNodes = 500'000;
constexpr int kLargestCountedSize = 1 << 20;

}  // namespace

int size_of(Type type) {
  if (type <= Type::U8) return 1;
  if (type <= Type::U16) return 2;
  return type <= Type::U32 || type == Type::F32 ? 4 : 8;
}

bool is_float(Type type) { return type >= Type::F32; }

bool is_signed(Type type) {
  return type == Type::I8 || type == Type::I16 || type == Type::I32 || type == Type::I64;
}

Type promoted(Type type) { return std::max(type, Type::I32); }

Type common_type(Type a, Type b) { return promoted(std::max(a, b)); }

Interval range_of(Type type) {
  if (type == Type::Bool) return {0, 1};
  if (type > Type::U32) return {};
  const int64_t values = int64_t{1} << 8 * size_of(type);
  return is_signed(type) ? Interval{-values / 2, values / 2 - 1} : Interval{0, values - 1};
}

Expr Expr::operator[](size_t operand) const { return node_->operands[operand]; }

bool Expr::operator<(const Expr& other) const { return node_->age < other->age; }

ExprPool::ExprPool() {
  PAAG_CHECK(current_pool == nullptr);
  current_pool = this;
}

ExprPool::~ExprPool() { current_pool = nullptr; }

bool ExprPool::Order::operator()(const Node& a, const Node& b) const {
  const auto scalars = [](const Node& node) {
    return std::tuple(node.op, node.type, node.integer, std::bit_cast<uint64_t>(node.real),
                      node.line, node.matrix, node.function);
  };
  if (scalars(a) != scalars(b)) return scalars(a) < scalars(b);
  return a.operands != b.operands ? a.operands < b.operands : a.name < b.name;
}

Expr ExprPool::intern(Node node) {
  if (const auto known = nodes_.find(node); known != nodes_.end()) return Expr(&*known);
  if (nodes_.size() == kMostNodes) {
    throw Refusal(
        fmt::format("the loops need more than {} operations; split the file", kMostNodes));
  }
  node.age = static_cast<int>(nodes_.size());
  node.size = 1;
  node.stable = node.op < Op::Local || node.op > Op::Call;
  node.uniform = node.stable && node.op != Op::Counter;
  node.uses_double = node.type == Type::F64;
  for (const Expr operand : node.operands) {
    node.size = std::min(node.size + operand->size, kLargestCountedSize);
    node.stable &= operand->stable;
    node.uniform &= operand->uniform;
    node.uses_double |= operand->uses_double;
  }
  node.range = derive_range(node);
  return Expr(&*nodes_.insert(std::move(node)).first);
}

Expr make(Node node) {
  const Expr simpler = fold(node);
  return simpler ? simpler : current_pool->intern(std::move(node));
}

Expr integer(int64_t value, Type type) {
  if (is_float(type)) return real(static_cast<double>(value), type);
  return make({.type = type, .integer = wrapped(value, type)});
}

Expr real(double value, Type type) {
  return make({.type = type, .real = type == Type::F32 ? static_cast<float>(value) : value});
}

Expr counter(int axis) {
  return make({.op = Op::Counter, .integer = axis, .name = axis == 0 ? "x" : "y"});
}

Expr cast(Expr value, Type type) {
  if (value->type == type) return value;
  if (type == Type::Bool) value = truth(value);
  // As on the usual hosts, a float that is too large for a narrow type wraps.
  if (is_float(value->type) && type < Type::I32) value = cast(value, Type::I32);
  return make({.op = Op::Cast, .type = type, .operands = {value}});
}

Expr unary(Op op, Expr value) {
  const Type type = promoted(value->type);
  if (op == Op::Abs && is_float(type)) return math("fabs", type, {value});
  return make({.op = op, .type = type, .operands = {cast(value, type)}});
}

Expr binary(Op op, Expr a, Expr b) {
  const bool shift = op == Op::ShiftLeft || op == Op::ShiftRight;
  const Type type = shift ? promoted(a->type) : common_type(a->type, b->type);
  a = cast(a, type);
  b = cast(b, type);
  if (is_float(type) && op == Op::Min) return select(binary(Op::Less, b, a), b, a);
  if (is_float(type) && op == Op::Max) return select(binary(Op::Less, a, b), b, a);
  return make({.op = op, .type = is_comparison(op) ? Type::I32 : type, .operands = {a, b}});
}

Expr select(Expr condition, Expr yes, Expr no) {
  const Type type = yes->type == no->type ? yes->type : common_type(yes->type, no->type);
  return make({.op = Op::Select,
               .type = type,
               .operands = {truth(condition), cast(yes, type), cast(no, type)}});
}

Expr math(const std::string& name, Type type, std::vector<Expr> arguments) {
  for (Expr& argument : arguments) argument = cast(argument, type);
  return make({.op = Op::Math, .type = type, .operands = std::move(arguments), .name = name});
}

bool is_truth(Expr value) { return value->type == Type::I32 && value->range.within({0, 1}); }

Expr truth(Expr value) { return is_truth(value) ? value : binary(Op::NotEqual, value, integer(0)); }

Expr negation(Expr value) {
  if (value->op == Op::Equal) return binary(Op::NotEqual, value[0], value[1]);
  if (value->op == Op::NotEqual) return binary(Op::Equal, value[0], value[1]);
  if (is_comparison(value->op) && !is_float(value[0]->type)) {
    return binary(value->op == Op::Less ? Op::LessEqual : Op::Less, value[1], value[0]);
  }
  return binary(Op::Equal, value, integer(0));
}

Expr both(Expr a, Expr b) { return select(a, truth(b), integer(0)); }

Expr either(Expr a, Expr b) { return select(a, integer(1), truth(b)); }

bool is_integer(Expr value, int64_t number) {
  return is_constant(value) && !is_float(value->type) && value->integer == number;
}

Expr with_operands(Expr value, std::vector<Expr> operands) {
  if (operands == value->operands) return value;
  Node node = *value;
  node.operands = std::move(operands);
  return make(std::move(node));
}

Expr Rewriter::operator()(Expr value) {
  if (const auto known = done_.find(value); known != done_.end()) return known->second;
  std::vector<Expr> operands = value->operands;
  for (Expr& operand : operands) operand = (*this)(operand);
  return done_[value] = change_(with_operands(value, std::move(operands)));
}

void collect(Expr value, std::set<Expr>& nodes) {
  if (!nodes.insert(value).second) return;
  for (const Expr operand : value->operands) collect(operand, nodes);
}

}  // namespace paag::parac
