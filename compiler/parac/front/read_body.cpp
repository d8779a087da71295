// The statements and expressions inside a loop.

#include <fmt/core.h>

#include <cstring>

#include "compiler/parac/front/reader.h"

namespace paag::parac {
namespace {

using llvm::dyn_cast;

// Those of <math.h> that OpenCL has under the same name, and whose arguments are all floats.
const std::set<std::string> kMathFunctions{
    "acos", "acosh", "asin", "asinh", "atan",  "atan2", "atanh", "cbrt",  "ceil", "copysign",
    "cos",  "cosh",  "erf",  "erfc",  "exp",   "exp2",  "expm1", "fabs",  "fdim", "floor",
    "fma",  "fmax",  "fmin", "fmod",  "hypot", "log",   "log10", "log1p", "log2", "pow",
    "rint", "round", "sin",  "sinh",  "sqrt",  "tan",   "tanh",  "trunc"};

}  // namespace

Op operation_of(const clang::BinaryOperator& node) {
  static const std::map<clang::BinaryOperatorKind, Op> operations{
      {clang::BO_Add, Op::Add},       {clang::BO_Sub, Op::Subtract},
      {clang::BO_Mul, Op::Multiply},  {clang::BO_Div, Op::Divide},
      {clang::BO_Rem, Op::Remainder}, {clang::BO_And, Op::And},
      {clang::BO_Or, Op::Or},         {clang::BO_Xor, Op::Xor},
      {clang::BO_Shl, Op::ShiftLeft}, {clang::BO_Shr, Op::ShiftRight},
      {clang::BO_LT, Op::Less},       {clang::BO_GT, Op::Less},
      {clang::BO_LE, Op::LessEqual},  {clang::BO_GE, Op::LessEqual},
      {clang::BO_EQ, Op::Equal},      {clang::BO_NE, Op::NotEqual}};
  return operations.at(node.isCompoundAssignmentOp()
                           ? clang::BinaryOperator::getOpForCompoundAssignment(node.getOpcode())
                           : node.getOpcode());
}

void Reader::statement(const clang::Stmt* node) {
  if (node == nullptr || llvm::isa<clang::NullStmt>(node)) return;
  at(node, [&] {
    if (const auto* expression = dyn_cast<clang::Expr>(node)) {
      value(expression);
    } else if (llvm::isa<clang::CompoundStmt>(node)) {
      for (const clang::Stmt* child : node->children()) statement(child);
    } else if (const auto* declarations = dyn_cast<clang::DeclStmt>(node)) {
      declare(*declarations);
    } else if (const auto* choice = dyn_cast<clang::IfStmt>(node)) {
      const Expr test = condition(choice->getCond());
      Block then = builder_.block([&] { statement(choice->getThen()); });
      Block otherwise = builder_.block([&] { statement(choice->getElse()); });
      builder_.emit({Statement::If, {}, test, std::move(then), std::move(otherwise)});
    } else if (loop_header(node) != nullptr || is_rule(node)) {
      throw Refusal("a function that a loop calls cannot have parallel loops or rules");
    } else if (const auto* counted = dyn_cast<clang::ForStmt>(node)) {
      statement(counted->getInit());
      serial_loop(counted->getCond(), counted->getBody(), counted->getInc(), true);
    } else if (const auto* open = dyn_cast<clang::WhileStmt>(node)) {
      serial_loop(open->getCond(), open->getBody(), nullptr, true);
    } else if (const auto* closed = dyn_cast<clang::DoStmt>(node)) {
      serial_loop(closed->getCond(), closed->getBody(), nullptr, false);
    } else if (llvm::isa<clang::ContinueStmt>(node)) {
      if (!before_continue_.empty()) before_continue_.back()();
      builder_.emit({before_continue_.empty() ? Statement::Return : Statement::Continue});
    } else if (llvm::isa<clang::BreakStmt>(node) && !before_continue_.empty()) {
      builder_.emit({Statement::Break});
    } else if (const auto* exit = dyn_cast<clang::ReturnStmt>(node); exit != nullptr && returns_) {
      if (exit->getRetValue() == nullptr) throw Refusal("this must return a number");
      builder_.emit(
          {Statement::Return, {}, cast(value(exit->getRetValue()).real_scalar(), *returns_)});
    } else if (llvm::isa<clang::BreakStmt, clang::ReturnStmt>(node)) {
      throw Refusal("iterations run in any order, so none can leave the loop; use continue");
    } else {
      throw Refusal("a loop can have if, for, while and do, but no switch, goto or asm");
    }
  });
}

void Reader::serial_loop(const clang::Expr* test, const clang::Stmt* body, const clang::Expr* step,
                         bool tests_first) {
  const auto leave_if_done = [&] {
    if (test == nullptr) return;
    builder_.emit({Statement::If, {}, negation(condition(test)), {{Statement::Break}}});
  };
  const auto finish_turn = [&] { tests_first ? statement(step) : leave_if_done(); };
  before_continue_.emplace_back(finish_turn);
  Block turn = builder_.block([&] {
    if (tests_first) leave_if_done();
    statement(body);
    finish_turn();
  });
  before_continue_.pop_back();
  builder_.emit({.kind = Statement::Repeat, .body = std::move(turn)});
}

Expr Reader::condition(const clang::Expr* node) {
  return at(node, [&] { return truth(value(node).real_scalar()); });
}

Expr Reader::index(const clang::Expr* node) {
  return at(node, [&] {
    const Expr number = value(node).real_scalar();
    if (is_float(number->type)) throw Refusal("a slice is made of integers");
    return cast(number, Type::I32);
  });
}

Value Reader::value(const clang::Expr* node) {
  node = node->IgnoreParens();
  return at(node, [&]() -> Value {
    if (const auto* cast = dyn_cast<clang::CastExpr>(node)) return conversion(*cast);
    if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(node))
      return subscripted(*element);
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(node)) return unary_operation(*unary);
    if (const auto* binary = dyn_cast<clang::BinaryOperator>(node))
      return binary_operation(*binary);
    if (const auto* call = dyn_cast<clang::CallExpr>(node)) return function_call(*call);
    if (llvm::isa<clang::MemberExpr>(node)) return captured(node);
    if (const auto* choice = dyn_cast<clang::ConditionalOperator>(node)) {
      return builder_.choose(
          condition(choice->getCond()), [&] { return value(choice->getTrueExpr()); },
          [&] { return value(choice->getFalseExpr()); });
    }
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(node)) {
      if (const auto* named = dyn_cast<clang::VarDecl>(name->getDecl())) return variable(named);
    }
    const auto* list = dyn_cast<clang::InitListExpr>(node);
    if (list != nullptr && list->getType()->isComplexType() && list->getNumInits() == 2) {
      return Value::of(
          {value(list->getInit(0)).real_scalar(), value(list->getInit(1)).real_scalar()});
    }
    if (const Expr known = constant(node)) return Value::of({known});
    throw Refusal("a loop cannot use this kind of expression");
  });
}

