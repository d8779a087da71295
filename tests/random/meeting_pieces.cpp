// Pieces in which workers wait for each other: meetings, switches of mode, locks and flags.
#include "tests/random/generator.h"

namespace paag {

void Generator::meet_own_threads() {
  put("{}", mix_.meetings == 0 ? "barrier"
                               : dice_.any_of({"barrier.row", "barrier.col", "reduce.add.row r27",
                                               "reduce.xor.col r27"}));
}

// Workers need not meet at the same instruction, or at the same depth of calls.
void Generator::arrive(const Part& meeting) {
  const int way = dice_.between(0, 5);
  if (way > 1) return meeting();
  put("andi r13, {}, 1", source());
  if_nonzero("r13", meeting, [&] {
    if (way == 0) {
      body(1);
      return meeting();
    }
    const std::string function = label();
    const std::string after = label();
    put("call {}\n  jump {}", function, after);
    mark(function);
    meeting();
    put("ret");
    mark(after);
  });
}

void Generator::meeting() {
  const std::string_view scope = dice_.any_of({"", ".row", ".col"});
  const bool is_barrier = dice_.one_in(3);
  const std::string reduction =
      fmt::format("reduce.{}{}",
                  dice_.any_of({"add", "and", "or", "xor", "min", "max", "minu", "maxu"}), scope);
  const auto reduce = [&](std::string_view value) {
    put("{} {}\n  rds {}, result", reduction, value, operands().d);
  };
  const Part meet = [&] { is_barrier ? put("barrier{}", scope) : reduce(source()); };

  if (!is_barrier && mix_.channels > 0 && dice_.one_in(6)) {  // of a neighbour's word
    const auto to = static_cast<Direction>(dice_.between(kNorth, kWest));
    in_first_thread([&] { if_neighbour(to, [&] { send(to); }); });
    put("sel r13, r16, zero, r{}", 23 + opposite(to));
    return if_nonzero("r13", [&] { reduce(name_of(opposite(to))); }, meet);
  }
  if (scope.empty() || !dice_.one_in(3)) return arrive(meet);
  // Every other row or column stays away.
  put("rds r13, {}\n  add r13, r13, r28\n  andi r13, r13, 1", scope.substr(1));
  if_nonzero("r13", [&] { arrive(meet); });
}

void Generator::switch_mode() {
  if (dice_.one_in(2)) return arrive([&] { put("switch.mimd"); });
  if_nonzero("r17", [&] { arrive([&] { put("switch.simd"); }); });
}

void Generator::lock() {
  const std::string spin = label();
  if (dice_.one_in(2)) {
    put("la r15, lock\n  li r13, 1");
    mark(spin);
    put("amo.swap.w r14, [r15], r13\n  bnez r14, {}\n  acquire", spin);
    access(operands(), Unit::Load);
    access(operands(), Unit::Store);
    return put("release\n  amo.swap.w zero, [r15], zero");
  }
  // All poll until the last worker has passed here in this round.
  const int flag = 4 * (flags_++ % 256);
  put("la r15, flags + {0}\n  rds r13, count\n  addi r13, r13, -1\n  bne r13, r27, {1}", flag,
      spin);
  put("li r13, 1\n  amo.add.w zero, [r15], r13");
  mark(spin);
  put("amo.load.w r14, [r15]\n  rsubi r13, r28, {}\n  blt r14, r13, {}", mix_.rounds + 1, spin);
}

}  // namespace paag
