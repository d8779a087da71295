// Finds the loops in the host's code, and what must change around them.

#include <clang/Lex/Lexer.h>
#include <fmt/core.h>

#include <cmath>
#include <cstring>

#include "compiler/parac/front/reader.h"

namespace paag::parac {
namespace {

using llvm::dyn_cast;

// 0 unless it is a constant.
uint64_t first_size(clang::QualType type, const clang::ASTContext& context) {
  const clang::ConstantArrayType* array = context.getAsConstantArrayType(type);
  return array != nullptr ? array->getZExtSize() : 0;
}

// As in `T *p = matrix`, which C does not allow without a cast.
bool flattens_matrix(const clang::Stmt* node, const clang::ASTContext& context) {
  const auto* cast = dyn_cast<clang::ImplicitCastExpr>(node);
  if (cast == nullptr || cast->getCastKind() != clang::CK_BitCast) return false;
  const clang::QualType row = cast->getSubExpr()->getType()->getPointeeType();
  const clang::QualType element = cast->getType()->getPointeeType();
  return !row.isNull() && !element.isNull() && row->isArrayType() &&
         cast->getBeginLoc().isFileID() && llvm::isa<clang::DeclRefExpr>(cast->IgnoreImpCasts()) &&
         context.getSourceManager().isWrittenInMainFile(cast->getBeginLoc()) &&
         context.hasSameUnqualifiedType(context.getBaseElementType(row), element);
}

}  // namespace

int Reader::line_of(clang::SourceLocation place) const {
  const clang::SourceManager& sources = context_.getSourceManager();
  place = sources.getExpansionLoc(place);
  return sources.isWrittenInMainFile(place) ? static_cast<int>(sources.getSpellingLineNumber(place))
                                            : builder_.line;
}

bool Reader::precedes(clang::SourceLocation a, clang::SourceLocation b) const {
  const clang::SourceManager& sources = context_.getSourceManager();
  return sources.isBeforeInTranslationUnit(sources.getExpansionLoc(a), sources.getExpansionLoc(b));
}

void Reader::read_file() {
  std::vector<const clang::FunctionDecl*> functions;
  for (const clang::Decl* declaration : context_.getTranslationUnitDecl()->decls()) {
    const clang::Stmt* code = nullptr;
    if (const auto* global = dyn_cast<clang::VarDecl>(declaration)) code = global->getInit();
    const auto* function = dyn_cast<clang::FunctionDecl>(declaration);
    if (function != nullptr && function->doesThisDeclarationHaveABody()) {
      functions.push_back(function);
      code = function->getBody();
    }
    if (code == nullptr) continue;
    for (const Mention& mention : mentions_in(code)) mentions_[mention.variable].push_back(mention);
  }
  for (const clang::FunctionDecl* function : functions) {
    in_scope_.assign(function->param_begin(), function->param_end());
    host_code(function->getBody());
  }
}

size_t Reader::add_edit(clang::SourceRange range, std::string text) {
  const clang::SourceManager& sources = context_.getSourceManager();
  const clang::CharSourceRange letters = clang::Lexer::makeFileCharRange(
      clang::CharSourceRange::getTokenRange(range), sources, context_.getLangOpts());
  if (letters.isInvalid()) throw Refusal("a macro hides where this begins or ends; spell it out");
  program_.edits.push_back({offset_of(letters.getBegin(), sources),
                            offset_of(letters.getEnd(), sources), std::move(text)});
  return program_.edits.size() - 1;
}

void Reader::enclose(const clang::Expr* expression, std::string before) {
  Edit& opening = program_.edits[add_edit(expression->getSourceRange(), std::move(before) + "(")];
  const size_t end = std::exchange(opening.end, opening.begin);
  program_.edits.push_back({end, end, ")"});
}

void Reader::host_code(const clang::Stmt* node) {
  if (node == nullptr) return;
  at(node, [&] {
    if (loop_header(node) != nullptr) return parallel_loop(*llvm::cast<clang::ForStmt>(node));
    if (is_matrix_operation(node)) return matrix_operation(llvm::cast<clang::Expr>(node));
    if (is_rule(node)) {
      const auto& rule = *llvm::cast<clang::WhileStmt>(node);
      const Marked name(rule.getCond());
      rules_[name.operands[0]->getReferencedDeclOfCallee()] = rule.getBody();
      return;
    }
    if (const auto* block = dyn_cast<clang::CompoundStmt>(node)) return host_block(*block);
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(node)) {
      if (!Marked(name).marker.empty()) {
        throw Refusal(
            "outside a loop, a slice can only be assigned to a matrix or given to a "
            "built-in");
      }
      if (references_.contains(name->getDecl()->getLocation())) {
        add_edit(name->getSourceRange(), host_name_of(llvm::cast<clang::VarDecl>(name->getDecl())));
      }
    }
    if (const auto* call = dyn_cast<clang::CallExpr>(node)) host_call(*call);
    if (flattens_matrix(node, context_)) enclose(llvm::cast<clang::Expr>(node), "(void *)");
    const size_t outer_names = in_scope_.size();
    for (const clang::Stmt* child : node->children()) host_code(child);
    in_scope_.resize(outer_names);
    if (const auto* declarations = dyn_cast<clang::DeclStmt>(node)) {
      for (const clang::Decl* declaration : declarations->decls()) {
        const auto* variable = dyn_cast<clang::VarDecl>(declaration);
        if (variable == nullptr) continue;
        if (variable->getName().starts_with("parac_wrap_") && !in_scope_.empty()) {
          wrappers_.insert(in_scope_.back());
        }
        in_scope_.push_back(variable);
      }
    }
  });
}

