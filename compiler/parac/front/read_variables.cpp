// What the names in a loop stand for.

#include <fmt/core.h>

#include "compiler/parac/front/reader.h"
#include "compiler/parac/ir/c_text.h"

namespace paag::parac {
namespace {

using llvm::dyn_cast;

constexpr size_t kDeepestFormula = 3;
constexpr int64_t kMostConstants = 1024;
constexpr int64_t kMostPrivateElements = 4096;

clang::QualType declared_type(const clang::VarDecl* variable) {
  const auto* parameter = dyn_cast<clang::ParmVarDecl>(variable);
  return parameter != nullptr ? parameter->getOriginalType() : variable->getType();
}

// More than any limit, unless it is a constant.
int64_t element_count(const Matrix& matrix) {
  if (!is_constant(matrix.extents[0]) || !is_constant(matrix.extents[1])) return INT64_MAX;
  return matrix.extents[0]->integer * matrix.extents[1]->integer;
}

}  // namespace

// Of a complex type, that of its parts.
Type Reader::type_of(clang::QualType type) const {
  if (const auto* complex = type->getAs<clang::ComplexType>()) {
    if (complex->isComplexType()) return type_of(complex->getElementType());
  }
  if (type->isBooleanType()) return Type::Bool;
  if (type->isSpecificBuiltinType(clang::BuiltinType::Float)) return Type::F32;
  if (type->isSpecificBuiltinType(clang::BuiltinType::Double)) return Type::F64;
  for (auto known = Type::I8; type->isIntegerType() && known <= Type::U64;
       known = static_cast<Type>(static_cast<int>(known) + 1)) {
    if (context_.getIntWidth(type) == 8U * size_of(known) &&
        type->isSignedIntegerType() == is_signed(known)) {
      return known;
    }
  }
  throw Refusal(fmt::format("a loop cannot use the type '{}'; it has numbers, and matrices of them",
                            type.getAsString()));
}

Expr Reader::constant(const clang::Expr* expression) const {
  clang::Expr::EvalResult result;
  if (!expression->getType()->isRealType() || !expression->EvaluateAsRValue(result, context_) ||
      result.HasSideEffects || (!result.Val.isInt() && !result.Val.isFloat())) {
    return {};
  }
  const Type type = type_of(expression->getType());
  if (result.Val.isFloat()) return real(result.Val.getFloat().convertToDouble(), type);
  return integer(static_cast<int64_t>(result.Val.getInt().getZExtValue()), type);
}

bool Reader::never_changes(const clang::VarDecl* variable) const {
  const clang::QualType element = context_.getBaseElementType(variable->getType());
  if (element.isVolatileQualified()) return false;
  if (element.isConstQualified()) return true;
  const auto found = mentions_.find(variable);
  return !variable->hasExternalFormalLinkage() &&
         (found == mentions_.end() || llvm::all_of(found->second, [](const Mention& one) {
            return one.kind == Mention::Read;
          }));
}

// A launch names variables where the loop stands, but a size or a helper may mean an outer one.
bool Reader::is_hidden(const clang::VarDecl* variable) const {
  for (const clang::VarDecl* inner : llvm::reverse(in_scope_)) {
    if (inner->getName() != variable->getName()) continue;
    return inner->getCanonicalDecl() != variable && !inner->hasExternalStorage();
  }
  return false;
}

std::string Reader::host_name_of(const clang::VarDecl* variable) const {
  const std::string name = variable->getName().str();
  if (is_hidden(variable)) {
    throw Refusal(fmt::format("the loop needs a '{}' that another one hides; rename one", name));
  }
  return references_.contains(variable->getLocation()) ? "(*" + name + ")" : name;
}

// The value of a variable that never changes, if it is a constant or a short formula such as
// (M + 1) / 2. Analysis then sees how it relates to the sizes.
Expr Reader::definition_of(const clang::VarDecl* variable) {
  const clang::Expr* initial = variable->getAnyInitializer();
  if (initial == nullptr || !never_changes(variable)) return {};
  if (const Expr known = constant(initial)) return known;
  const std::vector<Mention> parts = mentions_in(initial);
  const auto is_fixed = [&](const Mention& part) {
    return part.variable != variable && part.variable->hasLocalStorage() &&
           part.variable->getType()->isIntegerType() && never_changes(part.variable) &&
           !references_.contains(part.variable->getLocation()) && !is_hidden(part.variable);
  };
  if (formula_depth_ == kDeepestFormula || parts.size() > kDeepestFormula ||
      !variable->getType()->isIntegerType() || !is_plain_arithmetic(initial) ||
      !llvm::all_of(parts, is_fixed)) {
    return {};
  }
  const llvm::SaveAndRestore depth(formula_depth_, formula_depth_ + 1);
  const Expr formula = value(initial).real_scalar();
  return formula->uses_double ? Expr() : formula;
}

Expr Reader::uniform(const clang::VarDecl* root, const std::string& text, Type type) {
  Expr& known = uniforms_[{root, text}];
  if (!known) {
    known =
        make({.op = Op::Uniform, .type = type, .name = program_.unique_name(text), .host = text});
  }
  return known;
}

Value Reader::variable(const clang::VarDecl* variable) {
  variable = variable->getCanonicalDecl();
  if (const auto bound = bindings_.find(variable); bound != bindings_.end()) return bound->second;
  if (declared_type(variable)->isArrayType()) return builder_.view(View::of(host_matrix(variable)));
  if (variable->getType()->isPointerType()) {
    throw Refusal(
        fmt::format("a loop cannot use the pointer '{0}'; wrap it first, as in "
                    "parac_matrix T &m[ROWS][COLUMNS] = {0};",
                    variable->getName().str()));
  }
  if (!variable->getType()->isRealType()) {
    throw Refusal(
        fmt::format("a loop can use only the numbers in '{}'", variable->getName().str()));
  }
  if (const Expr known = definition_of(variable)) return Value::of({known});
  return Value::of({uniform(variable, host_name_of(variable), type_of(variable->getType()))});
}

// A member of one of the host's structures.
Value Reader::captured(const clang::Expr* place) {
  std::string path;
  const clang::Expr* base = place;
  while (const auto* member = dyn_cast<clang::MemberExpr>(base)) {
    const std::string name = member->getMemberDecl()->getName().str();
    path.insert(0, (member->isArrow() ? "->" : ".") + name);
    base = member->getBase()->IgnoreParenImpCasts();
  }
  const auto* name = dyn_cast<clang::DeclRefExpr>(base);
  const auto* root = name != nullptr ? dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
  if (root == nullptr || !place->getType()->isRealType()) {
    throw Refusal("a loop can use a member only as s.number or p->number; copy it to a variable");
  }
  root = root->getCanonicalDecl();
  return Value::of({uniform(root, host_name_of(root) + path, type_of(place->getType()))});
}

// The sizes are computed again at each loop.
void Reader::check_sizes(const clang::VarDecl* variable, const clang::Expr* size) const {
  for (const Mention& part : mentions_in(size)) {
    const auto all = mentions_.find(part.variable);
    if (all == mentions_.end() || !part.variable->hasLocalStorage()) continue;
    for (const Mention& mention : all->second) {
      if (mention.kind == Mention::Read || !part.variable->getType()->isRealType() ||
          precedes(mention.place, variable->getLocation())) {
        continue;
      }
      throw Complaint(mention.place,
                      fmt::format("'{}' gives a size of the matrix '{}', so it cannot change; "
                                  "declare the matrix with a copy of it",
                                  part.variable->getName().str(), variable->getName().str()));
    }
  }
}

Matrix Reader::matrix_shape(const clang::VarDecl* variable) {
  const std::string title = variable->getName().str();
  std::vector<Expr> sizes;
  clang::QualType type = declared_type(variable);
  while (const clang::ArrayType* array = context_.getAsArrayType(type)) {
    const auto* varying = dyn_cast<clang::VariableArrayType>(array);
    Expr size;
    if (const auto* fixed = dyn_cast<clang::ConstantArrayType>(array)) {
      if (fixed->getZExtSize() <= INT32_MAX) size = integer(fixed->getSExtSize());
    } else if (varying != nullptr && varying->getSizeExpr() != nullptr) {
      check_sizes(variable, varying->getSizeExpr());
      size = index(varying->getSizeExpr());
    }
    if (!size || !size->uniform || sizes.size() == 2 || size->range.most < 1) {
      throw Refusal(
          fmt::format("'{}' needs one or two positive sizes, made of constants and "
                      "variables",
                      title));
    }
    sizes.push_back(size);
    type = array->getElementType();
  }
  Matrix matrix{.name = program_.unique_name(title),
                .title = title,
                .type = type_of(type),
                .extents = {sizes.size() == 2 ? sizes[0] : integer(1), sizes.back()},
                .is_vector = sizes.size() == 1};
  if (type->isComplexType()) {
    Matrix& plane = program_.matrices.emplace_back(matrix);
    plane.name = program_.unique_name(title + "_i");
    matrix.imaginary = &plane;
  }
  return matrix;
}

// Row by row, with null for a zero. The matrix's size is constant.
std::vector<const clang::Expr*> Reader::initial_elements(const clang::VarDecl* variable,
                                                         const Matrix& matrix) const {
  const auto items = [](const clang::Expr* list, Expr count) {
    std::vector<const clang::Expr*> result;
    if (list != nullptr && llvm::isa<clang::StringLiteral>(list->IgnoreParenImpCasts())) {
      throw Refusal("give a matrix its elements as numbers, not as a string");
    }
    if (const auto* braces = llvm::dyn_cast_or_null<clang::InitListExpr>(list)) {
      for (const clang::Expr* item : braces->inits()) {
        result.push_back(llvm::isa_and_nonnull<clang::ImplicitValueInitExpr>(item) ? nullptr
                                                                                   : item);
      }
    }
    result.resize(count->integer);
    return result;
  };
  const clang::Expr* initial = variable->getAnyInitializer();
  if (matrix.is_vector) return items(initial, matrix.extents[1]);
  std::vector<const clang::Expr*> elements;
  for (const clang::Expr* row : items(initial, matrix.extents[0])) {
    llvm::append_range(elements, items(row, matrix.extents[1]));
  }
  return elements;
}

const Matrix& Reader::host_matrix(const clang::VarDecl* variable) {
  Matrix matrix = matrix_shape(variable);  // again, since a size may be hidden here
  const std::string address = host_name_of(variable);
  const Matrix*& known = matrices_[variable];
  if (known != nullptr) return *known;
  matrix.host = address;
  if (matrix.imaginary != nullptr) {
    program_.matrices.back().host =
        fmt::format("{} + ({})", address, host_text(matrix.extents[matrix.is_vector ? 1 : 0]));
  }
  const bool initialised = variable->getAnyInitializer() != nullptr;
  if (initialised && never_changes(variable) && element_count(matrix) <= kMostConstants) {
    for (const clang::Expr* element : initial_elements(variable, matrix)) {
      matrix.constants.push_back(element != nullptr ? constant(element) : integer(0, matrix.type));
    }
    if (llvm::is_contained(matrix.constants, Expr())) matrix.constants.clear();
  }
  matrix.temporary = variable->isLocalVarDecl() && variable->hasLocalStorage() &&
                     !wrappers_.contains(variable) &&
                     llvm::all_of(mentions_[variable], std::mem_fn(&Mention::on_device));
  known = &program_.matrices.emplace_back(std::move(matrix));
  return *known;
}

// An outer variable that the loop only assigns is a flag for the host. One that it also reads is
// copied for each iteration.
void Reader::bind_outer_scalars(const clang::ForStmt& loop) {
  const std::vector<Mention> inside = mentions_in(loop.getBody());
  std::set<const clang::VarDecl*> read;
  for (const Mention& mention : inside) {
    if (mention.kind != Mention::Assigned) read.insert(mention.variable);
  }
  for (const Mention& mention : inside) {
    const clang::VarDecl* outer = mention.variable;
    if (mention.kind == Mention::Read || !outer->getType()->isRealType() ||
        bindings_.contains(outer) || !precedes(outer->getLocation(), loop.getBeginLoc())) {
      continue;
    }
    const std::string name = outer->getName().str();
    const Type type = type_of(outer->getType());
    if (!read.contains(outer)) {
      sets_flag_ = true;
      bindings_[outer] = builder_.view(
          View::of(program_.matrices.emplace_back(Matrix{program_.unique_name(name),
                                                         name,
                                                         type,
                                                         {integer(1), integer(1)},
                                                         true,
                                                         "&" + host_name_of(outer)})));
      continue;
    }
    const auto next = llvm::find_if(mentions_[outer], [&](const Mention& later) {
      return precedes(loop.getEndLoc(), later.place);
    });
    if ((next != mentions_[outer].end() && next->kind != Mention::Assigned) ||
        !outer->hasLocalStorage() || references_.contains(outer->getLocation())) {
      throw Complaint(
          mention.place,
          fmt::format("each iteration changes its own copy of '{}', so later code would "
                      "not see this; use matrix_sum, matrix_min or matrix_max",
                      name));
    }
    const Value copy = builder_.variable(name, type, false);
    builder_.assign(copy, variable(outer));
    bindings_[outer] = copy;
  }
}

void Reader::declare_matrix(const clang::VarDecl* variable) {
  const Matrix& matrix = program_.matrices.emplace_back(matrix_shape(variable));
  if (element_count(matrix) > kMostPrivateElements) {
    throw Refusal(fmt::format("a matrix inside a loop needs a constant size of at most {} elements",
                              kMostPrivateElements));
  }
  const Value whole = bindings_[variable] = builder_.private_matrix(matrix);
  if (!variable->hasInit()) return;
  const int64_t columns = matrix.extents[1]->integer;
  for (const auto [place, element] : llvm::enumerate(initial_elements(variable, matrix))) {
    if (element == nullptr) continue;
    View one = *whole.view;
    one.spans = {Span{integer(place / columns), integer(1), integer(1)},
                 Span{integer(place % columns), integer(1), integer(1)}};
    builder_.assign(builder_.view(one), value(element));
  }
}

void Reader::declare_scalar(const clang::VarDecl* variable) {
  const Type type = type_of(variable->getType());
  const bool complex = variable->getType()->isComplexType();
  const Value initial = variable->hasInit() ? value(variable->getInit()) : Value::of({integer(0)});
  // A name for an expression of the indices is that expression, where analysis can see it.
  if (!complex && never_changes(variable) && initial.real_scalar()->stable) {
    bindings_[variable] = Value::of({builder_.pin(cast(initial.real_scalar(), type))});
    return;
  }
  const Value own = builder_.variable(variable->getName(), type, complex);
  builder_.assign(own, initial);
  bindings_[variable] = own;
}

void Reader::declare(const clang::DeclStmt& statement) {
  std::vector<const clang::VarDecl*> variables;
  for (const clang::Decl* declaration : statement.decls()) {
    if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) variables.push_back(variable);
  }
  for (size_t i = 0; i < variables.size(); ++i) {
    const clang::VarDecl* variable = variables[i];
    if (variable->hasExternalStorage()) throw Refusal("declare this extern outside the loop");
    if (!variable->hasLocalStorage() && !never_changes(variable)) {
      throw Refusal("a static variable inside a loop cannot change");
    }
    if (!variable->getType()->isArrayType()) {
      declare_scalar(variable);
    } else if (i + 1 == variables.size() ||
               !variables[i + 1]->getName().starts_with("parac_view_") ||
               !variables[i + 1]->hasInit()) {
      declare_matrix(variable);
    } else {
      const Value slice = value(variables[++i]->getInit()->IgnoreImpCasts());
      bindings_[variable] = builder_.alias(slice, matrix_shape(variable));
    }
  }
}

}  // namespace paag::parac
