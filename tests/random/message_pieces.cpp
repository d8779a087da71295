// Pieces that send messages. A word for a full mailbox holds up those behind it, so each piece
// starts when every PE has come, and a PE that others may flood keeps receiving.
#include "tests/random/generator.h"

namespace paag {

void Generator::take_message() {
  put("msg.recv {}", operands().d);
  if (dice_.one_in(3)) put("rds {}, sender", operands().d);
}

// One PE of the field, the same for all: r43 is its place, and r44 is 0 in it alone.
void Generator::choose_root() {
  put("li r13, {}\n  mul r13, r13, r28\n  mulhu r43, r13, r36", dice_.between(1, INT32_MAX));
  put("roli r13, r13, 9\n  mulhu r13, r13, r37\n  shli r43, r43, 6\n  add r43, r43, r13");
  put("add r43, r43, r34\n  rds r44, place\n  sub r44, r44, r43");
}

// Each PE sends to one other, cyclically, no more than a mailbox holds. The last word may go
// straight on to a neighbour.
void Generator::shift() {
  const int words = dice_.between(1, std::min<int>(machine_.pe_mailbox_slots, 4));
  put("addi r43, r23, {}\n  remu r43, r43, r36\n  shli r43, r43, 6", dice_.between(0, 3));
  put("addi r13, r26, {}\n  remu r13, r13, r37", dice_.between(0, 5));
  put("add r43, r43, r13\n  add r43, r43, r34");
  for (int i = 0; i < words; ++i) put("msg.send r43, {}", source());
  body(1);
  for (int i = 1; i < words; ++i) take_message();
  if (mix_.channels == 0 || dice_.one_in(2)) return take_message();
  const auto to = static_cast<Direction>(dice_.between(kNorth, kWest));
  if_neighbour(to, [&] { put("msg.recv {}", name_of(to)); }, [&] { take_message(); });
  if_neighbour(opposite(to), [&] { receive(opposite(to)); });
}

// One PE sends to the rectangle between two corners, of which it may be part.
void Generator::multicast() {
  const int words = dice_.any_of({1, 2, 7});
  choose_root();
  // r43 becomes the rectangle, and r45 is 1 in it.
  put("mov r43, r34\n  li r45, 1");
  for (const auto& [size, position, shift] : {std::tuple{36, 23, 6}, {37, 26, 0}}) {
    put("li r13, {}\n  mulhu r13, r13, r{}", dice_.one_in(2) ? 0 : dice_.between(0, INT32_MAX),
        size);
    put("li r14, {}\n  mulhu r14, r14, r{}", dice_.one_in(2) ? -1 : dice_.between(INT32_MIN, -1),
        size);
    put("sub r14, r14, r13\n  sub r15, r{}, r13\n  sgeu r15, r14, r15\n  and r45, r45, r15",
        position);
    put("shli r14, r14, 12\n  add r13, r13, r14\n  shli r13, r13, {}\n  add r43, r43, r13", shift);
  }
  for (int i = 0; i < words; ++i) {
    if_nonzero("r44", [] {}, [&] { put("msg.send r43, {}", source()); });
    if_nonzero("r45", [&] { take_message(); });
    if (dice_.one_in(3)) body(2);
  }
}

// All send to one PE. Some of the words come straight from a neighbour.
void Generator::gather(bool with_channels) {
  const int words = dice_.any_of({1, 1, 3});
  const auto to = static_cast<Direction>(dice_.between(kNorth, kWest));
  const Direction from = opposite(to);
  const Part plain = [&] { put("msg.send r43, {}", source()); };
  choose_root();
  if (with_channels) if_neighbour(to, [&] { send(to); });
  const Part sender = [&] {
    for (int i = with_channels ? 1 : 0; i < words; ++i) plain();
    if (with_channels) if_neighbour(from, [&] { put("msg.send r43, {}", name_of(from)); }, plain);
  };
  const Part root = [&] {
    if (with_channels) if_neighbour(from, [&] { receive(from); });
    put("mul r45, r36, r37\n  addi r45, r45, -1\n  muli r45, r45, {}", words);
    if_nonzero("r45", [&] {
      const std::string again = label();
      mark(again);
      take_message();
      put("roli r12, r12, 5\n  add r12, r12, r{}\n  addi r45, r45, -1\n  bnez r45, {}",
          last_result_, again);
    });
  };
  if_nonzero("r44", sender, root);
}

// All send to their whole row, column or field at once, and poll.
void Generator::storm() {
  const int words = dice_.any_of({1, 2});
  const int reach = dice_.any_of({1, 1, 2, 2, 3});  // bit 0: along the row; bit 1: the column
  put("mov r43, r34\n  li r44, {0}\n  li r45, {0}", words);
  for (const auto& [bit, size, position, shift] : {std::tuple{1, 37, 26, 0}, {2, 36, 23, 6}}) {
    if ((reach & bit) != 0) {
      put("mul r45, r45, r{0}\n  addi r13, r{0}, -1\n  shli r13, r13, {1}", size, shift + 12);
    } else {
      put("shli r13, r{}, {}", position, shift);
    }
    put("add r43, r43, r13");
  }
  const std::string again = label();
  mark(again);
  put("msg.poll r15\n  andi r13, r15, 1");
  if_nonzero("r13", [&] {
    take_message();
    put("roli r12, r12, 5\n  add r12, r12, r{}\n  addi r45, r45, -1", last_result_);
  });
  put("shri r13, r15, 1\n  minu r13, r13, r44");
  if_nonzero("r13", [&] { put("msg.send r43, {}\n  addi r44, r44, -1", source()); });
  put("or r13, r44, r45\n  bnez r13, {}", again);
}

void Generator::messages() {
  rendezvous();
  switch (dice_.between(0, 3)) {
    case 0:
      return in_first_thread([&] { shift(); });
    case 1:
      return in_some_threads([&] { multicast(); });
    case 2:
      if (mix_.channels > 0 && dice_.one_in(3)) return in_first_thread([&] { gather(true); });
      return in_some_threads([&] { gather(false); });
    default:
      return in_first_thread([&] { storm(); });
  }
}

}  // namespace paag
