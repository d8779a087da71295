#include "tests/random/contention_program.h"

#include <fmt/core.h>

#include <algorithm>

#include "kernels/abi/machine.h"
#include "tests/random/dice.h"

namespace paag {
namespace {

constexpr int kPieces = 40;
constexpr uint32_t kMostThreads = 3;

// r2 points to the lines, r3 is the thread, r4 changes with every use, r9 counts the rounds.
constexpr std::string_view kHead = R"(.globl _start
_start:
  rds r1, entry
  bnez r1, worker
  li r3, {}
  launch zero, r3, zero, r3
  end
worker:
  la r2, lines
  rds r3, thread
  rds r4, worker
  shli r4, r4, 16
  li r9, 6
round:
)";
constexpr std::string_view kTail = R"(  addi r9, r9, -1
  bnez r9, round
  end
.bss
.balign 1024
lines: .zero 6144
)";

std::string action(Dice& dice) {
  const int offset = 1024 * dice.any_of({0, 0, 0, 0, 1, 1, 2, 3, 4}) + 4 * dice.between(0, 1);
  const std::string load = fmt::format("  ld.w r5, [r2, {}]\n", offset);
  const std::string store = fmt::format("  addi r4, r4, 1\n  st.w r4, [r2, {}]\n", offset);
  const std::string atomic = fmt::format("  addi r6, r2, {}\n  amo.add.w r5, [r6], r9\n", offset);
  const std::string turn = "  msg.poll zero\n";

  // The last leaves a result on its way while another thread reads its own register of that number.
  return dice.any_of<std::string>({load, load, "  acquire\n" + load, store, atomic + load,
                                   store + "  release\n" + turn + load, "  acquire\n", turn,
                                   "  itof r7, r4\n" + turn + "  add r5, r7, r4\n"});
}

}  // namespace

RandomProgram contention_program(uint64_t seed, const Settings& machine) {
  Dice dice(seed);
  const uint32_t threads = std::min(kMostThreads, machine.usable_threads());
  const uint32_t options = PAAG_LAUNCH_MIMD + (threads << PAAG_LAUNCH_THREADS_SHIFT);
  RandomProgram program{fmt::format(kHead, options), {}, std::string(kTail)};
  for (int i = 0; i < kPieces; ++i) {
    const int left_out = dice.between(0, 2);
    program.pieces.push_back(
        fmt::format("  beqi r3, {0}, .L{1}\n{2}.L{1}:\n", left_out, i, action(dice)));
  }
  return program;
}

}  // namespace paag
