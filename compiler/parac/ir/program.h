// A ParaC program as the translator holds it: parallel loops of scalar statements, and the places
// in the host's C where they stand.
#pragma once

#include <array>
#include <deque>
#include <optional>
#include <stdexcept>
#include <string_view>

#include "compiler/parac/ir/expr.h"

namespace paag::parac {

// Something in the program that cannot be translated. Whoever knows the line adds it.
struct Refusal : std::runtime_error {
  explicit Refusal(const std::string& message, int line = 0)
      : std::runtime_error(message), line(line) {}
  int line;
};

// A row and a column.
using Point = std::array<Expr, 2>;

// A vector has one row. A complex matrix is two of these.
struct Matrix {
  std::string name;   // in the generated code
  std::string title;  // in messages
  Type type = Type::I32;
  Point extents = {};
  bool is_vector = false;
  std::string host = {};  // its address, in the host's C; none if each iteration has its own
  std::vector<Expr> constants = {};  // its elements, if they never change
  bool temporary = false;            // only loops use it
  const Matrix* imaginary = nullptr;

  bool is_private() const { return host.empty(); }
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  enum Kind : uint8_t {
    Assign,     // target, a Local = value
    Store,      // target, a Load = value
    AtomicAdd,  // target, a Load += value
    Clear,      // the private matrix of target, a Load
    Reduce,     // value joins the loop's result
    Require,    // value holds, or two shapes differ
    If,
    Repeat,  // body, until it breaks
    Break,
    Continue,
    Return,  // from a function with value; or ends the iteration
  };
  Kind kind;
  Expr target = {};
  Expr value = {};
  Block body = {};
  Block otherwise = {};
  int line = 0;
  bool at_border = false;  // an If whose comparison is false all over the interior
};

struct Function {
  std::string name;
  Type type = Type::I32;
  std::vector<Expr> parameters = {};
  Block body = {};
};

struct Reduction {
  Op op;
  Type type;
  Expr identity() const;
};

// Its body runs once for each value of the two counters, in any order.
struct Loop {
  int line = 0;
  Point begin = {};
  Point end = {};
  Block body = {};
  std::optional<Reduction> reduction = {};

  size_t edit = 0;            // which of the program's edits launches it
  bool follows_loop = false;  // the host touches no data between the loop before and this one
  std::vector<int> fused_lines = {};           // of earlier loops that it has taken over
  std::set<const Matrix*> fused_outputs = {};  // of those; no other matrix may overlap them

  bool has_one_row() const { return is_integer(end[0] - begin[0], 1); }
};

// Replaces bytes of the source, to make the host's C of it.
struct Edit {
  size_t begin;
  size_t end;
  std::string text;
};

struct Program {
  std::deque<Matrix> matrices;
  std::deque<Function> functions;
  std::vector<Loop> loops;
  std::vector<Edit> edits;

  // An identifier that nothing else has, and that is no word of C or OpenCL.
  std::string unique_name(std::string_view hint);
  Expr new_local(std::string_view hint, Type type);

 private:
  int names_ = 0;
};

Expr load(const Matrix& matrix, Point at, int line);
Expr call(const Function& function, std::vector<Expr> arguments);

// Visits statements in order, the nested ones too.
void for_each_statement(const Block& block, const std::function<void(const Statement&)>& visit);

// What a block touches, with the functions that it calls. Each list is in a repeatable order.
struct Uses {
  explicit Uses(const Block& block);

  std::vector<const Matrix*> matrices;  // the host's
  std::set<const Matrix*> read;
  std::set<const Matrix*> written;
  std::vector<const Function*> functions;  // each after those that it calls
  std::set<Expr> uniforms;

  void add(Expr value);

 private:
  void add(const Block& block);
  void add(const Matrix& matrix, std::set<const Matrix*>& role);
  std::set<Expr> seen_;
};

}  // namespace paag::parac
