// On seeded random programs, traces and reports change no counter and agree with them all.
// PAAG_SEEDS=FIRST:COUNT makes a longer campaign of it.
#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>

#include "asm/assembler.h"
#include "asm/linker/linker.h"
#include "rtl_cosim/lockstep/taped_host.h"
#include "runtime/device/device.h"
#include "support/files.h"
#include "tests/random/random_program.h"
#include "tests/sim/scratch.h"
#include "traces/causes.h"
#include "traces/energy/components.h"
#include "traces/report/array_tally.h"

namespace paag {
namespace {

using llvm::StringRef;

// For each PE, how long each of its wires of one bit is high.
std::vector<ByCause> cycles_in_waves(StringRef vcd) {
  struct Wire {
    size_t pe = 0;
    Cause cause = 0;
    double high_from = -1;
  };
  std::vector<ByCause> pes;
  std::map<StringRef, Wire> wires;
  double now = 0;
  const auto lower = [&](Wire& wire) {
    if (wire.high_from >= 0) pes[wire.pe][wire.cause] += now - std::exchange(wire.high_from, -1);
  };
  for (StringRef line : llvm::split(vcd, '\n')) {
    if (line.starts_with("$scope module pe_")) {
      pes.emplace_back();
    } else if (line.consume_front("$var wire 1 ")) {
      Wire& wire = wires[line.split(' ').first] = {pes.size() - 1};
      while (line.split(' ').second != std::string(cause_name(wire.cause)) + " $end") ++wire.cause;
    } else if (line.consume_front("#")) {
      EXPECT_GE(std::stod(line.str()), now);
      now = std::stod(line.str());
    } else if (line.consume_front("0")) {
      lower(wires.at(line));
    } else if (line.consume_front("1")) {
      wires.at(line).high_from = now;
    }
  }
  for (auto& named : wires) lower(named.second);
  return pes;
}

// The sums of the columns of causes in the table of functions.
ByCause cycles_in_profile(StringRef page) {
  ByCause sums;
  const StringRef table =
      page.split("id=\"source\"").second.split("<tbody>").second.split("</tbody>").first;
  for (const StringRef row : llvm::split(table, '\n')) {
    llvm::SmallVector<StringRef> cells;
    row.split(cells, "data-value=\"");
    for (size_t i = 3; i < cells.size(); ++i) sums[i - 3] += std::stod(cells[i].str());
  }
  return sums;
}

struct Trial {
  Settings settings;
  Program program;
  RunOptions options;

  RunResult run(const Recording& recording = {}) const {
    QuietHost host;
    Device device(settings, options, program, host);
    device.record(recording, {});
    const RunResult result = device.run_main({});
    device.save_recording(result);
    return result;
  }
};

template <class Check>
void for_random_trials(Check check) {
  int first = 0;
  int count = 10;
  if (const char* seeds = std::getenv("PAAG_SEEDS")) std::sscanf(seeds, "%d:%d", &first, &count);
  for (int seed = first; seed < first + count && !testing::Test::HasFailure(); ++seed) {
    const Mix mix =
        with_random_features(seed, {.mishaps = seed % 5 == 4, .pieces = 10, .rounds = 2});
    const Settings settings = random_settings(seed);
    const std::string source = random_program(seed, mix, settings).text();
    Trial trial{settings, {"test.elf", link({{"test.o", assemble(source, "test.s")}})}, {}};
    trial.options.max_cycles = 60'000;
    for (const Mode mode : {Mode::Mimd, Mode::Simd}) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", mode " << static_cast<int>(mode));
      trial.options.mode = mode;
      check(trial);
    }
  }
}

TEST(Recording, AgreesWithTheCounters) {
  const Scratch scratch;
  const Recording recording{scratch / "run.vcd", {}, {}, scratch / "run.html"};
  ByCause seen;
  for_random_trials([&](const Trial& trial) {
    const Statistics plain = trial.run().statistics;
    EXPECT_TRUE(trial.run(recording).statistics == plain);
    const std::vector<ByCause> waves = cycles_in_waves(read_file(recording.trace_file));
    ASSERT_EQ(waves.size(), plain.pes.size());
    for (size_t pe = 0; pe < waves.size(); ++pe) {
      EXPECT_EQ(waves[pe], ByCause(plain.pes[pe])) << "PE " << pe;
      EXPECT_EQ(waves[pe].total(), plain.cycles);
    }
    const std::string page = read_file(recording.report_file);
    if (page.find("<b>exact</b>") == std::string::npos) return;
    ByCause expected(plain.total);
    expected[kIdle] = 0;
    EXPECT_EQ(cycles_in_profile(page), expected);
    seen.add(expected);
  });
  for (Cause cause = 0; cause < kIdle; ++cause) EXPECT_GT(seen[cause], 0) << cause_name(cause);
}

TEST(Recording, OfSomeCyclesIsTheSameUnderBothEngines) {
  const Scratch scratch;
  for_random_trials([&](Trial trial) {
    const Statistics plain = trial.run().statistics;
    const Recording recording{
        scratch / "run.json", {plain.cycles / 3, plain.cycles / 2 + 1}, {}, {}};
    EXPECT_TRUE(trial.run(recording).statistics == plain);
    const std::string fast = read_file(recording.trace_file);
    trial.options.engine = Engine::Reference;
    trial.run(recording);
    EXPECT_TRUE(read_file(recording.trace_file) == fast);
  });
}

class TallyChecker final : public Sampler {
 public:
  explicit TallyChecker(uint32_t pe_count) : tally_(pe_count) {}

  Cycle next_sample() const override { return next_; }

  void sample(Chip& chip) override {
    tally_.update(chip);
    ByCause total;
    for (uint32_t pe = 0; pe < tally_.cycles().size() && !testing::Test::HasFailure(); ++pe) {
      EXPECT_EQ(tally_.cycles()[pe], ByCause(chip.counters_of(pe))) << pe << " at " << next_;
      EXPECT_EQ(tally_.pc_of(chip, pe), chip.position_of(pe).pc) << pe << " at " << next_;
      total.add(tally_.cycles()[pe]);
    }
    EXPECT_EQ(ByCause(tally_.total()), total);
    // Now and then a long time passes unseen.
    next_ = chip.cycles_run() + (++samples_ % 128 == 0 ? next_ : 1 + samples_ * 7 % 19);
  }

 private:
  ArrayTally tally_;
  Cycle next_ = 1;
  uint32_t samples_ = 0;
};

TEST(ArrayTally, MissesNothingThatASleepingPeDoes) {
  for_random_trials([](Trial trial) {
    TallyChecker checker(trial.settings.pe_count());
    trial.options.sampler = &checker;
    trial.run();
  });
}

// Yosys's own sums over the chip, but for the counters; see docs/synthesis.md.
TEST(Inventory, OfTheDefaultMachineIsWhatWasSynthesised) {
  double gates = 0;
  double bits = 0;
  const std::string table = read_file(PAAG_SOURCE_DIR "/rtl_cosim/synthesis/counts.csv");
  for (const StringRef line : llvm::split(table, '\n')) {
    llvm::SmallVector<StringRef> cells;
    line.split(cells, ',');
    if (!line.starts_with("paag_") || cells[0].ends_with("counters")) continue;
    gates += std::stod(cells[1].str()) * std::stod(cells[2].str());
    bits += std::stod(cells[1].str()) * std::stod(cells[4].str());
  }
  const Inventory inventory{Settings()};
  EXPECT_NEAR(inventory.gates.total(), gates, 0.5);
  EXPECT_NEAR(inventory.memory_bits.total(), bits, 0.02 * bits);
}

}  // namespace
}  // namespace paag
