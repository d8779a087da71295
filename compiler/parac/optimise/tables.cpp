#include "compiler/parac/optimise/tables.h"

#include <algorithm>
#include <bit>

namespace paag::parac {
namespace {

constexpr int kLeastSavedCycles = 12;
constexpr int kLookupCycles = 2;
constexpr int64_t kSmallestTable = 256;

int cycles_of(Expr node, const Target& target) {
  const bool divides = (node->op == Op::Divide || node->op == Op::Remainder) &&
                       (is_float(node->type) || !is_constant(node[1]));
  if (divides || (node->op == Op::Math && node->name != "fabs")) return target.divide_cycles;
  return is_float(node->type) ? 1 : 0;  // integers may be packed
}

}  // namespace

int64_t Tables::bytes() const {
  int64_t row = 0;
  for (const Expr entry : entries) row += size_of(entry->type);
  return row * size;
}

Expr Tables::with_lookups(Expr value) const {
  std::map<Expr, Expr> done;
  for (size_t table = 0; table < entries.size(); ++table) {
    done[entries[table]] = make({.op = Op::Lookup,
                                 .type = entries[table]->type,
                                 .operands = {key},
                                 .integer = static_cast<int64_t>(table)});
  }
  std::set<Expr> nodes;
  collect(value, nodes);
  for (const Expr node : nodes) {
    std::vector<Expr> operands = node->operands;
    for (Expr& operand : operands) operand = done.at(operand);
    done.emplace(node, with_operands(node, std::move(operands)));
  }
  return done.at(value);
}

std::optional<Tables> find_tables(const Interior& interior, const Target& target) {
  std::set<Expr> results;
  for (const auto& [tap, value] : interior.stores) results.insert(value);
  if (interior.reduced) results.insert(interior.reduced);
  std::set<Expr> nodes;
  for (const Expr result : results) collect(result, nodes);

  // For each node that varies: the one tap that it varies with, or none. Operands come first.
  std::map<Expr, Expr> keys;
  std::map<Expr, int> saved;
  for (const Expr node : nodes) {
    if (node->op == Op::Tap || node->op == Op::Counter) {
      keys[node] = node->op == Op::Tap && size_of(node->type) <= 2 ? node : Expr();
    }
    for (const Expr operand : node->operands) {
      if (!keys.contains(operand)) continue;
      const auto [own, is_first] = keys.emplace(node, keys[operand]);
      if (own->second != keys[operand]) own->second = {};
    }
    if (keys.contains(node) && keys[node]) saved[keys[node]] += cycles_of(node, target);
  }
  if (saved.empty()) return std::nullopt;
  const auto [key, cycles] =
      *std::ranges::max_element(saved, {}, [](auto one) { return one.second; });

  std::set<Expr> used_outside = results;
  for (const Expr node : nodes) {
    if (keys[node] != key) used_outside.insert(node->operands.begin(), node->operands.end());
  }
  Tables tables{key, {}, 1};
  for (const Expr node : used_outside) {
    const bool is_free = node == key || (node->op == Op::Cast && node[0] == key);
    if (keys[node] == key && !is_free) tables.entries.push_back(node);
  }
  if (cycles < kLeastSavedCycles + kLookupCycles * std::ssize(tables.entries)) return std::nullopt;
  const int64_t room = target.local_bytes * 9 / 16 / std::max<int64_t>(tables.bytes(), 1);
  if (room < kSmallestTable || tables.entries.empty()) return std::nullopt;
  tables.size = std::min(static_cast<int64_t>(std::bit_floor<uint64_t>(room)), key->range.most + 1);
  return tables;
}

}  // namespace paag::parac
