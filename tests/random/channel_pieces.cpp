// Pieces that send words between neighbours, across the borders of partitions too.
#include "tests/random/generator.h"

namespace paag {

void Generator::send(Direction to) {
  Operands o = operands();
  o.d = name_of(to);
  if (mix_.remote > 0 && dice_.one_in(8)) return remote(o, Unit::Load);
  if (mix_.dma > 0 && dice_.one_in(8)) return transfer(o.d);
  if (mix_.messages > 0 && dice_.one_in(16)) return put("msg.poll {}", o.d);
  const int kind = dice_.between(0, 7);
  kind == 0 ? access(o, Unit::Load) : kind == 1 ? atomic(o) : compute(o);
}

void Generator::receive(Direction from) {
  Operands o = operands();
  const int kind = dice_.between(0, 7);
  (kind == 0 ? o.c : o.a) = name_of(from);
  if (kind == 0 && mix_.remote > 0 && dice_.one_in(2)) return remote(o, Unit::Store);
  if (kind == 0) return access(o, Unit::Store);
  if (kind == 1) o.b = o.a;
  if (kind != 2) return compute(o, 1);
  const std::string skip = label();
  branch(o, skip);
  compute(operands());
  mark(skip);
}

void Generator::if_nonzero(const std::string& value, const Part& part, const Part& otherwise) {
  const std::string zero = label();
  const std::string join = label();
  put("beqz {}, {}", value, zero);
  part();
  put("jump {}", join);
  mark(zero);
  otherwise();
  mark(join);
}

void Generator::if_neighbour(Direction direction, const Part& part, const Part& otherwise) {
  if_nonzero(fmt::format("r{}", 23 + direction), part, otherwise);
}

void Generator::in_first_thread(const Part& part) {
  if (mix_.threads == 1) return part();
  if_nonzero("r16", [] {}, part);
}

// The meetings keep a thread from taking a word that is meant for another piece.
void Generator::in_some_threads(const Part& part) {
  if (mix_.threads == 1 || dice_.one_in(2)) return in_first_thread(part);
  meet_own_threads();
  if_nonzero("r35", part);
  meet_own_threads();
}

// Words flow one way, so no depth of channel can deadlock these.
void Generator::exchange() {
  const auto to = static_cast<Direction>(dice_.between(kNorth, kWest));
  const Direction from = opposite(to);
  const int words = dice_.any_of({1, 1, 2, 3, 10});
  const auto sends = [&](Direction way) {
    if_neighbour(way, [&] {
      for (int i = 0; i < words; ++i) send(way);
    });
  };
  const auto receives = [&](Direction way) {
    for (int i = 0; i < words; ++i) receive(way);
  };
  const auto stage = [&](std::string_view d, Direction a, std::string_view b, int sources) {
    for (int i = 0; i < words; ++i) {
      Operands o = operands();
      compute({d.empty() ? o.d : std::string(d), std::string(name_of(a)),
               b.empty() ? o.b : std::string(b), o.c},
              sources);
    }
  };
  const int kind = dice_.between(0, 2);
  if (kind == 0) {  // all send, then all receive
    sends(to);
    body(1);
    if_neighbour(from, [&] { receives(from); });
  } else if (kind == 1) {  // a pipeline, whose inner stages read and write in one instruction
    const auto inner = [&] { stage(name_of(to), from, "", 1); };
    if_neighbour(
        from, [&] { if_neighbour(to, inner, [&] { receives(from); }); }, [&] { sends(to); });
  } else {  // a wavefront, which reads two channels in one instruction
    const auto across = static_cast<Direction>((to + 1) % 4);
    const Direction side = opposite(across);
    const auto one_word_each = [&] {
      compute({operands().d, std::string(name_of(from)), std::string(name_of(side)), source()}, 2);
    };
    if_neighbour(
        from, [&] { if_neighbour(side, one_word_each, [&] { receive(from); }); },
        [&] { if_neighbour(side, [&] { receive(side); }); });
    if_neighbour(to, [&] { send(to); });
    if_neighbour(across, [&] { send(across); });
  }
}

// No PE's first thread goes on before all have come, whatever their partitions.
void Generator::rendezvous() {
  if (mix_.partitions == 1) return put("{}", dice_.any_of({"barrier", "reduce.or zero"}));
  in_first_thread([&] {
    for (const Direction to : {kEast, kSouth, kWest, kNorth}) {
      if_neighbour(opposite(to), [&] { put("mov zero, {}", name_of(opposite(to))); });
      if_neighbour(to, [&] { put("mov {}, zero", name_of(to)); });
    }
  });
}

}  // namespace paag
