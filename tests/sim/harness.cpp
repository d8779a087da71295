#include "tests/sim/harness.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <utility>

#include "asm/assembler.h"
#include "asm/linker/linker.h"
#include "runtime/device/device.h"
#include "sim/machine.h"

namespace paag {
namespace {

class Recorder : public Host {
 public:
  void write(int worker, Stream stream, std::string_view text) override {
    output += fmt::format("[{} {}]{}", worker, static_cast<int>(stream), text);
  }
  size_t read(std::span<char> /*buffer*/) override { return 0; }
  void launch_ended() override {}
  bool keep_going(Cycle /*now*/) override { return true; }

  std::string output;
};

// Pauses the run at uneven times, and watches every third stretch.
class Meddler final : public Sampler, Observer {
 public:
  Cycle next_sample() const override { return next_; }

  void sample(Chip& chip) override {
    const Cycle now = chip.cycles_run();
    for (uint32_t pe = 0; pe < chip.machine().pes.size(); ++pe) {
      chip.position_of(pe);
      EXPECT_LE(chip.counters_of(pe)[Counter::IdleStall], now) << "PE " << pe;
    }
    chip.watch(++samples_ % 3 == 0 ? this : nullptr);
    next_ = now + 1 + samples_ * 7919 % (1 + now / 8);
  }

 private:
  Cycle next_ = 1;
  uint64_t samples_ = 0;
};

void expect_same(const Outcome& expected, const Outcome& actual, const char* way) {
  SCOPED_TRACE(way);
  const Statistics& want = expected.result.statistics;
  const Statistics& got = actual.result.statistics;
  EXPECT_EQ(got.cycles, want.cycles);
  for (const CounterInfo& info : kCounters) {
    EXPECT_EQ(actual[info.counter], expected[info.counter]) << info.group << '.' << info.name;
  }
  EXPECT_TRUE(got == want) << "the counters of a PE, launch or region differ";
  EXPECT_EQ(exit_status(actual.result.stop), exit_status(expected.result.stop));
  EXPECT_EQ(actual.explanation, expected.explanation);
  EXPECT_TRUE(actual.output == expected.output) << "the output differs";
  EXPECT_TRUE(actual.data == expected.data) << "the memory differs";
}

}  // namespace

uint32_t Outcome::word(size_t index) const {
  return read_value(reinterpret_cast<const uint8_t*>(&data.at(index * kWordBytes)), kWordBytes);
}

Program build(const std::string& source) {
  return {"test.elf", link({{"test.o", assemble(source, "test.s")}})};
}

Program build(const std::string& serial, const std::string& worker) {
  return build(
      fmt::format(".globl _start; _start: rds r1, entry; bnez r1, worker; {}; end\nworker: {}; end",
                  serial, worker));
}

Outcome run(const Program& program, const Settings& settings, const RunOptions& options) {
  Recorder host;
  Device device(settings, options, program, host);
  Outcome outcome{device.run_main({}), std::move(host.output), {}, {}};
  outcome.data =
      device.copy_out(program.data_begin(), program.data_end() - program.data_begin(), "data");
  outcome.explanation = device.explain(outcome.result.stop);
  return outcome;
}

Outcome run_all_ways(const Program& program, const Settings& settings, RunOptions options) {
  options.engine = Engine::Reference;
  const Outcome reference = run(program, settings, options);
  options.engine = Engine::Fast;
  const auto translate_after = [&](TranslationOptions::Thresholds runs) {
    options.translation.mimd = options.translation.simd = runs;
  };
  translate_after({UINT32_MAX, UINT32_MAX});
  expect_same(reference, run(program, settings, options), "interpreted");
  translate_after({4, 3});
  Outcome translated = run(program, settings, options);
  expect_same(reference, translated, "translated");
  translate_after({4, UINT32_MAX});
  Meddler meddler;
  options.sampler = &meddler;
  if (options.observer == nullptr && !options.check_races)
    expect_same(reference, run(program, settings, options), "sampled");
  return translated;
}

std::pair<int, int> seeds_or(int count) {
  int first = 0;
  if (const char* seeds = std::getenv("PAAG_SEEDS")) std::sscanf(seeds, "%d:%d", &first, &count);
  return {first, count};
}

Settings settings_of(const std::vector<std::string>& assignments) {
  Settings settings;
  for (const std::string& text : assignments) {
    apply_setting(settings, text.substr(0, text.find('=')), text.substr(text.find('=') + 1));
  }
  check_settings(settings);
  return settings;
}

}  // namespace paag
