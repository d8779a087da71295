// A border rule becomes functions through which the loop reads the matrix. The one for rows falls
// back on the one for columns, so a corner obeys both.

#include <algorithm>

#include "compiler/parac/front/builder.h"

namespace paag::parac {

const Function& Builder::border_reader(const Matrix& matrix, int axis,
                                       const std::vector<BorderCase>& cases) {
  Function reader{program_.unique_name(matrix.title + (axis == 0 ? "_rows" : "_columns")),
                  promoted(matrix.type)};
  for (const char* name : {"row", "column", "line"}) {
    reader.parameters.push_back(program_.new_local(name, Type::I32));
  }
  const Point at{reader.parameters[0], reader.parameters[1]};
  const Expr extent = matrix.extents[axis];
  const auto side = [&](bool before) {
    Block tests = block([&] {
      for (const BorderCase& rule : cases) {
        if (rule.matrix != &matrix || rule.axis != axis || (rule.distance < 0) != before) continue;
        const Expr place = before ? integer(rule.distance) : extent + integer(rule.distance - 1);
        Block result = block([&] {
          const Expr value = rule.value(at[1 - axis]).real_scalar();
          emit({Statement::Return, {}, cast(value, reader.type)});
        });
        emit({Statement::If, {}, binary(Op::Equal, at[axis], place), std::move(result)});
      }
    });
    if (tests.empty()) return;
    const Expr outside =
        before ? binary(Op::Less, at[axis], integer(0)) : binary(Op::LessEqual, extent, at[axis]);
    emit({.kind = Statement::If, .value = outside, .body = std::move(tests), .at_border = true});
  };
  reader.body = block([&] {
    side(true);
    side(false);
    // A fault here is the caller's, so it carries the caller's line.
    Node plain = *load(matrix, {at[0], at[1]}, 0);
    plain.operands.push_back(reader.parameters[2]);
    const auto inner = readers_.find(&matrix);
    const Expr value =
        inner == readers_.end() ? make(plain) : call(*inner->second, reader.parameters);
    emit({Statement::Return, {}, cast(value, reader.type)});
  });
  return program_.functions.emplace_back(std::move(reader));
}

void Builder::use_border_rules(const std::vector<BorderCase>& cases) {
  readers_.clear();
  for (const int axis : {1, 0}) {
    std::map<const Matrix*, const Function*> added;
    for (const BorderCase& rule : cases) {
      if (rule.axis != axis || added.contains(rule.matrix)) continue;
      added[rule.matrix] = &border_reader(*rule.matrix, axis, cases);
    }
    for (const auto& [matrix, reader] : added) readers_[matrix] = reader;
  }
}

}  // namespace paag::parac
