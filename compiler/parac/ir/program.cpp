#include "compiler/parac/ir/program.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace paag::parac {

Expr Reduction::identity() const {
  if (op == Op::Add) return integer(0, type);
  if (is_float(type)) return real(op == Op::Min ? INFINITY : -INFINITY, type);
  if (type == Type::U64) return integer(op == Op::Min ? -1 : 0, type);
  return integer(op == Op::Min ? range_of(type).most : range_of(type).least, type);
}

std::string Program::unique_name(std::string_view hint) {
  std::string name;
  for (const char letter : hint) {
    const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
    if (plain || (!name.empty() && (letter == '_' || (letter >= '0' && letter <= '9')))) {
      name += letter;
    }
  }
  return fmt::format("{}_{}", name.empty() ? "v" : name, ++names_);
}

Expr Program::new_local(std::string_view hint, Type type) {
  return make({.op = Op::Local, .type = type, .name = unique_name(hint)});
}

Expr load(const Matrix& matrix, Point at, int line) {
  return make({.op = Op::Load,
               .type = matrix.type,
               .operands = {at[0], at[1]},
               .matrix = &matrix,
               .line = line});
}

Expr call(const Function& function, std::vector<Expr> arguments) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    arguments[i] = cast(arguments[i], function.parameters[i]->type);
  }
  return make({.op = Op::Call,
               .type = function.type,
               .operands = std::move(arguments),
               .function = &function});
}

void for_each_statement(const Block& block, const std::function<void(const Statement&)>& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    for_each_statement(statement.body, visit);
    for_each_statement(statement.otherwise, visit);
  }
}

Uses::Uses(const Block& block) { add(block); }

void Uses::add(const Block& block) {
  for_each_statement(block, [&](const Statement& statement) {
    if (statement.value) add(statement.value);
    if (!statement.target || statement.target->op != Op::Load) return;
    for (const Expr subscript : statement.target->operands) add(subscript);
    add(*statement.target->matrix, written);
    if (statement.kind == Statement::AtomicAdd) add(*statement.target->matrix, read);
  });
}

void Uses::add(Expr value) {
  if (!seen_.insert(value).second) return;
  for (const Expr operand : value->operands) add(operand);
  if (value->op == Op::Uniform) uniforms.insert(value);
  if (value->op == Op::Load) add(*value->matrix, read);
  if (value->op == Op::Call && std::ranges::count(functions, value->function) == 0) {
    add(value->function->body);
    functions.push_back(value->function);
  }
}

void Uses::add(const Matrix& matrix, std::set<const Matrix*>& role) {
  if (matrix.is_private()) return;
  if (!read.contains(&matrix) && !written.contains(&matrix)) matrices.push_back(&matrix);
  role.insert(&matrix);
  for (const Expr extent : matrix.extents) add(extent);
}

}  // namespace paag::parac
