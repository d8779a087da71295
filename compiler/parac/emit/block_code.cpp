#include "compiler/parac/emit/block_code.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/parac/emit/lane_types.h"
#include "compiler/parac/emit/window_access.h"
#include "compiler/parac/ir/c_text.h"

namespace paag::parac {
namespace {

Type signed_type(int bytes) {
  return bytes == 1 ? Type::I8 : bytes == 2 ? Type::I16 : bytes == 4 ? Type::I32 : Type::I64;
}

class BlockWriter {
 public:
  BlockWriter(const Interior& interior, BlockShape shape, const Target& target)
      : interior_(interior),
        shape_(shape),
        text_(shape.lanes, target),
        windows_(text_, interior, shape.tiled) {}

  // A block with a key that is not in the tables runs `otherwise` instead.
  void check_keys(Expr key, const BlockCode& otherwise) {
    Expr bits = key;
    for (int row = 1; row < shape_.rows; ++row) bits = binary(Op::Or, bits, in_row(row)(key));
    const Lanes all = get(bits, key->type == Type::U8 ? Type::U8 : Type::U16);
    std::vector<std::string> lanes;
    lanes.reserve(shape_.lanes);
    for (int lane = 0; lane < shape_.lanes; ++lane) lanes.push_back(text_.lane(all, lane));
    text_.count(2 * shape_.lanes);
    text_.add_line(fmt::format("if (({}) >= tabulated) {{", fmt::join(lanes, " | ")));
    for (const auto* lines : {&otherwise.before_loop, &otherwise.lines}) {
      for (const std::string& line : *lines) text_.add_line(line);
    }
    text_.add_line("continue;");
    text_.add_line("}");
  }

  BlockCode write(const Loop& loop) {
    for (int row = 0; row < shape_.rows; ++row) {
      Rewriter lower = in_row(row);
      std::map<std::pair<int64_t, int64_t>, std::map<int64_t, Expr>> cells;
      for (const auto& [tap, value] : interior_.stores) {
        cells[{tap->integer, lower(tap)[0]->integer}][tap[1]->integer] = lower(value);
      }
      std::vector<std::function<void()>> stores;
      for (const auto& [place, values] : cells) {
        stores.push_back(prepare_store(place.first, place.second, values));
        // What works in place must have read all before it writes.
        if (!interior_.inputs.contains(place.first)) std::exchange(stores.back(), [] {})();
      }
      for (const std::function<void()>& store : stores) store();
      if (loop.reduction) {
        const Lanes term = get(lower(interior_.reduced), loop.reduction->type);
        text_.add_line("total = " + reduction_text(*loop.reduction, "total", text_.use(term)) +
                       ";");
        text_.count(text_.words(term.type));
      }
    }
    return text_.finish();
  }

 private:
  // Takes what the block's first row computes to what another does.
  Rewriter in_row(int row) const {
    return Rewriter([this, row](Expr node) {
      if (node == counter(0)) return node + integer(row);
      if (node->op != Op::Tap) return node;
      const auto& windows =
          interior_.inputs.contains(node->integer) ? interior_.inputs : interior_.outputs;
      return with_operands(node,
                           {node[0] + integer(row * windows.at(node->integer).step(0)), node[1]});
    });
  }

  bool packs(Expr value) { return shape_.lanes > 1 && types_.is_packable(value); }

  // The value converted to `type`: all of it, or as many low bits as fit.
  Lanes get(Expr value, Type type) {
    if (types_.is_invariant(value)) {
      const std::string scalar = text_.invariant(cast(value, type == Type::Bool ? Type::U8 : type));
      return {text_.literal(type, {scalar}), type};
    }
    if (const auto known = values_.find({value, type}); known != values_.end())
      return known->second;
    const Lanes result = find(value, type);
    return values_[{value, type}] = result;
  }

  Lanes find(Expr value, Type type) {
    if (value->op == Op::Tap && size_of(type) >= size_of(value->type) &&
        is_float(type) == is_float(value->type)) {
      return windows_.read(value, type);
    }
    if (value->op == Op::Cast && !is_float(type) && !is_float(value->type) &&
        !is_float(value[0]->type) &&
        (size_of(type) <= size_of(value->type) ||
         (value->type <= Type::U32 && value[0]->range.within(range_of(value->type))))) {
      return get(value[0], type);
    }
    const Type own = working_type(value, type);
    return own == type ? compute(value, type) : text_.convert(get(value, own), type);
  }

