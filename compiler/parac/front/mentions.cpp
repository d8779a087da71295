// Recognises the dialect's forms in clang's tree, and finds how variables are used.

#include "compiler/parac/front/reader.h"

namespace paag::parac {
namespace {

using llvm::dyn_cast;

bool has_slice(const clang::Expr* place) {
  place = place->IgnoreParenImpCasts();
  if (const auto* part = dyn_cast<clang::UnaryOperator>(place))
    return has_slice(part->getSubExpr());
  const auto* element = dyn_cast<clang::ArraySubscriptExpr>(place);
  if (element == nullptr) return false;
  const std::string marker = Marked(element->getIdx()).marker;
  return marker == "all" || marker == "slice" || has_slice(element->getBase());
}

// What `parent`, itself used as `kind`, does with the variable that `child` names, if it names one.
Mention::Kind use_of(const clang::Stmt* parent, const clang::Stmt* child, Mention::Kind kind) {
  if (const auto* cast = dyn_cast<clang::ImplicitCastExpr>(parent)) {
    return cast->getCastKind() == clang::CK_LValueToRValue && kind != Mention::Assigned
               ? Mention::Read
               : kind;
  }
  if (const auto* operation = dyn_cast<clang::BinaryOperator>(parent)) {
    const bool target = operation->getOpcode() == clang::BO_Assign && operation->getLHS() == child;
    return target ? Mention::Assigned : Mention::Other;
  }
  if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(parent)) {
    return element->getBase() == child ? kind : Mention::Other;
  }
  return llvm::isa<clang::ParenExpr>(parent) ? kind : Mention::Other;
}

bool declares_view(const clang::Stmt* statement) {
  const auto* declarations = dyn_cast<clang::DeclStmt>(statement);
  return declarations != nullptr && llvm::any_of(declarations->decls(), [](const clang::Decl* one) {
           const auto* variable = dyn_cast<clang::VarDecl>(one);
           return variable != nullptr && variable->getName().starts_with("parac_view_");
         });
}

}  // namespace

Marked::Marked(const clang::Expr* expression) {
  const clang::Expr* first = expression->IgnoreParenImpCasts();
  for (const clang::BinaryOperator* comma = nullptr;
       (comma = dyn_cast<clang::BinaryOperator>(first)) != nullptr && comma->isCommaOp();
       first = comma->getLHS()->IgnoreImpCasts()) {
    operands.insert(operands.begin(), comma->getRHS());
  }
  const auto* name = dyn_cast<clang::DeclRefExpr>(first);
  if (name == nullptr || !llvm::isa<clang::EnumConstantDecl>(name->getDecl())) return;
  llvm::StringRef word = name->getDecl()->getName();
  const bool ours = name->getDecl()->getASTContext().getSourceManager().isWrittenInBuiltinFile(
      name->getDecl()->getLocation());
  if (ours && word.consume_front("parac_")) marker = word;
}

const clang::DeclStmt* loop_header(const clang::Stmt* statement) {
  const auto* loop = dyn_cast<clang::ForStmt>(statement);
  const auto* header =
      loop != nullptr ? llvm::dyn_cast_or_null<clang::DeclStmt>(loop->getInit()) : nullptr;
  const auto* first = header != nullptr ? dyn_cast<clang::VarDecl>(*header->decl_begin()) : nullptr;
  return first != nullptr && first->getName() == "parac_loop" ? header : nullptr;
}

bool is_rule(const clang::Stmt* statement) {
  const auto* loop = dyn_cast<clang::WhileStmt>(statement);
  return loop != nullptr && Marked(loop->getCond()).marker == "rule";
}

bool is_matrix_operation(const clang::Stmt* statement) {
  if (const auto* enclosed = dyn_cast<clang::ParenExpr>(statement)) {
    return llvm::isa<clang::BinaryOperator>(enclosed->getSubExpr()) &&
           Marked(enclosed).marker.starts_with("call_");
  }
  const auto* operation = dyn_cast<clang::BinaryOperator>(statement);
  return operation != nullptr && operation->isAssignmentOp() && has_slice(operation->getLHS());
}

bool is_plain_arithmetic(const clang::Stmt* root) {
  for (std::vector<const clang::Stmt*> waiting{root}; !waiting.empty();) {
    const clang::Stmt* part = waiting.back();
    waiting.pop_back();
    if (part == nullptr) continue;
    const auto* unary = dyn_cast<clang::UnaryOperator>(part);
    const auto* binary = dyn_cast<clang::BinaryOperator>(part);
    const bool plain = (unary != nullptr && unary->isArithmeticOp()) ||
                       (binary != nullptr && !binary->isAssignmentOp() && !binary->isCommaOp()) ||
                       llvm::isa<clang::DeclRefExpr, clang::IntegerLiteral, clang::FloatingLiteral,
                                 clang::CastExpr, clang::ParenExpr, clang::InitListExpr>(part);
    if (!plain) return false;
    llvm::append_range(waiting, part->children());
  }
  return true;
}

std::vector<Mention> mentions_in(const clang::Stmt* root) {
  struct Visit {
    const clang::Stmt* node;
    Mention::Kind kind;
    bool on_device;
    bool in_view;  // a matrix named there may be written through the view
  };
  std::vector<Mention> mentions;
  for (std::vector<Visit> waiting{{root, Mention::Other, false, false}}; !waiting.empty();) {
    auto [node, kind, on_device, in_view] = waiting.back();
    waiting.pop_back();
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(node)) {
      if (const auto* variable = dyn_cast<clang::VarDecl>(name->getDecl())) {
        if (in_view && variable->getType()->isArrayType()) kind = Mention::Other;
        mentions.push_back({variable->getCanonicalDecl(), name->getLocation(), kind, on_device});
      }
    }
    on_device |= loop_header(node) != nullptr || is_rule(node) || is_matrix_operation(node);
    in_view |= declares_view(node);
    const size_t first_child = waiting.size();
    for (const clang::Stmt* child : node->children()) {
      if (child != nullptr)
        waiting.push_back({child, use_of(node, child, kind), on_device, in_view});
    }
    std::reverse(waiting.begin() + static_cast<ptrdiff_t>(first_child), waiting.end());
  }
  return mentions;
}

}  // namespace paag::parac
