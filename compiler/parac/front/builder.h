// Turns operations on matrices, slices and complex numbers into scalar statements.
#pragma once

#include "compiler/parac/ir/program.h"

namespace paag::parac {

struct Number {
  Expr re;
  Expr im = {};  // none in a real number
};

// Elements start, start + stride, ... along one axis.
struct Span {
  Expr start;
  Expr length;
  Expr stride;
};

struct View {
  const Matrix* matrix = nullptr;
  std::array<Span, 2> spans = {};
  int next_axis = 0;  // the one that a subscript would choose from
  bool imaginary_part = false;
  bool complex = false;

  static View of(const Matrix& matrix);
  Point place_of(Point at) const;
};

// What an expression stands for. A scalar has the shape 1 by 1.
struct Value {
  Point shape;
  std::function<Number(Point)> element;
  bool is_product = false;  // each element costs a loop
  bool is_atomic_update = false;

  // What an assignment would change, if anything.
  std::optional<View> view = {};
  std::optional<Number> variable = {};

  static Value of(Number number);
  bool is_scalar() const { return is_integer(shape[0], 1) && is_integer(shape[1], 1); }
  Number scalar() const;  // these two refuse anything else
  Expr real_scalar() const;
};

// A border rule's line: the value of `matrix` at `distance` before its start, if negative, or past
// its end.
struct BorderCase {
  const Matrix* matrix;
  int axis;
  int64_t distance;
  std::function<Value(Expr along)> value;
};

class Builder {
 public:
  explicit Builder(Program& program) : program_(program) {}

  int line = 0;  // of what is being built
  bool has_two_ranges = true;

  // The statements that `fill` emits.
  Block block(const std::function<void()>& fill);
  void emit(Statement statement);

  // The value as it is now, cheap to name again.
  Expr pin(Expr value);
  Number pin(Number number);

  // values.cpp
  Value view(const View& view);
  Value subscript(const Value& whole, Span span);
  Value alias(const Value& slice, const Matrix& declared);
  Value variable(std::string_view name, Type type, bool complex);
  Value private_matrix(const Matrix& matrix);
  Value part(const Value& complex, bool imaginary);
  Value map(const Value& value, const std::function<Number(Number)>& apply);
  Value zip(const Value& a, const Value& b, const std::function<Number(Number, Number)>& apply);
  Value convert(const Value& value, Type type);
  Value arithmetic(Op op, const Value& a, const Value& b);
  Value choose(Expr condition, const std::function<Value()>& yes, const std::function<Value()>& no);
  Value snapshot(const Value& value);
  Value assign(const Value& target, const Value& value);
  Value update(const Value& target, Op op, const Value& operand);

  // builtins.cpp
  Value transpose(const Value& value);
  Value product(const Value& a, const Value& b);
  Value reduce(Op op, const Value& terms);
  // Any but a reduction.
  Value builtin(std::string_view name, const std::vector<Value>& arguments);
  // If `name` is a reduction: its operation, and what it combines.
  std::optional<std::pair<Op, Value>> terms_of(std::string_view name,
                                               const std::vector<Value>& arguments);
  // Makes `loop` run over the elements of a statement or reduction that stands in the host's code.
  void spread_assignment(Loop& loop, const Value& target, const Value& value);
  void spread_reduction(Loop& loop, Op op, const Value& terms);

  // borders.cpp: reads obey these cases from now on.
  void use_border_rules(const std::vector<BorderCase>& cases);

 private:
  Number combine(Op op, Number a, Number b);
  Value conform(const Value& value, Point shape);
  void require_equal(Expr a, Expr b);
  bool comes_from_data(Expr value) const;
  Expr read(const Matrix& matrix, Point at);
  void write(const View& view, Point at, Number number);
  void assign_element(const View& target, const Value& value, Point at);
  void for_each(Point shape, const std::function<void(Point)>& visit);
  const Function& border_reader(const Matrix& matrix, int axis,
                                const std::vector<BorderCase>& cases);

  Program& program_;
  Block* block_ = nullptr;
  int statements_ = 0;
  std::set<Expr> from_data_;  // locals
  std::map<const Matrix*, const Function*> readers_;
};

// Whether a shape is small and constant enough to be written out element by element.
bool is_unrolled(Point shape);

}  // namespace paag::parac
