// Damaged executables are refused, or run and stop. None harms the simulator.
#include <gtest/gtest.h>

#include <random>

#include "support/error.h"
#include "tests/random/random_program.h"
#include "tests/sim/harness.h"

namespace paag {
namespace {

const Program& sound_program() {
  static const Program program = build(random_program(5, {.pieces = 4}).text());
  return program;
}

TEST(Program, EveryTruncationIsRefused) {
  const std::string elf(sound_program().elf());
  for (size_t size = 0; size < elf.size(); ++size) {
    EXPECT_THROW(Program("cut.elf", elf.substr(0, size)), InputError) << size;
  }
}

TEST(Program, DamageIsRefusedOrExplained) {
  std::mt19937 random(1);
  std::map<std::string, int> seen;
  for (int round = 0; round < 1500; ++round) {
    std::string elf(sound_program().elf());
    for (int i = 0; i < 4; ++i) elf[random() % elf.size()] = static_cast<char>(random());
    RunOptions options = in_mode(round % 2 == 0 ? Mode::Mimd : Mode::Simd);
    options.max_cycles = 3000;
    try {
      const Program program("damaged.elf", elf);
      if (program.data_end() > 4 * kMiB) continue;  // the harness would copy it all
      const Outcome outcome = run(program, settings_of({"array.rows=1", "array.cols=2"}), options);
      EXPECT_EQ(outcome.explanation.empty(), outcome.result.stop.cause == Stop::Cause::Exit);
      ++seen[outcome.explanation.substr(0, 5)];
    } catch (const InputError&) {
      ++seen["refused"];
    }
  }
  EXPECT_GT(seen["refused"], 0);
  EXPECT_GT(seen["fault"], 0);
}

// LLVM's readers take some sizes and forms for impossible, and then jump anywhere.
TEST(Program, DamageToAnyByteLeavesAPlaceToName) {
  const std::string sound(build(".globl _start; _start: .cfi_startproc; end; .cfi_endproc").elf());
  for (size_t offset = 0; offset < sound.size(); ++offset) {
    for (const int value : {0, 16, 0x7f, 0x80, 0xff}) {
      std::string elf = sound;
      elf[offset] = static_cast<char>(value);
      try {
        const Program program("damaged.elf", elf);
        const auto no_memory = [](Address) { return std::nullopt; };
        EXPECT_NE(SourceMap(program).describe({.pc = program.entry() + 64}, no_memory), "");
      } catch (const InputError& refusal) {
        EXPECT_NE(std::string_view(refusal.what()).find("damaged.elf"), std::string_view::npos);
      }
    }
  }
}

TEST(Program, RandomWordsGiveTheSameUnderEveryEngine) {
  std::mt19937 random(2);
  for (int round = 0; round < 150; ++round) {
    std::string words = "1: ";
    for (int count = 0; count < 3;) {
      const uint32_t word = random() & ~(random() % 2 == 0 ? 0x3fe0U : 0);
      if (encoding_of(word) == nullptr) continue;
      words += ".long " + std::to_string(word) + "; ";
      ++count;
    }
    RunOptions options = in_mode(round % 2 == 0 ? Mode::Mimd : Mode::Simd);
    options.max_cycles = 600;
    SCOPED_TRACE(words);
    run_all_ways(build("la r1, worker; launch zero, r1, zero, zero", words + "jump 1b"),
                 settings_of({"array.rows=2", "array.cols=2"}), options);
  }
}

}  // namespace
}  // namespace paag
