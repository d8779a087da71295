// Settings are checked, read back, and each of them matters.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/error.h"
#include "support/files.h"
#include "tests/random/random_program.h"
#include "tests/sim/harness.h"
#include "tests/sim/scratch.h"

namespace paag {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Settings read_toml(const std::string& text) {
  const Scratch scratch;
  write_file(scratch / "machine.toml", text);
  Settings settings;
  apply_settings_file(settings, scratch / "machine.toml");
  return settings;
}

void expect_refused(const std::string& toml, const std::string& message) {
  EXPECT_THAT([&] { read_toml(toml); }, ThrowsMessage<InputError>(HasSubstr(message)));
}

TEST(Settings, ThePrintedFormReadsBack) {
  for (int seed = 0; seed < 20; ++seed) {
    EXPECT_TRUE(read_toml(to_toml(random_settings(seed))) == random_settings(seed));
  }
}

TEST(Settings, FilesAreReadAsPeopleSaveThem) {
  for (const char* text : {"[dram]\nlatency = 1000\n", "\xef\xbb\xbf[dram]\r\nlatency = 1_000\r\n",
                           "dram.latency=1000 # sl\xc3\xb6w", "dram = { latency = 0x3e8 }"}) {
    EXPECT_EQ(read_toml(text).dram_latency, 1000) << text;
  }
}

TEST(Settings, MistakesAreNamedWithTheirLine) {
  expect_refused("[pe]\n\ndcach_kib = 8\n",
                 "machine.toml:3: unknown setting 'pe.dcach_kib'; did you mean 'pe.dcache_kib'?");
  expect_refused("dcache_kib = 8", "did you mean 'pe.dcache_kib'?");
  expect_refused("[pe]\ndcache_kib = 3", ":2: pe.dcache_kib must be a power of two from 1 to 128");
  expect_refused("dram.latency = -1", "from 1 to 100000 (cycles), not '-1'");
  expect_refused("dram.latency = 4294967376", "not '4294967376'");
  expect_refused("dram.latency = 80.5", "not '80.5'");
  expect_refused("dram.latency = [80]", "must be a whole number");
  expect_refused("[dram\nlatency = 80", "machine.toml:1: ");
  expect_refused("version = 2", "version 2");
  expect_refused("version = '1'", "without quotes");
  EXPECT_THAT(
      [] { settings_of({"pe.dcache_kib=1", "pe.dcache_ways=16", "memory.line_bytes=128"}); },
      ThrowsMessage<InputError>(HasSubstr("pe.dcache_kib = 1 is too small")));
}

TEST(Settings, EachChangesSomeRun) {
  const std::vector<Program> programs{
      build("movi r1, 9; 1: jump 2f; .zero 4092; 2: addi r1, r1, -1; bnez r1, 1b", ""),
      build(random_program(1, {.pieces = 60}).text()),
      build(random_program(2, {.mishaps = 4, .pieces = 40}).text()),
      build(random_program(3, {.meetings = 3, .switches = 3, .remote = 3, .dma = 6}).text()),
      build("li r1, 0x70001000; ld.w r1, [r1]", ""),
      // Threads that never wait, and messages that wait for a slow reader.
      build("la r1, worker; launch zero, r1, zero, r2; la r1, worker; li r2, 10; launch zero, r1, "
            "zero, r2",
            "rds r1, threads; 1: addi r1, r1, 1; blti r1, 30, 1b; "
            ".rept 3; rds r2, place; msg.send r2, r1; .endr; .rept 3; div r1, r1, r1; msg.recv r1; "
            ".endr"),
      build("rds r1, clock_mhz; movhi r2, 0x1000; movi r3, 5; host r2, r3, r2, zero; "
            "la r3, seen; st.w r1, [r3]; st.w r2, [r3, 4]; st.w sp, [r3, 8]\n"
            "li r2, 300; la r4, space; 1: ld.w r1, [r4]; addi r4, r4, 32; addi r2, r2, -1; bnez "
            "r2, 1b\n"
            "la r1, worker; launch zero, r1, zero, zero\n.bss; seen: .zero 32; space: .zero 9600; "
            ".text",
            "la r3, seen; st.w sp, [r3, 12]; rds r1, col; bnez r1, 2f; li r2, 99; "
            "1: addi r2, r2, -1; bnez r2, 1b; 2: nop"),
      build("la r1, worker; launch zero, r1, zero, zero", "rds r1, id; 1: bnez r1, 1b; trap")};
  const auto observe = [&](const Settings& settings) {
    std::vector<std::pair<Statistics, std::string>> seen;
    for (const Program& program : programs) {
      for (const Mode mode : {Mode::Mimd, Mode::Simd}) {
        RunOptions options = in_mode(mode);
        options.max_cycles = 1'000'000;
        const Outcome outcome = run(program, settings, options);
        seen.emplace_back(outcome.result.statistics, outcome.data);
      }
    }
    return seen;
  };
  const Settings base =
      settings_of({"bank.kib=8", "cluster.rows=2", "cluster.cols=2", "pe.dcache_policy=stride"});
  const auto usual = observe(base);
  for (const SettingInfo& info : all_settings()) {
    Settings changed = base;
    changed.*info.field = base.*info.field == info.least ? info.least + 1 : info.least;
    if (info.key == "memory.stack_kib") changed.*info.field = 8;
    if (info.key == "cluster.epoch") changed.*info.field = 1000;
    EXPECT_FALSE(observe(changed) == usual) << info.key;
  }
}

// On a difference the message holds the row to paste.
TEST(Docs, ListEverySettingAndCounter) {
  const std::string settings = read_file(PAAG_SOURCE_DIR "/docs/settings.md");
  for (const SettingInfo& info : all_settings()) {
    std::string range =
        fmt::format("{}–{}{}", info.least, info.most,
                    info.values == SettingInfo::PowerOfTwo ? ", a power of two" : "");
    if (!info.names().empty()) range = "[a policy](timing.md#policies)";
    const std::string row = fmt::format("| `{}` | {} | {} | {} | {} |\n", info.key, info.text({}),
                                        range, info.unit, info.description);
    EXPECT_NE(settings.find(row), std::string::npos) << "docs/settings.md lacks\n" << row;
  }
  const std::string counters = read_file(PAAG_SOURCE_DIR "/docs/statistics.md");
  for (const CounterInfo& info : kCounters) {
    const std::string row =
        fmt::format("| `{}.{}` | {} |\n", info.group, info.name, info.definition);
    EXPECT_NE(counters.find(row), std::string::npos) << "docs/statistics.md lacks\n" << row;
  }
}

}  // namespace
}  // namespace paag
