// The translation cache saves time and never changes a result.
#include <gtest/gtest.h>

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
  bool truncate = false;
  for (const auto& file : std::filesystem::directory_iterator(folder_)) {
    std::string bytes = read_file(file.path()) + ' ';
    bytes[bytes.size() / 2] ^= 1;
    write_file(file.path(), bytes.substr(0, (truncate = !truncate) ? 10 : bytes.size() - 1));
  }
  EXPECT_EQ(run_with({}).compiled, translations);
  EXPECT_EQ(run_with({}).compiled, 0);
}

TEST_P(TranslationCache, MayBeUnwritable) {
  write_file(folder_, "a file, not a folder");
  EXPECT_GT(run_with({}).instructions, 0);
}

INSTANTIATE_TEST_SUITE_P(, TranslationCache, testing::Values(Mode::Mimd, Mode::Simd), mode_name);

}  // namespace
}  // namespace paag