void Reader::host_block(const clang::CompoundStmt& block) {
  const size_t outer_names = in_scope_.size();
  bool after_loop = false;
  for (const clang::Stmt* child : block.body()) {
    const bool is_loop = loop_header(child) != nullptr ||
                         (is_matrix_operation(child) && !llvm::isa<clang::ParenExpr>(child));
    const bool inert = after_loop && !is_loop && is_inert(child);
    host_code(child);
    if (is_loop) program_.loops.back().follows_loop = after_loop;
    after_loop = is_loop ? !sets_flag_ : inert;
  }
  in_scope_.resize(outer_names);
}

// Whether the loop before it could as well run after it.
bool Reader::is_inert(const clang::Stmt* node) const {
  if (is_rule(node) || llvm::isa<clang::NullStmt>(node)) return true;
  const auto* declarations = dyn_cast<clang::DeclStmt>(node);
  if (declarations == nullptr) return false;
  const auto hides = [&](const clang::Decl* declaration) {
    const auto* named = dyn_cast<clang::VarDecl>(declaration);
    return named == nullptr ||
           !context_.getTranslationUnitDecl()->lookup(named->getDeclName()).empty() ||
           llvm::any_of(in_scope_, [&](const clang::VarDecl* outer) {
             return outer->getDeclName() == named->getDeclName();
           });
  };
  return llvm::none_of(declarations->decls(), hides) &&
         llvm::all_of(node->children(), is_plain_arithmetic);
}

void Reader::host_call(const clang::CallExpr& call) {
  const clang::FunctionDecl* callee = call.getDirectCallee();
  if (callee == nullptr) return;
  for (const auto [parameter, argument] : llvm::zip(callee->parameters(), call.arguments())) {
    if (references_.contains(parameter->getLocation())) enclose(argument, "&");
    const auto* name = dyn_cast<clang::DeclRefExpr>(argument->IgnoreParenImpCasts());
    if (name == nullptr) continue;
    const auto* passed_on = dyn_cast<clang::ParmVarDecl>(name->getDecl());
    const clang::QualType given =
        passed_on != nullptr ? passed_on->getOriginalType() : name->getType();
    const clang::QualType wanted = parameter->getOriginalType();
    if (!given->isArrayType() || !wanted->isArrayType()) continue;
    const uint64_t rows = first_size(given, context_);
    const auto row_of = [&](clang::QualType type) {
      clang::Qualifiers ignored;
      return context_.getUnqualifiedArrayType(context_.getAsArrayType(type)->getElementType(),
                                              ignored);
    };
    if ((rows != 0 && rows < first_size(wanted, context_)) ||
        !context_.typesAreCompatible(row_of(given), row_of(wanted))) {
      throw Complaint(
          name->getLocation(),
          fmt::format("'{}' is {}, but {} takes {}", name->getDecl()->getName().str(),
                      given.getAsString(), callee->getName().str(), wanted.getAsString()));
    }
  }
}

Loop Reader::start_loop(const clang::Stmt* node, std::string ending) {
  bindings_.clear();
  helpers_.clear();
  builder_.use_border_rules({});
  sets_flag_ = false;
  return {.line = builder_.line,
          .begin = {integer(0), integer(0)},
          .end = {integer(1), integer(1)},
          .edit = add_edit(node->getSourceRange(), std::move(ending))};
}

// Sets the counter's bounds, and gives the index in terms of the counter.
Expr Reader::range(Loop& loop, int axis, const std::map<std::string, const clang::Expr*>& parts,
                   const std::string& name) {
  const auto part = [&](const char* suffix) {
    const auto found = parts.find(name + suffix);
    if (found == parts.end()) return integer(1);
    return at(found->second, [&] {
      Expr number = value(found->second->IgnoreImpCasts()).real_scalar();
      if (!number->uniform) throw Refusal("a range cannot read a matrix; use a variable");
      if (is_float(number->type)) {
        number = is_constant(number) ? real(std::ceil(number->real), number->type)
                                     : math("ceil", number->type, {number});
      }
      return cast(number, Type::I32);
    });
  };
  const Expr begin = part("_begin");
  const Expr end = part("_end");
  const Expr step = part("_step");
  if (!is_constant(step) || step->integer < 1) throw Refusal("a step must be a positive constant");
  if (step->integer == 1) {
    loop.begin[axis] = begin;
    loop.end[axis] = end;
    return counter(axis);
  }
  loop.end[axis] = (end - begin + step - integer(1)) / step;
  return counter(axis) * step + begin;
}

