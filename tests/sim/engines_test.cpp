// The engines agree on every counter, value and message of seeded random programs.
#include <gtest/gtest.h>

#include "tests/random/random_program.h"
#include "tests/sim/harness.h"

namespace paag {
namespace {

constexpr Cycle kPlenty = 20'000'000;
constexpr Cycle kPatience = 300'000;  // after a mishap, other workers may poll for ever

struct Tally {
  Counters counters;
  uint64_t translated = 0;
  std::map<Stop::Cause, int> stops;
};

// What the seed adds to the mix, if anything.
using Features = Mix (*)(uint64_t seed, Mix mix);
Mix as_it_is(uint64_t /*seed*/, Mix mix) { return mix; }

Tally compare_engines(const Mix& base, Features features = as_it_is, bool bounded = false) {
  const auto [first, count] = seeds_or(12);
  Tally tally;
  for (int seed = first; seed < first + count && !testing::Test::HasFailure(); ++seed) {
    const Mix mix = features(seed, base);
    const Settings settings = seed % 4 == 0 ? Settings{} : random_settings(seed + mix.pieces);
    const Program program = build(random_program(seed, mix, settings).text());
    for (const Mode mode : {Mode::Mimd, Mode::Simd}) {
      SCOPED_TRACE(testing::Message()
                   << "seed " << seed << (mode == Mode::Simd ? " SIMD" : " MIMD"));
      RunOptions options = in_mode(mode);
      options.max_cycles = mix.mishaps > 0 ? kPatience : kPlenty;
      if (bounded) options.max_cycles = 1 + seed * 7919U % run(program, settings, options).cycles();
      const Outcome outcome = run_all_ways(program, settings, options);
      const Statistics& statistics = outcome.result.statistics;
      for (const Counters& pe : statistics.pes)
        EXPECT_LE(pe[Counter::IdleStall], statistics.cycles);
      tally.counters.add(statistics.total);
      tally.translated += outcome.result.translation.instructions;
      ++tally.stops[outcome.result.stop.cause];
    }
  }
  return tally;
}

void expect_only_exits(const Tally& tally) {
  EXPECT_EQ(tally.stops.size(), 1);
  EXPECT_TRUE(tally.stops.contains(Stop::Cause::Exit));
}

void expect_agreement(const Mix& mix) {
  const Tally tally = compare_engines(mix);
  expect_only_exits(tally);
  EXPECT_GT(tally.translated, tally.counters.instructions() / 4);
}

TEST(Engines, AgreeOnEverything) { expect_agreement({.rounds = 8}); }

TEST(Engines, AgreeOnChannels) {
  expect_agreement(
      {.atomics = 0, .system = 0, .channels = 20, .locks = 0, .pieces = 8, .rounds = 10});
}

TEST(Engines, AgreeOnDivergence) {
  expect_agreement({.divergence = 12,
                    .calls = 6,
                    .atomics = 0,
                    .system = 0,
                    .channels = 0,
                    .barriers = 0,
                    .locks = 0,
                    .pieces = 9,
                    .rounds = 20});
}

TEST(Engines, AgreeOnBarriersLocksAndAtomics) {
  expect_only_exits(compare_engines(
      {.atomics = 8, .system = 4, .barriers = 12, .locks = 6, .pieces = 10, .rounds = 4}));
}

TEST(Engines, AgreeOnFaultsAndDeadlocks) {
  const Tally tally = compare_engines({.mishaps = 3, .pieces = 11, .rounds = 6});
  EXPECT_TRUE(tally.stops.contains(Stop::Cause::Fault));
}

TEST(Engines, AgreeAtAnyCycleBound) {
  const Tally tally = compare_engines({.pieces = 12, .rounds = 8}, as_it_is, true);
  EXPECT_TRUE(tally.stops.contains(Stop::Cause::CycleBound));
}

TEST(Engines, AgreeOnThreads) {
  expect_only_exits(compare_engines({.memory = 8, .channels = 6, .threads = 3, .pieces = 7}));
}

TEST(Engines, AgreeOnPartitionsMeetingsAndSwitches) {
  expect_only_exits(compare_engines({.meetings = 6, .switches = 6, .partitions = 4, .pieces = 13}));
}

TEST(Engines, AgreeOnMessagesAndDma) {
  expect_only_exits(compare_engines({.messages = 8, .dma = 6, .scratchpad = true, .pieces = 14}));
}

TEST(Engines, AgreeOnTheWholeMachine) {
  const Tally tally = compare_engines({.pieces = 15, .rounds = 2}, with_random_features);
  expect_only_exits(tally);
  for (const Counter used : {Counter::ThreadSwitches, Counter::MessagesReceived,
                             Counter::RemoteAccesses, Counter::DmaStall}) {
    EXPECT_GT(tally.counters[used], 1000) << static_cast<int>(used);
  }
}

TEST(Engines, AgreeOnTheWholeMachinesFaults) {
  const Tally tally =
      compare_engines({.mishaps = 3, .pieces = 17, .rounds = 2}, with_random_features);
  EXPECT_TRUE(tally.stops.contains(Stop::Cause::Fault));
}

TEST(Engines, AgreeOnTheWholeMachineAtAnyCycleBound) {
  const Tally tally = compare_engines({.pieces = 18, .rounds = 1}, with_random_features, true);
  EXPECT_TRUE(tally.stops.contains(Stop::Cause::CycleBound));
}

}  // namespace
}  // namespace paag
