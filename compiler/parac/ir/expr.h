// Scalar expressions without side effects. They are folded as they are made, and equal ones are one
// node, so comparing two is comparing pointers.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace paag::parac {

enum class Type : uint8_t { Bool, I8, U8, I16, U16, I32, U32, I64, U64, F32, F64 };

int size_of(Type type);
bool is_float(Type type);
bool is_signed(Type type);
Type promoted(Type type);
Type common_type(Type a, Type b);  // C's usual arithmetic conversions

enum class Op : uint8_t {
  Constant,
  Counter,  // of the parallel loop, along axis `integer`
  Uniform,  // a value of the host, the same for all iterations
  Local,
  Load,    // of `matrix`, at a row and a column; checked. A third operand stands for `line`
  Tap,     // of window `integer`, at a constant row and column; known to be inside
  Lookup,  // in table `integer`
  Call,
  Math,  // OpenCL's function `name`
  Cast,
  Negate,
  Abs,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  And,
  Or,
  Xor,
  ShiftLeft,
  ShiftRight,
  Min,
  Max,
  Less,
  LessEqual,
  Equal,
  NotEqual,
  Select,  // evaluates only the arm that it takes
};

struct Node;
struct Matrix;
struct Function;

class Expr {
 public:
  Expr() = default;
  explicit Expr(const Node* node) : node_(node) {}
  const Node* operator->() const { return node_; }
  const Node& operator*() const { return *node_; }
  explicit operator bool() const { return node_ != nullptr; }
  Expr operator[](size_t operand) const;
  bool operator==(const Expr&) const = default;
  bool operator<(const Expr& other) const;  // by age, so that output is repeatable

 private:
  const Node* node_ = nullptr;
};

struct Interval {
  int64_t least = INT64_MIN;
  int64_t most = INT64_MAX;
  bool within(Interval other) const { return least >= other.least && most <= other.most; }
};

Interval range_of(Type type);

struct Node {
  Op op = Op::Constant;
  Type type = Type::I32;
  std::vector<Expr> operands = {};
  int64_t integer = 0;
  double real = 0;
  std::string name = {};
  std::string host = {};  // a uniform, in the host's C
  const Matrix* matrix = nullptr;
  const Function* function = nullptr;
  int line = 0;

  // Derived from the above.
  int age = 0;
  int size = 1;         // as a tree, up to a bound
  bool stable = true;   // made of constants, uniforms and counters alone
  bool uniform = true;  // and without counters
  bool uses_double = false;
  Interval range = {};  // of an integer
};

// Owns the nodes that this thread makes while it exists.
class ExprPool {
 public:
  ExprPool();
  ~ExprPool();
  ExprPool(const ExprPool&) = delete;
  ExprPool& operator=(const ExprPool&) = delete;

  Expr intern(Node node);

 private:
  struct Order {
    bool operator()(const Node& a, const Node& b) const;
  };
  std::set<Node, Order> nodes_;
};

// Folds what it can. The operands must already have the types that `node.op` takes.
Expr make(Node node);

Expr integer(int64_t value, Type type = Type::I32);
Expr real(double value, Type type);
Expr counter(int axis);
Expr cast(Expr value, Type type);
Expr unary(Op op, Expr value);
Expr binary(Op op, Expr a, Expr b);  // with C's conversions
Expr select(Expr condition, Expr yes, Expr no);
Expr math(const std::string& name, Type type, std::vector<Expr> arguments);
Expr truth(Expr value);  // 0 or 1
Expr negation(Expr value);
Expr both(Expr a, Expr b);
Expr either(Expr a, Expr b);

inline Expr operator+(Expr a, Expr b) { return binary(Op::Add, a, b); }
inline Expr operator-(Expr a, Expr b) { return binary(Op::Subtract, a, b); }
inline Expr operator*(Expr a, Expr b) { return binary(Op::Multiply, a, b); }
inline Expr operator/(Expr a, Expr b) { return binary(Op::Divide, a, b); }

inline bool is_constant(Expr value) { return value->op == Op::Constant; }
inline bool is_comparison(Op op) { return op >= Op::Less && op <= Op::NotEqual; }
bool is_integer(Expr value, int64_t number);
bool is_truth(Expr value);

// The same operation on other operands.
Expr with_operands(Expr value, std::vector<Expr> operands);

// Rebuilds expressions from the leaves up, passing each new node through `change`.
class Rewriter {
 public:
  explicit Rewriter(std::function<Expr(Expr)> change) : change_(std::move(change)) {}
  Expr operator()(Expr value);

 private:
  std::function<Expr(Expr)> change_;
  std::map<Expr, Expr> done_;
};

// Adds the nodes of `value` to `nodes`, where each comes after its operands.
void collect(Expr value, std::set<Expr>& nodes);

}  // namespace paag::parac
