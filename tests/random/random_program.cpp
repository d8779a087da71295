#include "tests/random/random_program.h"

#include <fmt/format.h>

#include "kernels/abi/machine.h"
#include "tests/random/generator.h"

namespace paag {
namespace {

constexpr std::string_view kHead = R"(.globl _start
_start:
  rds r1, entry
  bnez r1, worker
{launches}  li r1, {write}
  la r2, results
  rds r3, rows
  rds r4, cols
  mul r3, r3, r4
  muli r3, r3, 64 * {threads}
  host zero, r1, r2, r3
  end
worker:
  rds r27, id
  rds r16, thread
  rds r15, argument
  andi r34, r15, 4095
  rds r13, place
  sub r13, r13, r34
  shri r23, r13, 6
  andi r26, r13, 63
  shri r36, r15, 18
  andi r36, r36, 63
  sub r25, r36, r23
  addi r36, r36, 1
  shri r37, r15, 12
  andi r37, r37, 63
  sub r24, r37, r26
  addi r37, r37, 1
  shri r35, r15, {crew_shift}
  slt r35, r16, r35
  shri r17, r15, {may_switch_shift}
  rds r13, threads
  seqi r13, r13, 1
  and r17, r17, r13
{scratchpad}  li r19, 0
  la r21, shared
  la r22, atomics
  addi sp, sp, -2048
  mov r20, sp
  li r28, {rounds}
{seeds}round:
)";

constexpr std::string_view kTail = R"(  addi r28, r28, -1
  bnez r28, round
  la r13, results
  rds r14, worker
  shli r14, r14, 6
  add r13, r13, r14
{saves}  end
.section .rodata
name_a: .asciz "a"
name_b: .asciz "b"
.bss
.balign 256
shared: .zero 2048
atomics: .zero 256
lock: .zero 256
flags: .zero 1024
results: .zero {results_bytes}
)";

}  // namespace

RandomProgram Generator::generate() {
  std::string saves;
  for (int r = 1; r <= kDataRegisters; ++r) {
    put("li r{}, {}", r, constant());
    if (!dice_.one_in(3)) put("li r13, {0}\n  mad r{1}, r27, r13, r{1}", constant(), r);
    if (mix_.partitions > 1 && dice_.one_in(2))
      put("rds r14, worker\n  mad r{0}, r14, r13, r{0}", r);
    saves += fmt::format("  st.w r{}, [r13, {}]\n", r, 4 * r);
  }
  // `end` has to wait for this.
  if (mix_.dma > 0)
    saves +=
        "  addi r13, r13, 52\n  li r14, 4\n  li r15, 3\n  dma.shape r15, r14, r14\n  dma.put zero, "
        "r18, r13, r14\n";
  const std::string seeds = take();

  put("li r18, {}", PAAG_SCRATCHPAD_BASE + 256);
  if ((mix_.scratchpad || mix_.dma > 0) && dice_.one_in(2)) {
    put("rds r13, scratchpad\n  add r18, r18, r13\n  addi r18, r18, -1024");
  }
  const std::string scratchpad = take();

  launches();
  RandomProgram program;
  program.head =
      fmt::format(kHead, fmt::arg("launches", take()), fmt::arg("write", int{PAAG_HOST_WRITE_OUT}),
                  fmt::arg("threads", mix_.threads), fmt::arg("crew_shift", kCrewShift),
                  fmt::arg("may_switch_shift", kMaySwitchShift), fmt::arg("scratchpad", scratchpad),
                  fmt::arg("rounds", mix_.rounds), fmt::arg("seeds", seeds));
  for (int i = 0; i < mix_.pieces; ++i) {
    piece(0);
    program.pieces.push_back(take());
  }
  const uint32_t workers = std::max(machine_.pe_count() * mix_.threads, 256U);
  program.tail =
      fmt::format(kTail, fmt::arg("saves", saves), fmt::arg("results_bytes", 64 * workers));
  return program;
}

// Only the outermost pieces are run by all workers alike, so only they may synchronise.
void Generator::piece(int depth) {
  const int outermost = depth == 0 ? 1 : 0;
  const int nests = depth < kDeepest ? 1 : 0;
  const std::initializer_list<std::pair<int, Part>> kinds{
      {mix_.compute + 1, [&] { several([&] { dice_.one_in(8) ? stir() : compute(operands()); }); }},
      {mix_.memory,
       [&] {
         several([&] {
           const Unit unit = dice_.any_of({Unit::Load, Unit::Store});
           access(operands(), unit);
         });
       }},
      {mix_.divergence * nests, [&] { diverge(depth); }},
      {mix_.calls * nests, [&] { call(depth); }},
      {mix_.atomics, [&] { atomic(operands()); }},
      {mix_.system * nests, [&] { system(depth); }},
      {mix_.channels * outermost, [&] { in_some_threads([&] { exchange(); }); }},
      {mix_.barriers * outermost, [&] { put("barrier"); }},
      {mix_.locks * outermost, [&] { lock(); }},
      {mix_.mishaps, [&] { mishap(); }},
      {mix_.meetings * outermost, [&] { several([&] { meeting(); }); }},
      {mix_.switches * outermost, [&] { switch_mode(); }},
      {mix_.messages * outermost, [&] { messages(); }},
      {mix_.remote,
       [&] {
         several([&] {
           const Unit unit = dice_.any_of({Unit::Load, Unit::Store});
           remote(operands(), unit);
         });
       }},
      {mix_.dma, [&] { dma(depth); }},
  };
  int total = 0;
  for (const auto& kind : kinds) total += kind.first;
  int roll = dice_.between(0, total - 1);
  for (const auto& [weight, emit] : kinds) {
    roll -= weight;
    if (roll < 0) return emit();
  }
}

std::string RandomProgram::text() const {
  return fmt::format("{}{}{}", head, fmt::join(pieces, ""), tail);
}

RandomProgram random_program(uint64_t seed, const Mix& mix, const Settings& machine) {
  return Generator(seed, mix, machine).generate();
}

Mix with_random_features(uint64_t seed, Mix mix) {
  Dice dice(~seed);
  for (int* weight : {&mix.meetings, &mix.switches, &mix.messages, &mix.dma}) {
    *weight = dice.any_of({0, 2, 3, 10});
  }
  mix.remote = dice.any_of({0, 0, 2, 6});
  mix.scratchpad = !dice.one_in(4);
  mix.threads = dice.any_of({1, 2, 3, 8});
  mix.partitions = dice.any_of({1, 2, 4});
  return mix;
}

}  // namespace paag