Value Reader::conversion(const clang::CastExpr& node) {
  Value operand = value(node.getSubExpr());
  switch (node.getCastKind()) {
    case clang::CK_LValueToRValue:
    case clang::CK_ArrayToPointerDecay:
    case clang::CK_ToVoid:
      return operand;
    case clang::CK_FloatingComplexToBoolean:
    case clang::CK_FloatingComplexToReal:
      if (llvm::isa<clang::ImplicitCastExpr>(node) || node.getType()->isBooleanType()) {
        throw Refusal("a complex number stands where a real one is needed; use .r or .i");
      }
      return builder_.part(operand, false);
    default:
      return builder_.convert(operand, type_of(node.getType()));
  }
}

Value Reader::subscripted(const clang::ArraySubscriptExpr& node) {
  const Value whole = value(node.getBase());
  const Marked slice(node.getIdx());
  const Expr one = integer(1);
  if (slice.marker == "all") {
    return builder_.subscript(whole, along_border_ ? Span{along_border_, one, one} : Span{});
  }
  if (slice.marker != "slice") {
    return builder_.subscript(whole, {index(node.getIdx()), one, one});
  }
  return builder_.subscript(whole, {index(slice.operands[0]), index(slice.operands[1]),
                                    slice.operands.size() > 2 ? index(slice.operands[2]) : one});
}