  // The type to compute in, so that converting the result gives `wanted`.
  Type working_type(Expr value, Type wanted) {
    if (value->op == Op::Tap || value->op == Op::Cast) {
      return is_float(wanted) ? promoted(value->type) : value->type;
    }
    if (!packs(value)) return promoted(value->type);
    if (size_of(wanted) > 2) {
      // One packed operation does not pay for unpacking its result.
      const bool single = std::ranges::all_of(value->operands, [&](Expr part) {
        return types_.is_invariant(part) || (part->op == Op::Cast ? part[0] : part)->op == Op::Tap;
      });
      const bool wide = single || is_float(wanted) || !types_.is_narrow(value);
      return wide ? promoted(value->type) : fitting_type(value);
    }
    if (is_comparison(value->op)) return wanted;
    if (value->op == Op::Abs) return Type::U16;
    if (value->op == Op::ShiftRight) return value[0]->range.least < 0 ? Type::I16 : Type::U16;
    if (!is_modular(value)) return fitting_type(value[0], value[1]);
    const auto is_byte = [](Expr part) { return fitting_type(part) == Type::U8; };
    const bool bytes =
        size_of(wanted) == 1 || (is_byte(value) && std::ranges::all_of(value->operands, is_byte));
    return bytes && value->op != Op::Multiply && value->op != Op::ShiftLeft ? Type::U8 : Type::U16;
  }

  Lanes infix(Type type, const Lanes& a, std::string_view symbol, const Lanes& b,
              int operations = 1, int cycles_each = 1) {
    return text_.define(type, fmt::format("{} {} {}", text_.use(a), symbol, text_.use(b)),
                        operations, cycles_each);
  }

  // All ones where the condition holds, in lanes as wide as `bytes`.
  Lanes mask(Expr condition, int bytes) {
    const bool scalar = shape_.lanes == 1;
    const Type type = scalar ? Type::I32 : signed_type(bytes);
    if (const auto known = masks_.find({condition, type}); known != masks_.end()) {
      return known->second;
    }
    Lanes result;
    if (condition->op == Op::Select &&
        (is_integer(condition[1], 1) || is_integer(condition[2], 0))) {
      const bool all = is_integer(condition[2], 0);
      const Lanes first = mask(condition[0], bytes);
      result = infix(type, first, all ? "&" : "|", mask(condition[all ? 1 : 2], bytes));
    } else {
      const bool direct = is_comparison(condition->op);
      const Expr a = direct ? condition[0] : condition;
      const Expr b = direct ? condition[1] : integer(0, a->type);
      const Type compared = packs(a) && packs(b) ? fitting_type(a, b) : promoted(a->type);
      const Lanes left = get(a, compared);
      result = text_.convert(infix(scalar ? type : signed_type(size_of(compared)), left,
                                   direct ? symbol_of(condition->op) : "!=", get(b, compared)),
                             type);
    }
    return masks_[{condition, type}] = result;
  }

  Lanes compute(Expr value, Type type) {
    std::vector<std::string> parts;
    switch (value->op) {
      case Op::Counter:
        for (int lane = 0; lane < (value->integer == 0 ? 1 : shape_.lanes); ++lane) {
          parts.push_back(fmt::format("{} + {}", value->name, lane));
        }
        return text_.define(type, text_.literal(type, parts));
      case Op::Lookup:
        for (int lane = 0; lane < shape_.lanes; ++lane) {
          parts.push_back(fmt::format("table_{}[{}]", value->integer,
                                      text_.lane(get(value[0], Type::I32), lane)));
        }
        return text_.define(type, text_.literal(type, parts), 2);
      case Op::Cast: {
        const bool floats = is_float(value[0]->type) || is_float(type);
        return text_.convert(get(value[0], floats ? promoted(value[0]->type) : value->type), type);
      }
      case Op::Abs: {
        const Type signed_lanes = signed_type(size_of(type));
        const std::string number = text_.use(get(value[0], signed_lanes));
        return text_.convert(text_.define(signed_lanes, fmt::format("max({0}, -{0})", number)),
                             type);
      }
      case Op::Negate:
        return text_.define(type, "-" + text_.use(get(value[0], type)));
      case Op::Select: {
        const std::array in{mask(value[0], size_of(type)), get(value[1], type),
                            get(value[2], type)};
        return text_.define(type, fmt::format("{} ? {} : {}", text_.use(in[0]), text_.use(in[1]),
                                              text_.use(in[2])));
      }
      case Op::Math:
      case Op::Min:
      case Op::Max:
        return function(value, type);
      default:
        return operation(value, type);
    }
  }

