#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/parac/front/builder.h"
#include "compiler/parac/ir/affine.h"

namespace paag::parac {
namespace {

constexpr int64_t kMostUnrolledElements = 128;
constexpr int kLargestRepeatedTree = 32;
constexpr int kMostStatements = 100'000;

std::string describe(Point shape) {
  const auto text = [](Expr extent) {
    return is_constant(extent) ? std::to_string(extent->integer) : "?";
  };
  return text(shape[0]) + "x" + text(shape[1]);
}

// Whether iterations that differ along `axis` have different subscripts.
bool tells_apart(Point at, int axis) {
  return std::ranges::any_of(at, [&](Expr subscript) {
    const std::optional<Affine> sum = Affine::of(subscript);
    return sum && sum->follows_only(axis) && sum->steps[axis] != 0;
  });
}

}  // namespace

bool is_unrolled(Point shape) {
  return is_constant(shape[0]) && is_constant(shape[1]) &&
         shape[0]->integer * shape[1]->integer <= kMostUnrolledElements;
}

View View::of(const Matrix& matrix) {
  const auto all = [&](int axis) { return Span{integer(0), matrix.extents[axis], integer(1)}; };
  return {.matrix = &matrix,
          .spans = {all(0), all(1)},
          .next_axis = matrix.is_vector ? 1 : 0,
          .complex = matrix.imaginary != nullptr};
}

Point View::place_of(Point at) const {
  return {spans[0].start + at[0] * spans[0].stride, spans[1].start + at[1] * spans[1].stride};
}

Value Value::of(Number number) {
  return {{integer(1), integer(1)}, [=](Point) { return number; }};
}

Number Value::scalar() const {
  if (!is_scalar()) {
    throw Refusal(fmt::format("a {} matrix stands where one number is needed", describe(shape)));
  }
  return element({integer(0), integer(0)});
}

Expr Value::real_scalar() const {
  const Number number = scalar();
  if (number.im) throw Refusal("a complex number stands where a real one is needed; use .r or .i");
  return number.re;
}

Block Builder::block(const std::function<void()>& fill) {
  Block result;
  Block* outer = std::exchange(block_, &result);
  fill();
  block_ = outer;
  return result;
}

void Builder::emit(Statement statement) {
  if (block_ == nullptr) throw Refusal("a size or a range must be a plain expression of integers");
  if (++statements_ > kMostStatements) {
    throw Refusal(
        fmt::format("the loops need more than {} statements; split the file", kMostStatements));
  }
  if (statement.kind == Statement::Assign && comes_from_data(statement.value)) {
    from_data_.insert(statement.target);
  }
  statement.line = line;
  block_->push_back(std::move(statement));
}

Expr Builder::pin(Expr value) {
  if (value->stable && value->size <= kLargestRepeatedTree) return value;
  const Expr copy = program_.new_local("t", value->type);
  emit({Statement::Assign, copy, value});
  return copy;
}

Number Builder::pin(Number number) { return {pin(number.re), number.im ? pin(number.im) : Expr()}; }

Expr Builder::read(const Matrix& matrix, Point at) {
  const auto reader = readers_.find(&matrix);
  if (reader == readers_.end()) return load(matrix, at, line);
  return call(*reader->second, {at[0], at[1], integer(line)});
}

void Builder::write(const View& view, Point at, Number number) {
  const auto store = [&](const Matrix& matrix, Expr value) {
    emit({Statement::Store, load(matrix, view.place_of(at), line), cast(value, matrix.type)});
  };
  store(view.imaginary_part ? *view.matrix->imaginary : *view.matrix, number.re);
  if (view.complex) store(*view.matrix->imaginary, number.im ? number.im : integer(0));
}

Value Builder::view(const View& view) {
  const auto element = [=, this](Point at) {
    const Matrix& matrix = *view.matrix;
    const Point place = view.place_of(at);
    return Number{read(view.imaginary_part ? *matrix.imaginary : matrix, place),
                  view.complex ? read(*matrix.imaginary, place) : Expr()};
  };
  return {.shape = {view.spans[0].length, view.spans[1].length}, .element = element, .view = view};
}

Value Builder::subscript(const Value& whole, Span span) {
  if (!whole.view || whole.view->next_axis > 1) {
    throw Refusal("only a matrix, a vector or an array can have a subscript here");
  }
  View part = *whole.view;
  Span& outer = part.spans[part.next_axis++];
  if (span.start) {
    if (is_constant(span.length) && span.length->integer < 1) {
      throw Refusal("a slice is [start:length:stride], with a length of at least 1");
    }
    outer = {outer.start + span.start * outer.stride, span.length, span.stride * outer.stride};
    outer = {pin(outer.start), pin(outer.length), pin(outer.stride)};
  }
  return view(part);
}

Value Builder::alias(const Value& slice, const Matrix& declared) {
  if (!slice.view || slice.view->matrix->type != declared.type ||
      slice.view->complex != (declared.imaginary != nullptr)) {
    throw Refusal("inside a loop, & names a slice of a matrix with the same type of element");
  }
  conform(slice, declared.extents);
  View part = *slice.view;
  part.next_axis = declared.is_vector && is_integer(slice.shape[0], 1) ? 1 : 0;
  return view(part);
}

Value Builder::variable(std::string_view name, Type type, bool complex) {
  const Number parts{program_.new_local(name, type),
                     complex ? program_.new_local(name, type) : Expr()};
  Value value = Value::of(parts);
  value.variable = parts;
  return value;
}

Value Builder::private_matrix(const Matrix& matrix) {
  for (const Matrix* plane : {&matrix, matrix.imaginary}) {
    if (plane != nullptr) emit({Statement::Clear, load(*plane, {integer(0), integer(0)}, line)});
  }
  return view(View::of(matrix));
}

Value Builder::part(const Value& complex, bool imaginary) {
  if (complex.view && complex.view->complex) {
    View plane = *complex.view;
    plane.complex = false;
    plane.imaginary_part = imaginary;
    return view(plane);
  }
  const auto pick = [=](Number number) {
    if (!imaginary) return Number{number.re};
    return Number{number.im ? number.im : integer(0, number.re->type)};
  };
  Value result = map(complex, pick);
  if (complex.variable && complex.variable->im) result.variable = pick(*complex.variable);
  return result;
}

Value Builder::map(const Value& value, const std::function<Number(Number)>& apply) {
  if (value.is_scalar()) return Value::of(apply(value.scalar()));
  return {value.shape, [=](Point at) { return apply(value.element(at)); }, value.is_product};
}

void Builder::require_equal(Expr a, Expr b) {
  if (a != b) emit({Statement::Require, {}, binary(Op::Equal, a, b)});
}

// A scalar fills any shape, and a row stands for a column.
Value Builder::conform(const Value& value, Point shape) {
  if (value.is_scalar()) return {shape, Value::of(pin(value.scalar())).element};
  const auto lies_along = [](Point of, int axis) { return is_integer(of[1 - axis], 1); };
  const bool turned = (lies_along(value.shape, 0) && lies_along(shape, 1)) ||
                      (lies_along(value.shape, 1) && lies_along(shape, 0));
  Value result = turned ? transpose(value) : value;
  for (const int axis : {0, 1}) {
    if (is_integer(binary(Op::Equal, result.shape[axis], shape[axis]), 0)) {
      throw Refusal(
          fmt::format("the shapes {} and {} differ", describe(shape), describe(value.shape)));
    }
    require_equal(result.shape[axis], shape[axis]);
  }
  return result;
}

Value Builder::zip(const Value& a, const Value& b,
                   const std::function<Number(Number, Number)>& apply) {
  if (a.is_scalar() && b.is_scalar()) {
    const Number first = a.scalar();
    return Value::of(apply(first, b.scalar()));
  }
  const Point shape = a.is_scalar() ? b.shape : a.shape;
  const Value left = conform(a, shape);
  const Value right = conform(b, shape);
  const auto element = [=](Point at) {
    const Number first = left.element(at);
    return apply(first, right.element(at));
  };
  return {shape, element, a.is_product || b.is_product};
}

Value Builder::convert(const Value& value, Type type) {
  return map(value, [=](Number number) {
    return Number{cast(number.re, type), number.im ? cast(number.im, type) : Expr()};
  });
}

Number Builder::combine(Op op, Number a, Number b) {
  if ((op == Op::Min || op == Op::Max) && is_float(common_type(a.re->type, b.re->type))) {
    a = pin(a);  // the choice names each twice
    b = pin(b);
  }
  if (!a.im && !b.im) return {binary(op, a.re, b.re)};
  const Expr zero = integer(0, common_type(a.re->type, b.re->type));
  if (op == Op::Add || op == Op::Subtract) {
    return {binary(op, a.re, b.re),
            b.im ? binary(op, a.im ? a.im : zero, b.im) : cast(a.im, zero->type)};
  }
  if (op != Op::Multiply && op != Op::Divide) {
    throw Refusal("complex numbers have only + - * /; use .r and .i");
  }
  a = pin(a);
  b = pin(b);
  if (!b.im) return {binary(op, a.re, b.re), binary(op, a.im, b.re)};
  if (op == Op::Divide) {
    const Number numerator = combine(Op::Multiply, a, {b.re, unary(Op::Negate, b.im)});
    return combine(op, numerator, {b.re * b.re + b.im * b.im});
  }
  if (!a.im) return {a.re * b.re, a.re * b.im};
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

Value Builder::arithmetic(Op op, const Value& a, const Value& b) {
  if (op == Op::Multiply && !a.is_scalar() && !b.is_scalar()) return product(a, b);
  return zip(a, b, [=, this](Number left, Number right) { return combine(op, left, right); });
}

Value Builder::choose(Expr condition, const std::function<Value()>& yes,
                      const std::function<Value()>& no) {
  if (is_constant(truth(condition))) return is_integer(truth(condition), 1) ? yes() : no();
  Number first;
  Number second;
  Block then = block([&] { first = yes().scalar(); });
  Block otherwise = block([&] { second = no().scalar(); });
  if (then.empty() && otherwise.empty() && !first.im && !second.im) {
    return Value::of({select(condition, first.re, second.re)});
  }
  const Value result =
      variable("t", common_type(first.re->type, second.re->type), first.im || second.im);
  const auto finish = [&](Block& arm, Number number) {
    for (Statement& last : block([&] { assign(result, Value::of(number)); })) arm.push_back(last);
  };
  finish(then, first);
  finish(otherwise, second);
  emit({Statement::If, {}, truth(condition), std::move(then), std::move(otherwise)});
  return Value::of(result.scalar());
}

void Builder::for_each(Point shape, const std::function<void(Point)>& visit) {
  if (is_unrolled(shape)) {
    for (int row = 0; row < shape[0]->integer; ++row) {
      for (int column = 0; column < shape[1]->integer; ++column) {
        visit({integer(row), integer(column)});
      }
    }
    return;
  }
  const auto count_to = [&](Expr end, const std::function<void(Expr)>& step) {
    if (is_integer(end, 1)) return step(integer(0));
    const Expr index = program_.new_local("i", Type::I32);
    emit({Statement::Assign, index, integer(0)});
    Block body = block([&] {
      emit({Statement::If, {}, binary(Op::LessEqual, end, index), {{Statement::Break}}});
      step(index);
      emit({Statement::Assign, index, index + integer(1)});
    });
    emit({.kind = Statement::Repeat, .body = std::move(body)});
  };
  count_to(shape[0],
           [&](Expr row) { count_to(shape[1], [&](Expr column) { visit({row, column}); }); });
}

// Computes a small value now. It can then be asked only for elements at constant places.
Value Builder::snapshot(const Value& value) {
  if (!is_unrolled(value.shape)) return value;
  std::vector<Number> elements;
  for_each(value.shape, [&](Point at) { elements.push_back(pin(value.element(at))); });
  const int64_t columns = value.shape[1]->integer;
  const auto element = [=](Point at) {
    const Expr index = at[0] * integer(columns) + at[1];
    if (is_constant(index)) return elements[index->integer];
    Number picked = elements[0];
    for (size_t i = 1; i < elements.size(); ++i) {
      const Expr here = binary(Op::Equal, index, integer(static_cast<int64_t>(i)));
      picked = {select(here, elements[i].re, picked.re),
                picked.im ? select(here, elements[i].im, picked.im) : Expr()};
    }
    return picked;
  };
  return {value.shape, element};
}

// For a target that is too large to be computed first and stored afterwards.
void Builder::assign_element(const View& target, const Value& value, Point at) {
  Number number;
  const Block steps = block([&] { number = pin(value.element(at)); });
  const Point place = target.place_of(at);
  std::set<Expr> nodes;
  for_each_statement(steps, [&](const Statement& step) {
    if (step.value) collect(step.value, nodes);
  });
  for (const Expr node : nodes) {
    const Function* reader = readers_.contains(target.matrix) ? readers_[target.matrix] : nullptr;
    const bool reads = node->op == Op::Call ? node->function == reader
                                            : node->op == Op::Load && node->matrix == target.matrix;
    if (reads && Point{node[0], node[1]} != place) {
      throw Refusal(
          fmt::format("this assignment reads elements of '{}' other than the one that it "
                      "writes; assign to another matrix",
                      target.matrix->title));
    }
  }
  block_->insert(block_->end(), steps.begin(), steps.end());
  write(target, at, number);
}

Value Builder::assign(const Value& target, const Value& value) {
  if (target.variable) {
    const Number parts = *target.variable;
    const Number number = parts.im ? pin(value.scalar()) : value.scalar();
    emit({Statement::Assign, parts.re, cast(number.re, parts.re->type)});
    if (parts.im) {
      emit({Statement::Assign, parts.im, cast(number.im ? number.im : integer(0), parts.im->type)});
    }
    return Value::of(parts);
  }
  if (!target.view) throw Refusal("a loop cannot assign to this");
  Value stored = conform(convert(value, target.view->matrix->type), target.shape);
  if (!is_unrolled(target.shape)) {
    for_each(target.shape, [&](Point at) { assign_element(*target.view, stored, at); });
    return target;
  }
  if (!value.is_scalar()) stored = snapshot(stored);
  for_each(target.shape, [&](Point at) { write(*target.view, at, stored.element(at)); });
  return stored;
}

bool Builder::comes_from_data(Expr value) const {
  std::set<Expr> nodes;
  collect(value, nodes);
  return std::ranges::any_of(nodes, [&](Expr node) {
    return node->op == Op::Load || node->op == Op::Call || from_data_.contains(node);
  });
}

// Iterations may meet at an element, as in a histogram. There an int is updated atomically.
Value Builder::update(const Value& target, Op op, const Value& operand) {
  if (!target.view || !target.is_scalar() || target.view->matrix->is_private()) {
    return assign(target, arithmetic(op, target, operand));
  }
  const Matrix& matrix = *target.view->matrix;
  const Point at = target.view->place_of({integer(0), integer(0)});
  const bool own = tells_apart(at, 1) && (!has_two_ranges || tells_apart(at, 0));
  const bool adds_ints = (op == Op::Add || op == Op::Subtract) && size_of(matrix.type) == 4 &&
                         !is_float(common_type(matrix.type, operand.scalar().re->type));
  if (!own && adds_ints) {
    const Expr step = cast(operand.real_scalar(), matrix.type);
    emit({Statement::AtomicAdd, load(matrix, at, line),
          op == Op::Add ? step : unary(Op::Negate, step)});
    return {.shape = target.shape,
            .element = [](Point) -> Number { throw Refusal("an atomic update has no value"); },
            .is_atomic_update = true};
  }
  if (!own && ((at[0]->stable && at[1]->stable) || comes_from_data(at[0] + at[1]))) {
    throw Refusal(
        fmt::format("several iterations may update one element of '{}', which is safe "
                    "only for += and -= on int; if they never do, write a = a + b",
                    matrix.title));
  }
  return assign(target, arithmetic(op, target, operand));
}

}  // namespace paag::parac
