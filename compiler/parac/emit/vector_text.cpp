#include "compiler/parac/emit/vector_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/parac/ir/c_text.h"
#include "compiler/parac/ir/program.h"

namespace paag::parac {

std::string vector_name(Type type, int lanes) {
  return lanes == 1 ? device_name(type) : fmt::format("{}{}", device_name(type), lanes);
}

std::string lane_of(const std::string& vector, int64_t lane, int lanes) {
  return lanes == 1 ? vector : fmt::format("{}.s{:x}", vector, lane);
}

std::string scalar_name(Expr value) {
  return value->operands.empty() ? device_text(value) : fmt::format("s{}", value->age);
}

std::string scalar_definition(Expr value) {
  const std::string text = device_text(value, [&](Expr part) -> std::string {
    if (part != value) return part->operands.empty() ? "" : scalar_name(part);
    if (part->op != Op::Load) return "";
    return fmt::format("{}[{} * ({}) + {}]", part->matrix->name, scalar_name(part[0]),
                       device_text(part->matrix->extents[1]), scalar_name(part[1]));
  });
  return fmt::format("const {} {} = {};", device_name(value->type), scalar_name(value), text);
}

int VectorText::words(Type type) const {
  return std::max(lanes * size_of(type) / target.word_bytes, 1);
}

std::string VectorText::literal(Type type, const std::vector<std::string>& parts) const {
  return fmt::format("({})({})", name_of(type), fmt::join(parts, ", "));
}

void VectorText::count(int operations, int cycles_each) {
  code_.operations += operations;
  code_.cycles += operations * cycles_each;
}

Lanes VectorText::define(Type type, const std::string& text, int operations, int cycles_each) {
  const auto [known, is_new] = defined_.emplace(name_of(type) + text, Lanes{"", type});
  if (is_new) {
    known->second.name = fmt::format("v{}", defined_.size());
    lives_[known->second.name] = {code_.lines.size(), code_.lines.size(), words(type)};
    add_line(fmt::format("const {} {} = {};", name_of(type), known->second.name, text));
    count(operations * words(type), cycles_each);
  }
  return {known->second.name, type};
}

Lanes VectorText::convert(const Lanes& value, Type type) {
  if (name_of(value.type) == name_of(type)) return {value.name, type};
  if (lanes == 1) return define(type, literal(type, {use(value)}));
  const bool same_bits =
      size_of(value.type) == size_of(type) && !is_float(type) && !is_float(value.type);
  return define(type,
                fmt::format("{}_{}({})", same_bits ? "as" : "convert", name_of(type), use(value)),
                same_bits ? 0 : 1);
}

std::string VectorText::use(const Lanes& value) {
  if (const auto life = lives_.find(value.name); life != lives_.end()) {
    life->second.last_line = code_.lines.size();
  }
  return value.name;
}

std::string VectorText::invariant(Expr value) {
  collect(value, invariants_);
  return scalar_name(value);
}

BlockCode VectorText::finish() {
  for (const Expr value : invariants_) {
    if (!value->operands.empty()) code_.before_loop.push_back(scalar_definition(value));
  }
  std::vector<int> change(code_.lines.size() + 1);
  for (const auto& [name, life] : lives_) {
    change[life.first_line] += life.words;
    change[life.last_line] -= life.words;
  }
  int live = 0;
  for (const int step : change) code_.registers = std::max(code_.registers, live += step);
  return std::move(code_);
}

}  // namespace paag::parac
