// Seeded random loops that stride through memory run as streaks, and the engines still agree.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "kernels/abi/machine.h"
#include "tests/random/dice.h"
#include "tests/random/random_program.h"
#include "tests/sim/harness.h"

namespace paag {
namespace {

// r1-r6 hold data, r10-r13 pointers, r14 counts up and r15 down, and r20 is the middle of 8 KiB
// that overlap the neighbours'. r21 points into the scratchpad, and r23 is a neighbour.
class Loops {
 public:
  Loops(uint64_t seed, bool is_remote) : dice_(seed), is_remote_(is_remote) {}

  std::string worker() {
    put("rds r1, id; la r20, space; muli r2, r1, {}; add r20, r20, r2", dice_.any_of({0, 36, 512}));
    put("rds r23, place; xori r23, r23, 1");
    put("muli r2, r1, 1234; addi r3, r2, 77; la r21, pad; movi r22, 12; 9:");
    for (int count = dice_.between(1, 3); count > 0; --count) loop();
    // These jumps take a few lines from an instruction cache of 1 KiB.
    for (int i = 0; i < 8; ++i) put("jump 8f; .zero {}; 8:", 4 * dice_.between(20, 60));
    put("addi r22, r22, -1; bnez r22, 9b");
    for (int number = 1; number <= 6; ++number) put("st.w r{0}, [r20, 4 * {0}]", number);
    return text_;
  }

 private:
  template <class... Args>
  void put(fmt::format_string<Args...> format, Args&&... args) {
    text_ += fmt::format(format, std::forward<Args>(args)...) + '\n';
  }
  int data() { return dice_.between(1, 6); }

  void compute() {
    const char* op = dice_.any_of({"add", "sub", "xor", "mul", "fadd", "min", "divu"});
    const int d = data();
    const int a = data();
    put("{} r{}, r{}, r{}", op, d, a, dice_.any_of({1, 2, 3, 10, 14}));
  }

  void access(int pointer, int bytes) {
    const bool is_store = dice_.one_in(3);
    const char* op = is_store ? "st" : "ld";
    std::string size = bytes == 1 ? "b" : bytes == 2 ? "h" : "w";
    if (!is_store && bytes < 4 && dice_.one_in(2)) size += 'u';
    const int value = data();
    const int scale = std::countr_zero<unsigned>(bytes);
    switch (dice_.between(0, 9)) {
      case 0:
        if (!has_look_ups_) return;
        return put("andi r7, r{}, 255; {}x.{} r{}, [r20, r7, {}]", data(), op, size, value, scale);
      case 1:
        return put("{}x.{} r{}, [r20, r14, {}]", op, size, value, scale);
      case 2:
        return put("shli r7, r15, {}; sub r7, r20, r7; {}.{} r{}, [r7]", scale, op, size, value);
      default:
        return put("{}.{} r{}, [r{}, {}]", op, size, value, pointer, bytes * dice_.between(-1, 2));
    }
  }

