// Translations, and their cache, save time and never change a result.
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <map>

#include "support/files.h"
#include "tests/random/random_program.h"
#include "tests/sim/harness.h"
#include "tests/sim/scratch.h"

namespace paag {
namespace {

class TranslationCache : public testing::TestWithParam<Mode> {
 protected:
  TranslationReport run_with(const std::vector<std::string>& changes) {
    RunOptions options = in_mode(GetParam());
    options.translation.cache_folder = folder_;
    return run_all_ways(program_, settings_of(changes), options).result.translation;
  }

  Program program_ = build(random_program(3, {.pieces = 6, .rounds = 10}).text());
  Scratch scratch_;
  std::string folder_ = scratch_ / "translations";
};

TEST_P(TranslationCache, IsUsedOnlyWhereTheCodeWouldBeTheSame) {
  EXPECT_GT(run_with({}).compiled, 0);
  EXPECT_EQ(run_with({}).compiled, 0);
  EXPECT_GT(run_with({"dram.latency=81"}).from_cache, 0);
  for (const char* change : {"pe.load_latency=5", "pe.branch_penalty=3", "memory.line_bytes=64"}) {
    EXPECT_GT(run_with({change}).compiled, 0) << change;
  }
}

TEST_P(TranslationCache, IsRebuiltIfDamaged) {
  const uint64_t translations = run_with({}).compiled;
  ASSERT_GT(translations, 0);
  std::string neighbour;
  const std::map<std::string, std::function<void(std::string&)>> damages{
      {"empty", [](std::string& bytes) { bytes.clear(); }},
      {"cut inside the seal", [](std::string& bytes) { bytes.resize(10); }},
      {"a byte short", [](std::string& bytes) { bytes.pop_back(); }},
      {"a bit of the seal", [](std::string& bytes) { bytes.front() ^= 1; }},
      {"a bit of the object", [](std::string& bytes) { bytes[bytes.size() / 2] ^= 1; }},
      {"another's contents", [&](std::string& bytes) { bytes.swap(neighbour); }}};
  for (const auto& [name, damage] : damages) {
    for (const auto& file : std::filesystem::directory_iterator(folder_)) {
      if (file.path().extension() == ".timestamp") continue;
      std::string bytes = read_file(file.path());
      damage(bytes);
      std::ofstream(file.path()) << bytes;
    }
    EXPECT_EQ(run_with({}).compiled, translations) << name;
  }
  EXPECT_EQ(run_with({}).compiled, 0);
}

TEST_P(TranslationCache, MayBeUnwritable) {
  write_file(folder_, "a file, not a folder");
  EXPECT_GT(run_with({}).instructions, 0);
}

INSTANTIATE_TEST_SUITE_P(, TranslationCache, testing::Values(Mode::Mimd, Mode::Simd), mode_name);

TEST(Translation, CountsABlockThatRunsMoreOftenThan32BitsHold) {
  const auto branches = [](uint32_t steps) {
    const Program program =
        build("li r3, " + std::to_string(steps) +
                  "; movi r2, 17; 1: mov r1, r3; 2: addi r1, r1, -1; bnez r1, 2b; "
                  "addi r2, r2, -1; bnez r2, 1b",
              "");
    return run(program, {}, {})[Counter::Branch];
  };
  constexpr uint32_t kFew = 1 << 20;
  constexpr uint32_t kMany = 1 << 28;
  EXPECT_EQ(branches(kMany) - branches(kFew), uint64_t{kMany - kFew} * 17);
}

TEST(Translation, AnIdleLanesMisalignedAddressTouchesNothing) {
  // Lane 1 sits out the stores with an address at a line's last byte. Then each lane writes one
  // byte to every line that its cache can hold, and only those may reach memory.
  const Program program = build(
      "la r1, worker; launch zero, r1, zero, zero\n.bss; .balign 1024; space: .zero 2048; .text",
      "rds r1, id; la r2, space; shli r3, r1, 10; add r2, r2, r3; movi r4, -1; movi r5, 16; "
      "movi r8, -1024; 4: stx.w r4, [sp, r8, 0]; addi r8, r8, 4; bnez r8, 4b; release; acquire; "
      "addi r6, sp, -64; muli r3, r1, 63; add r6, r6, r3; movi r7, 50; "
      "bnez r1, 2f; 1: st.w r4, [r6]; addi r7, r7, -1; bnez r7, 1b; 2: acquire; "
      "3: st.b r4, [r2, 8]; addi r2, r2, 64; addi r5, r5, -1; bnez r5, 3b");
  for (const uint32_t line : {16, 32, 64}) {
    Settings settings = settings_of({"array.rows=1", "array.cols=2", "pe.dcache_kib=1"});
    settings.memory_line_bytes = line;
    const Outcome outcome = run_all_ways(program, settings, in_mode(Mode::Simd));
    EXPECT_EQ(std::ranges::count(outcome.data, '\0'), 2048 - 2 * 16);
  }
}

}  // namespace
}  // namespace paag
