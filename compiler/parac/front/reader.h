// Reads clang's tree of the rewritten program (see dialect.h) into a Program.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>
#include <llvm/Support/SaveAndRestore.h>

#include "compiler/parac/front/builder.h"
#include "compiler/parac/front/dialect.h"

namespace paag::parac {

// One mention of a variable.
struct Mention {
  enum Kind : uint8_t { Read, Assigned, Other };
  const clang::VarDecl* variable;
  clang::SourceLocation place;
  Kind kind;
  bool on_device;
};

// `(marker, a, b)`, as the dialect writes slices, built-ins and rules.
struct Marked {
  std::string marker;  // "" for any other expression
  std::vector<const clang::Expr*> operands;

  explicit Marked(const clang::Expr* expression);
};

std::vector<Mention> mentions_in(const clang::Stmt* root);

// It calls nothing, changes nothing, and reads only variables.
bool is_plain_arithmetic(const clang::Stmt* root);

// The declarations at the head of a parac_iterator; null for any other statement.
const clang::DeclStmt* loop_header(const clang::Stmt* statement);
bool is_rule(const clang::Stmt* statement);

// An assignment to a whole matrix or a slice, or a built-in: outside a loop, a loop of its own.
bool is_matrix_operation(const clang::Stmt* statement);

// Of an arithmetic operator or its compound assignment; > and >= give those for swapped operands.
Op operation_of(const clang::BinaryOperator& node);

class Reader {
 public:
  Reader(clang::ASTContext& context, const std::set<clang::SourceLocation>& references,
         Program& program)
      : context_(context), references_(references), program_(program), builder_(program) {}

  void read_file();

 private:
  // Runs `read`, and gives the place of `node` to what it refuses.
  template <class Read>
  auto at(const clang::Stmt* node, Read read) {
    const clang::SourceLocation place = node->getBeginLoc();
    const llvm::SaveAndRestore depth(depth_, depth_ + 1);
    if (depth_ > kDeepestTree) throw Complaint(place, "this is nested too deeply; split it");
    const llvm::SaveAndRestore line(builder_.line, line_of(place));
    try {
      return read();
    } catch (const Refusal& refusal) {
      throw Complaint(place, refusal.what());
    }
  }
  int line_of(clang::SourceLocation place) const;
  bool precedes(clang::SourceLocation a, clang::SourceLocation b) const;

  // read_host.cpp
  void host_code(const clang::Stmt* node);
  void host_block(const clang::CompoundStmt& block);
  void host_call(const clang::CallExpr& call);
  bool is_inert(const clang::Stmt* node) const;
  size_t add_edit(clang::SourceRange range, std::string text);
  void enclose(const clang::Expr* expression, std::string before);
  Loop start_loop(const clang::Stmt* node, std::string ending);
  void parallel_loop(const clang::ForStmt& node);
  void matrix_operation(const clang::Expr* node);
  Expr range(Loop& loop, int axis, const std::map<std::string, const clang::Expr*>& parts,
             const std::string& name);
  void border_cases(const clang::Expr* name, std::vector<BorderCase>& cases);

  // read_variables.cpp
  Type type_of(clang::QualType type) const;
  Expr constant(const clang::Expr* expression) const;
  bool never_changes(const clang::VarDecl* variable) const;
  bool is_hidden(const clang::VarDecl* variable) const;
  Expr definition_of(const clang::VarDecl* variable);
  std::string host_name_of(const clang::VarDecl* variable) const;
  Value variable(const clang::VarDecl* variable);
  Value captured(const clang::Expr* place);
  Expr uniform(const clang::VarDecl* root, const std::string& text, Type type);
  Matrix matrix_shape(const clang::VarDecl* variable);
  const Matrix& host_matrix(const clang::VarDecl* variable);
  void check_sizes(const clang::VarDecl* variable, const clang::Expr* size) const;
  std::vector<const clang::Expr*> initial_elements(const clang::VarDecl* variable,
                                                   const Matrix& matrix) const;
  void bind_outer_scalars(const clang::ForStmt& loop);
  void declare(const clang::DeclStmt& statement);
  void declare_matrix(const clang::VarDecl* variable);
  void declare_scalar(const clang::VarDecl* variable);

  // read_body.cpp
  void statement(const clang::Stmt* node);
  void serial_loop(const clang::Expr* test, const clang::Stmt* body, const clang::Expr* step,
                   bool tests_first);
  Expr condition(const clang::Expr* node);
  Expr index(const clang::Expr* node);
  Value value(const clang::Expr* node);
  Value conversion(const clang::CastExpr& node);
  Value subscripted(const clang::ArraySubscriptExpr& node);
  Value unary_operation(const clang::UnaryOperator& node);
  Value binary_operation(const clang::BinaryOperator& node);
  std::vector<Value> builtin_arguments(const Marked& builtin);
  Value function_call(const clang::CallExpr& node);
  const Function& helper(const clang::FunctionDecl& definition);

  static constexpr int kDeepestTree = 1000;

  clang::ASTContext& context_;
  const std::set<clang::SourceLocation>& references_;
  Program& program_;
  Builder builder_;
  int depth_ = 0;
  size_t formula_depth_ = 0;

  std::map<const clang::VarDecl*, std::vector<Mention>> mentions_;
  std::map<const clang::VarDecl*, const Matrix*> matrices_;
  std::map<std::pair<const clang::VarDecl*, std::string>, Expr> uniforms_;
  std::map<const clang::Decl*, const clang::Stmt*> rules_;
  std::set<const clang::VarDecl*> wrappers_;
  std::vector<const clang::VarDecl*> in_scope_;  // of the host's function, oldest first

  // Of the loop being read.
  std::map<const clang::VarDecl*, Value> bindings_;
  std::map<const clang::FunctionDecl*, const Function*> helpers_;  // null while it is being read
  std::vector<std::function<void()>> before_continue_;             // for each serial loop
  std::optional<Type> returns_;                                    // in a helper
  Expr along_border_;                                              // what * is in a rule
  bool in_host_expression_ = false;
  bool sets_flag_ = false;
};

}  // namespace paag::parac