  void loop() {
    has_look_ups_ = dice_.one_in(3);
    const int pointers = dice_.between(1, 4);
    std::array<int, 4> bytes{};
    for (int i = 0; i < pointers; ++i) {
      bytes[i] = dice_.any_of({1, 2, 4});
      const int base = dice_.any_of({20, 20, 20, 21});
      const int set_mate = base == 20 ? 512 * dice_.between(-2, 2) : 0;
      put("addi r{}, r{}, {}", 10 + i, base, set_mate + bytes[i] * dice_.between(-20, 20));
    }
    if (is_remote_) put("addi r7, r21, {}; remote.st [r7], r23, r1", 4 * dice_.between(-8, 8));
    // Some lanes may leave early, sit the loop out, or wait in its middle.
    put("rds r7, id; andi r7, r7, {}; movi r14, 0", dice_.any_of({0, 0, 1, 7}));
    put("addi r15, r7, {}", dice_.between(8, 40));
    const bool has_door = dice_.one_in(4);
    if (has_door || dice_.one_in(4)) put("beqi r7, 1, {}f", has_door ? 4 : 2);
    put("1:");
    for (int i = 0; i < pointers; ++i) {
      for (int count = dice_.between(0, 3); count > 0; --count) access(10 + i, bytes[i]);
      put("addi r{0}, r{0}, {1}", 10 + i, bytes[i] * dice_.any_of({1, 1, 1, -1, -1, 0, 2, 3}));
      for (int count = dice_.one_in(16) ? 70 : dice_.between(0, 3); count > 0; --count) compute();
      if (dice_.one_in(3)) access(10 + i, bytes[i]);
      if (dice_.one_in(8)) put("andi r7, r{}, 63; beqi r7, 5, 2f", data());
      if (dice_.one_in(4))
        put("andi r7, r15, 15; beqi r7, 3, {}", dice_.any_of({"3f; addi r1, r1, 9; 3:", "2f"}));
    }
    if (has_door) put("4:");
    put("addi r14, r14, 1; addi r15, r15, -1");
    put("{}; 2:", dice_.one_in(6) ? "beqz r15, 2f; jump 1b" : "bnez r15, 1b");
  }

  Dice dice_;
  bool is_remote_;
  std::string text_;
  bool has_look_ups_ = false;
};

class Streaks : public testing::TestWithParam<Mode> {};

TEST_P(Streaks, ChangeNothing) {
  const auto [first, count] = seeds_or(30);
  int with_streaks = 0;
  for (int seed = first; seed < first + count && !HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Settings settings = seed % 2 == 0 ? Settings{} : random_settings(seed);
    settings.cluster_epoch = seed % 3 == 0 ? 300 : 5000;
    settings.pe_scratchpad_kib = 2;
    settings.simd_slice = seed % 3 == 1 ? 4096 : 60;
    if (seed % 2 == 0) {
      settings.array_rows = settings.pe_icache_kib = settings.pe_icache_ways = 1;
      settings.pe_dcache_kib = 1;
      settings.pe_dcache_ways = 2;
    }
    RunOptions options = in_mode(GetParam());
    options.threads = seed % 5 == 0 ? 2 : 1;
    const Program program =
        build(fmt::format("la r1, worker; launch zero, r1, zero, zero\n.set pad, {}\n"
                          ".bss; .balign 64; .zero 4096; space: .zero 24576; .text",
                          PAAG_SCRATCHPAD_BASE + 1024),
              Loops(seed, seed % 4 == 2).worker());
    const Outcome outcome = run_all_ways(program, settings, options);
    EXPECT_EQ(outcome.result.stop.cause, Stop::Cause::Exit) << outcome.explanation;
    with_streaks += outcome.result.translation.streaks != 0;
  }
  EXPECT_GT(with_streaks, count / 2);
}

TEST_P(Streaks, DoNotRunAheadThroughAScratchpadThatOthersReach) {
  // The lower row writes ever higher numbers to the upper, which sums what it finds.
  const Program program =
      build("la r1, worker; launch zero, r1, zero, zero\n.bss; sums: .zero 8; .text",
            fmt::format("li r1, {}; rds r2, col; rds r3, row; movi r4, 2000; bnez r3, 2f; "
                        "1: ld.w r5, [r1]; add r3, r3, r5; addi r4, r4, -1; bnez r4, 1b; "
                        "la r1, sums; stx.w r3, [r1, r2, 2]; jump 3f; "
                        "2: remote.st [r1], r2, r3; addi r3, r3, 1; bnei r3, 15, 2b; 3: nop",
                        PAAG_SCRATCHPAD_BASE));
  const Settings settings = settings_of({"array.rows=2", "array.cols=2", "router.latency=64"});
  const Outcome outcome = run_all_ways(program, settings, in_mode(GetParam()));
  EXPECT_GT(outcome.word(0), 2000);
  EXPECT_LT(outcome.word(0), 14 * 2000);
}

INSTANTIATE_TEST_SUITE_P(, Streaks, testing::Values(Mode::Mimd, Mode::Simd), mode_name);

}  // namespace
}  // namespace paag