  Lanes function(Expr value, Type type) {
    for (const Expr operand : value->operands) get(operand, type);
    std::vector<std::string> names;
    for (const Expr operand : value->operands) names.push_back(text_.use(get(operand, type)));
    const bool math = value->op == Op::Math;
    const std::string name = math ? value->name : value->op == Op::Min ? "min" : "max";
    return text_.define(type, fmt::format("{}({})", name, fmt::join(names, ", ")), 1,
                        math && name != "fabs" ? text_.target.divide_cycles : 1);
  }

  Lanes operation(Expr value, Type type) {
    if (is_comparison(value->op)) {
      return infix(type, text_.convert(mask(value, size_of(type)), type), "&",
                   get(integer(1), type));
    }
    const bool divides = value->op == Op::Divide || value->op == Op::Remainder;
    const bool by_constant = !is_float(type) && is_constant(value[1]);
    const Lanes left = get(value[0], type);
    return infix(type, left, symbol_of(value->op), get(value[1], type),
                 divides && by_constant ? 3 : 1,
                 divides && !by_constant ? text_.target.divide_cycles : 1);
  }

  // Computes the values, by column, of one row of an iteration's cell in an output.
  std::function<void()> prepare_store(int64_t number, int64_t row,
                                      const std::map<int64_t, Expr>& values) {
    const Window& window = interior_.outputs.at(number);
    const Type type = window.matrix->type;
    const auto is_packed = [&](const auto& one) { return size_of(type) <= 2 && packs(one.second); };
    const bool whole_vectors =
        shape_.lanes > 1 && (text_.target.word_bytes > 4 || std::ranges::all_of(values, is_packed));
    std::vector<Lanes> columns;
    for (auto [column, value] : values) {
      // A store of one element narrows it at no cost.
      if (!whole_vectors && value->op == Op::Cast && !is_float(type) && !is_float(value[0]->type)) {
        value = value[0];
      }
      const Lanes lanes = get(value, whole_vectors ? type : promoted(value->type));
      columns.push_back(types_.is_invariant(value) ? text_.define(lanes.type, lanes.name, 0)
                                                   : lanes);
    }
    row -= window.offsets[0].least;
    return [=, this] {
      whole_vectors ? windows_.write_vectors(number, row, columns)
                    : windows_.write_elements(number, row, columns);
    };
  }

  const Interior& interior_;
  BlockShape shape_;
  VectorText text_;
  WindowAccess windows_;
  LaneTypes types_;
  std::map<std::pair<Expr, Type>, Lanes> values_;
  std::map<std::pair<Expr, Type>, Lanes> masks_;
};

}  // namespace

std::string reduction_text(const Reduction& reduction, const std::string& a, const std::string& b) {
  if (reduction.op == Op::Add) return a + " + " + b;
  return fmt::format("{}{}({}, {})", is_float(reduction.type) ? "f" : "",
                     reduction.op == Op::Min ? "min" : "max", a, b);
}

BlockCode write_block(const Loop& loop, const Interior& interior,
                      const std::optional<Tables>& tables, BlockShape shape, const Target& target) {
  BlockCode computed = BlockWriter(interior, shape, target).write(loop);
  if (!tables) return computed;
  Interior looked_up = interior;
  for (auto& [tap, value] : looked_up.stores) value = tables->with_lookups(value);
  if (interior.reduced) looked_up.reduced = tables->with_lookups(interior.reduced);
  BlockWriter writer(looked_up, shape, target);
  writer.check_keys(tables->key, computed);
  BlockCode code = writer.write(loop);
  // Either may be the one that runs.
  code.operations = std::max(code.operations, computed.operations);
  return code;
}

}  // namespace paag::parac
