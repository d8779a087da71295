#include <fmt/core.h>

#include "compiler/parac/front/builder.h"

namespace paag::parac {
namespace {

Expr squared_norm(Number number) {
  return number.im ? number.re * number.re + number.im * number.im : number.re * number.re;
}

void spread(Loop& loop, Point shape) {
  if (!shape[0]->uniform || !shape[1]->uniform) {
    throw Refusal("outside a loop, a slice's length cannot come from a matrix; use a variable");
  }
  loop.begin = {integer(0), integer(0)};
  loop.end = shape;
}

// An axis of one element needs no counter, and what has none is easier to analyse.
Point counters_of(Point shape) {
  return {is_integer(shape[0], 1) ? integer(0) : counter(0), counter(1)};
}

}  // namespace

Value Builder::transpose(const Value& value) {
  return {{value.shape[1], value.shape[0]},
          [=](Point at) { return value.element({at[1], at[0]}); },
          value.is_product};
}

Value Builder::product(const Value& a, const Value& b) {
  if (is_integer(binary(Op::Equal, a.shape[1], b.shape[0]), 0)) {
    throw Refusal(fmt::format("* is the matrix product, but {} columns meet {} rows",
                              a.shape[1]->integer, b.shape[0]->integer));
  }
  require_equal(a.shape[1], b.shape[0]);
  const Point shape{a.shape[0], b.shape[1]};
  const auto prepared = [&](const Value& factor) {
    if (!factor.is_product) return factor;
    if (is_unrolled(factor.shape)) return snapshot(factor);
    throw Refusal("a large product is a factor of another; assign it to a matrix first");
  };
  const Value left = prepared(a);
  const Value right = prepared(b);
  const auto element = [=, this](Point at) {
    const auto term = [&](Point inner) {
      const Number first = left.element({at[0], inner[1]});
      return combine(Op::Multiply, first, right.element({inner[1], at[1]}));
    };
    return reduce(Op::Add, {{integer(1), left.shape[1]}, term}).scalar();
  };
  return {shape, element, true};
}

Value Builder::reduce(Op op, const Value& terms) {
  if (is_unrolled(terms.shape)) {
    // Integers are combined a row at a time, so that a window's rows serve the next window too.
    Number total;
    Number run;
    const auto join = [&](Number& sum, Number term) {
      sum = sum.re ? combine(op, sum, term) : term;
    };
    for_each(terms.shape, [&](Point at) {
      const Number term = terms.element(at);
      if (is_float(term.re->type)) return join(total, term);
      join(run, term);
      if (at[1]->integer + 1 < terms.shape[1]->integer) return;
      join(total, run);
      run = {};
    });
    return Value::of(total);
  }
  Value total;
  const Block loops = block([&] {
    for_each(terms.shape, [&](Point at) {
      const Number term = pin(terms.element(at));
      total = variable("total", promoted(term.re->type), static_cast<bool>(term.im));
      assign(total, Value::of(combine(op, total.scalar(), term)));
    });
  });
  assign(total, Value::of({Reduction{op, total.scalar().re->type}.identity()}));
  block_->insert(block_->end(), loops.begin(), loops.end());
  return Value::of(total.scalar());
}

std::optional<std::pair<Op, Value>> Builder::terms_of(std::string_view name,
                                                      const std::vector<Value>& arguments) {
  if (name == "matrix_sum") return std::pair(Op::Add, arguments[0]);
  if (name == "matrix_min") return std::pair(Op::Min, arguments[0]);
  if (name == "matrix_max") return std::pair(Op::Max, arguments[0]);
  std::function<Number(Number, Number)> term;
  if (name == "convolution") {
    term = [this](Number a, Number b) { return combine(Op::Multiply, a, b); };
  } else if (name == "inner_product") {
    term = [this](Number a, Number b) {
      return combine(Op::Multiply, {a.re, a.im ? unary(Op::Negate, a.im) : Expr()}, b);
    };
  } else if (name == "part_product") {
    term = [this](Number a, Number b) {
      const Expr first = squared_norm(pin(a));
      return Number{squared_norm(pin(b)) - first};
    };
  } else {
    return std::nullopt;
  }
  if (arguments[0].is_scalar() != arguments[1].is_scalar()) {
    throw Refusal(
        fmt::format("{} takes two matrices of one shape, but one of these is a number; "
                    "a slice is [start:length:stride]",
                    name));
  }
  return std::pair(Op::Add, zip(arguments[0], arguments[1], term));
}

Value Builder::builtin(std::string_view name, const std::vector<Value>& arguments) {
  if (name == "transe") return transpose(arguments[0]);
  if (name == "min" || name == "max") {
    return arithmetic(name == "min" ? Op::Min : Op::Max, arguments[0], arguments[1]);
  }
  const bool sign = name == "sig";
  return map(arguments[0], [=, this](Number number) {
    if (sign) {
      const Expr value = pin(Value::of(number).real_scalar());
      const Expr above = binary(Op::Less, integer(0), value);
      return Number{cast(above - binary(Op::Less, value, integer(0)), promoted(value->type))};
    }
    if (!number.im) return Number{unary(Op::Abs, number.re)};
    return Number{math("sqrt", number.re->type, {squared_norm(pin(number))})};
  });
}

void Builder::spread_assignment(Loop& loop, const Value& target, const Value& value) {
  if (!target.view) throw Refusal("only a matrix or a slice can be assigned a matrix");
  spread(loop, target.shape);
  assign_element(*target.view, conform(value, target.shape), counters_of(target.shape));
}

void Builder::spread_reduction(Loop& loop, Op op, const Value& terms) {
  spread(loop, terms.shape);
  const Number term = terms.element(counters_of(terms.shape));
  if (term.im) throw Refusal("a complex result exists only inside a parac_iterator");
  loop.reduction = {op, promoted(term.re->type)};
  emit({Statement::Reduce, {}, cast(term.re, loop.reduction->type)});
}

}  // namespace paag::parac