Value Reader::unary_operation(const clang::UnaryOperator& node) {
  Value operand = value(node.getSubExpr());
  const auto each_part = [&](Expr (*apply)(Expr)) {
    return builder_.map(operand, [=](Number number) {
      return Number{apply(number.re), number.im ? apply(number.im) : Expr()};
    });
  };
  switch (node.getOpcode()) {
    case clang::UO_Plus:
    case clang::UO_Extension:
      return operand;
    case clang::UO_Real:
    case clang::UO_Imag:
      return builder_.part(operand, node.getOpcode() == clang::UO_Imag);
    case clang::UO_Minus:
      return each_part([](Expr part) { return unary(Op::Negate, part); });
    case clang::UO_Not:
      return builder_.arithmetic(Op::Xor, operand, Value::of({integer(-1)}));
    case clang::UO_LNot:
      return builder_.arithmetic(Op::Equal, operand, Value::of({integer(0)}));
    default:
      if (!node.isIncrementDecrementOp()) throw Refusal("a loop has no pointers; use subscripts");
  }
  const Op op = node.isIncrementOp() ? Op::Add : Op::Subtract;
  const Value before = node.isPostfix() ? builder_.snapshot(operand) : Value();
  const Value after = builder_.update(operand, op, Value::of({integer(1)}));
  return node.isPostfix() && !after.is_atomic_update ? before : after;
}

std::vector<Value> Reader::builtin_arguments(const Marked& builtin) {
  const clang::Expr* sum = builtin.operands[0]->IgnoreImpCasts();
  const auto* real_part = dyn_cast<clang::UnaryOperator>(sum);
  if (real_part != nullptr) sum = real_part->getSubExpr()->IgnoreImpCasts();
  const auto* pair =
      dyn_cast<clang::BinaryOperator>(llvm::cast<clang::ParenExpr>(sum)->getSubExpr());
  if (pair == nullptr) return {value(sum)};
  return {value(pair->getLHS()), value(pair->getRHS())};
}

Value Reader::binary_operation(const clang::BinaryOperator& node) {
  const auto right = [&] { return value(node.getRHS()); };
  if (node.isCommaOp()) {
    const Marked builtin(&node);
    if (!builtin.marker.starts_with("call_")) {
      value(node.getLHS());
      return right();
    }
    const std::string name = builtin.marker.substr(std::strlen("call_"));
    const std::vector<Value> arguments = builtin_arguments(builtin);
    const auto terms = builder_.terms_of(name, arguments);
    if (!terms) return builder_.builtin(name, arguments);
    if (in_host_expression_ && !is_unrolled(terms->second.shape)) {
      throw Refusal(
          fmt::format("this {} would be computed for each element; assign it to a "
                      "variable first",
                      name));
    }
    return builder_.reduce(terms->first, terms->second);
  }
  if (node.isLogicalOp()) {
    const bool both = node.getOpcode() == clang::BO_LAnd;
    const std::function<Value()> second = [&] { return Value::of({condition(node.getRHS())}); };
    const std::function<Value()> decided = [&] { return Value::of({integer(both ? 0 : 1)}); };
    return builder_.choose(condition(node.getLHS()), both ? second : decided,
                           both ? decided : second);
  }
  const Value left = value(node.getLHS());
  if (node.isAssignmentOp() && in_host_expression_) {
    throw Refusal("outside a loop, a statement can assign only one matrix");
  }
  if (node.getOpcode() == clang::BO_Assign) return builder_.assign(left, right());
  if (node.isAssignmentOp()) return builder_.update(left, operation_of(node), right());
  const bool swapped = node.getOpcode() == clang::BO_GT || node.getOpcode() == clang::BO_GE;
  return swapped ? builder_.arithmetic(operation_of(node), right(), left)
                 : builder_.arithmetic(operation_of(node), left, right());
}