void Reader::parallel_loop(const clang::ForStmt& node) {
  Loop loop = start_loop(&node, ";");
  std::map<std::string, const clang::Expr*> parts;
  std::vector<const clang::VarDecl*> indices;
  std::vector<BorderCase> cases;
  for (const clang::Decl* declaration : llvm::drop_begin(loop_header(&node)->decls())) {
    const auto* part = dyn_cast<clang::VarDecl>(declaration);
    if (part == nullptr) continue;
    if (!part->hasInit()) {
      indices.push_back(part);
    } else if (part->getName().starts_with("parac_rule_")) {
      border_cases(part->getInit(), cases);
    } else {
      parts[part->getName().str()] = part->getInit();
    }
  }
  // A single range runs along the columns, which is where vectors and tiles are widest.
  builder_.has_two_ranges = indices.size() == 2;
  for (const clang::VarDecl* index : indices) {
    const bool row = index->getName().ends_with("x");
    const int axis = row && builder_.has_two_ranges ? 0 : 1;
    bindings_[index] = Value::of({range(loop, axis, parts, row ? "parac_row" : "parac_column")});
  }
  {
    // A rule is a function of the place alone.
    const llvm::SaveAndRestore hidden(bindings_, {});
    builder_.use_border_rules(cases);
  }
  loop.body = builder_.block([&] {
    bind_outer_scalars(node);
    statement(node.getBody());
  });
  program_.loops.push_back(std::move(loop));
}

void Reader::border_cases(const clang::Expr* name, std::vector<BorderCase>& cases) {
  const auto rule = rules_.find(name->getReferencedDeclOfCallee());
  if (rule == rules_.end()) throw Complaint(name->getExprLoc(), "this is not a parac_border_rule");
  for (const clang::Stmt* line : rule->second->children()) {
    if (llvm::isa<clang::NullStmt>(line)) continue;
    at(line, [&] {
      const char* form =
          "a rule's line is a[-k][*] = ..., a[+k][*], a[*][-k] or a[*][+k], for a "
          "constant k of at least 1";
      const auto* assignment = dyn_cast<clang::BinaryOperator>(line);
      if (assignment == nullptr || assignment->getOpcode() != clang::BO_Assign) throw Refusal(form);
      const clang::Expr* base = assignment->getLHS()->IgnoreParenImpCasts();
      BorderCase border{nullptr, -1, 0, {}};
      for (int axis = 1; const auto* element = dyn_cast<clang::ArraySubscriptExpr>(base); --axis) {
        base = element->getBase()->IgnoreParenImpCasts();
        if (Marked(element->getIdx()).marker == "all") continue;
        const auto* sign = dyn_cast<clang::UnaryOperator>(element->getIdx()->IgnoreParenImpCasts());
        if (sign == nullptr || border.distance != 0 || axis < 0) throw Refusal(form);
        const Expr distance = index(sign);
        if (!is_constant(distance) || distance->integer == 0) throw Refusal(form);
        border.axis = axis;
        border.distance = distance->integer;
      }
      const std::optional<View> view = value(base).view;
      if (border.distance == 0 || !view) throw Refusal(form);
      if (view->complex) throw Refusal("a complex matrix cannot have a border rule");
      border.matrix = view->matrix;
      border.value = [this, assignment](Expr along) {
        const llvm::SaveAndRestore position(along_border_, along);
        // The value is not narrowed to the element's type.
        const clang::Expr* right = assignment->getRHS()->IgnoreImpCasts();
        return at(right, [&] { return Value::of({value(right).real_scalar()}); });
      };
      cases.push_back(std::move(border));
    });
  }
}

void Reader::matrix_operation(const clang::Expr* node) {
  Loop loop = start_loop(node, "");
  const llvm::SaveAndRestore outside(in_host_expression_, true);
  loop.body = builder_.block([&] {
    if (const auto* assignment = dyn_cast<clang::BinaryOperator>(node)) {
      const Value target = value(assignment->getLHS());
      Value result = value(assignment->getRHS());
      if (assignment->isCompoundAssignmentOp()) {
        result = builder_.arithmetic(operation_of(*assignment), target, result);
      }
      return builder_.spread_assignment(loop, target, result);
    }
    const Marked builtin(node);
    const std::string name = builtin.marker.substr(std::strlen("call_"));
    const auto terms = builder_.terms_of(name, builtin_arguments(builtin));
    if (!terms)
      throw Refusal(fmt::format("outside a loop, assign the result of {} to a matrix", name));
    builder_.spread_reduction(loop, terms->first, terms->second);
  });
  program_.loops.push_back(std::move(loop));
}

}  // namespace paag::parac
