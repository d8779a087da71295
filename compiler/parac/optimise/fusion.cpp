#include "compiler/parac/optimise/fusion.h"

#include <algorithm>

#include "compiler/parac/ir/affine.h"

namespace paag::parac {
namespace {

bool stores_to(const Statement& statement, const Matrix* matrix) {
  return statement.kind == Statement::Store && statement.target->matrix == matrix;
}

bool always_stores(const Block& block, const Matrix* matrix) {
  return std::ranges::any_of(block, [&](const Statement& statement) {
    return stores_to(statement, matrix) ||
           (statement.kind == Statement::If && always_stores(statement.body, matrix) &&
            always_stores(statement.otherwise, matrix));
  });
}

// If each iteration writes just the element at its counters plus a uniform offset: that offset.
std::optional<Point> offset_of_writes(const Loop& loop, const Matrix* matrix) {
  std::optional<Point> offset;
  bool simple = always_stores(loop.body, matrix);
  const bool one_row = loop.has_one_row() && is_integer(loop.begin[0], 0);
  for_each_statement(loop.body, [&](const Statement& statement) {
    if (!stores_to(statement, matrix)) return;
    Point here;
    for (const int axis : {0, 1}) {
      const std::optional<Affine> sum = Affine::of(statement.target[axis]);
      simple = simple && sum && sum->follows_only(axis) &&
               (sum->steps[axis] == 1 || (axis == 0 && one_row));
      if (simple) here[axis] = sum->origin();
    }
    simple = simple && here == offset.value_or(here);
    offset = here;
  });
  return simple ? offset : std::nullopt;
}

// `change` sees each statement after its expressions are rewritten, and says whether it stays.
Block rewritten(const Block& block, Rewriter& rewrite,
                const std::function<bool(Statement&)>& change) {
  Block result;
  for (const Statement& old : block) {
    Statement statement{old.kind,
                        old.target,
                        old.value ? rewrite(old.value) : Expr(),
                        rewritten(old.body, rewrite, change),
                        rewritten(old.otherwise, rewrite, change),
                        old.line,
                        old.at_border};
    if (old.target && old.target->op == Op::Load) {
      statement.target =
          with_operands(old.target, {rewrite(old.target[0]), rewrite(old.target[1])});
    }
    if (change(statement)) result.push_back(std::move(statement));
  }
  return result;
}

// Gives an element of `matrix` as it is after `loop`.
const Function& producer(Program& program, const Loop& loop, const Matrix& matrix, Point offset) {
  Function function{program.unique_name("compute_" + matrix.title), matrix.type};
  for (const char* name : {"row", "column", "line"}) {
    function.parameters.push_back(program.new_local(name, Type::I32));
  }
  const std::vector<Expr>& at = function.parameters;
  Node in_memory = *load(matrix, {at[0], at[1]}, 0);
  in_memory.operands.push_back(at[2]);
  const Point counters{at[0] - offset[0], at[1] - offset[1]};
  const auto unless_inside = [&](Expr place, Expr begin, Expr end) {
    for (const Expr outside : {binary(Op::Less, place, begin), binary(Op::LessEqual, end, place)}) {
      const Block fetch{{Statement::Return, {}, make(in_memory)}};
      function.body.push_back({Statement::If, {}, outside, fetch, {}, loop.line, true});
    }
  };
  for (const int axis : {0, 1}) {
    unless_inside(counters[axis], loop.begin[axis], loop.end[axis]);
    if (!is_integer(offset[axis] + loop.begin[axis], 0) ||
        offset[axis] + loop.end[axis] != matrix.extents[axis]) {
      unless_inside(at[axis], integer(0), matrix.extents[axis]);
    }
  }
  const Expr element = program.new_local(matrix.title, matrix.type);
  Rewriter rewrite(
      [&](Expr node) { return node->op == Op::Counter ? counters[node->integer] : node; });
  for (Statement& statement : rewritten(loop.body, rewrite, [&](Statement& inner) {
         if (stores_to(inner, &matrix)) inner = {Statement::Assign, element, inner.value};
         return inner.kind != Statement::Store || inner.target->matrix->is_private();
       })) {
    function.body.push_back(std::move(statement));
  }
  function.body.push_back({Statement::Return, {}, element});
  return program.functions.emplace_back(std::move(function));
}

bool can_be_repeated(const Loop& loop, const Uses& uses) {
  bool plain = !loop.reduction;
  for_each_statement(loop.body, [&](const Statement& statement) {
    plain = plain && statement.kind != Statement::Return;
  });
  return plain && std::ranges::none_of(uses.written, [&](const Matrix* matrix) {
           return uses.read.contains(matrix);
         });
}

}  // namespace

std::optional<Loop> fuse(Program& program, const Loop& first, const Loop& second,
                         const std::set<const Matrix*>& unneeded) {
  const Uses early(first.body);
  const Uses late(second.body);
  const auto used_early = [&](const Matrix* matrix) {
    return early.read.contains(matrix) || early.written.contains(matrix);
  };
  const bool vanishes = std::ranges::includes(unneeded, early.written);
  if (!second.follows_loop || !can_be_repeated(first, early) ||
      std::ranges::any_of(late.written, used_early) ||
      (!vanishes && (first.begin != second.begin || first.end != second.end))) {
    return std::nullopt;
  }

  std::map<const Matrix*, const Function*> producers;
  for (const Matrix* matrix : late.matrices) {
    if (!early.written.contains(matrix)) continue;
    const std::optional<Point> offset = offset_of_writes(first, matrix);
    if (!offset) return std::nullopt;
    producers[matrix] = &producer(program, first, *matrix, *offset);
  }
  if (vanishes && producers.empty()) return std::nullopt;

  std::map<const Function*, const Function*> copies;
  Rewriter recompute([&](Expr node) {
    if (node->op == Op::Call) return call(*copies.at(node->function), node->operands);
    if (node->op != Op::Load || !producers.contains(node->matrix)) return node;
    const Expr line = node->operands.size() > 2 ? node[2] : integer(node->line);
    return call(*producers[node->matrix], {node[0], node[1], line});
  });
  const auto keep = [](Statement&) { return true; };
  for (const Function* function : late.functions) {
    copies[function] = &program.functions.emplace_back(
        Function{program.unique_name(function->name), function->type, function->parameters,
                 rewritten(function->body, recompute, keep)});
  }

  Loop fused = second;
  fused.body.clear();
  if (!vanishes) {
    Rewriter same([](Expr node) { return node; });
    fused.body = rewritten(first.body, same, [&](Statement& statement) {
      return statement.kind != Statement::Store || !unneeded.contains(statement.target->matrix);
    });
  }
  for (Statement& statement : rewritten(second.body, recompute, keep)) {
    fused.body.push_back(std::move(statement));
  }
  fused.follows_loop = first.follows_loop;
  fused.fused_lines = first.fused_lines;
  fused.fused_lines.push_back(first.line);
  fused.fused_outputs = early.written;
  return fused;
}

}  // namespace paag::parac