Value Reader::function_call(const clang::CallExpr& node) {
  const clang::FunctionDecl* callee = node.getDirectCallee();
  if (callee == nullptr) throw Refusal("a loop cannot call through a pointer");
  if (const Expr known = constant(&node)) return Value::of({known});
  const clang::FunctionDecl* definition = callee->getDefinition();
  std::string name = callee->getName().str();
  if (definition != nullptr && definition->getNumParams() == node.getNumArgs()) {
    const Function& function = helper(*definition);
    std::vector<Expr> arguments;
    for (const clang::Expr* argument : node.arguments()) {
      arguments.push_back(value(argument).real_scalar());
    }
    return Value::of({call(function, std::move(arguments))});
  }
  if ((name == "abs" || name == "labs" || name == "llabs") && node.getNumArgs() == 1) {
    return Value::of({unary(Op::Abs, value(node.getArg(0)).real_scalar())});
  }
  const Type type = node.getType()->isRealFloatingType() ? type_of(node.getType()) : Type::I32;
  if (type == Type::F32 && name.ends_with('f')) name.pop_back();
  if (!is_float(type) || !kMathFunctions.contains(name) || node.getNumArgs() == 0) {
    throw Refusal(
        fmt::format("a loop cannot call '{}': only built-ins, <math.h> and functions "
                    "that this file defines",
                    callee->getName().str()));
  }
  if (node.getNumArgs() == 1) {
    return builder_.map(value(node.getArg(0)),
                        [=](Number number) { return Number{math(name, type, {number.re})}; });
  }
  std::vector<Expr> arguments;
  for (const clang::Expr* argument : node.arguments()) {
    arguments.push_back(value(argument).real_scalar());
  }
  return Value::of({math(name, type, std::move(arguments))});
}

const Function& Reader::helper(const clang::FunctionDecl& definition) {
  const std::string name = definition.getName().str();
  const auto [known, is_new] = helpers_.emplace(&definition, nullptr);
  if (!is_new) {
    if (known->second == nullptr)
      throw Refusal(fmt::format("'{}' is recursive; OpenCL is not", name));
    return *known->second;
  }
  const bool plain =
      definition.getReturnType()->isRealType() &&
      llvm::all_of(definition.parameters(), [&](const clang::ParmVarDecl* one) {
        return one->getType()->isRealType() && !references_.contains(one->getLocation());
      });
  if (!plain)
    throw Refusal(fmt::format("to be called in a loop, '{}' must take and return numbers", name));
  Function function{program_.unique_name(name), type_of(definition.getReturnType())};
  const llvm::SaveAndRestore bindings(bindings_, {});
  const llvm::SaveAndRestore loops(before_continue_, {});
  const llvm::SaveAndRestore returns(returns_, std::optional(function.type));
  const llvm::SaveAndRestore outside(in_host_expression_, false);
  for (const clang::ParmVarDecl* parameter : definition.parameters()) {
    bindings_[parameter] =
        builder_.variable(parameter->getName(), type_of(parameter->getType()), false);
    function.parameters.push_back(bindings_[parameter].real_scalar());
  }
  function.body = builder_.block([&] { statement(definition.getBody()); });
  if (!Uses(function.body).written.empty()) {
    throw Refusal(fmt::format("to be called in a loop, '{}' must not write to a matrix", name));
  }
  if (function.body.empty() || function.body.back().kind != Statement::Return) {
    function.body.push_back({Statement::Return, {}, integer(0, function.type)});
  }
  known->second = &program_.functions.emplace_back(std::move(function));
  return *known->second;
}

}  // namespace paag::parac
