// The data cache's policies, against textbook models and formulas.
#include <deque>
#include <random>

#include "tests/random/random_program.h"
#include "tests/sim/stopwatch.h"

namespace paag {
namespace {

constexpr uint32_t kWayBytes = 1024;  // lines this far apart share a set of 4 ways

uint64_t misses_of(const std::vector<uint32_t>& lines, const std::string& policy) {
  std::string code = "la r1, space";
  for (const uint32_t line : lines) code += fmt::format("; ld.w r2, [r1, {}]", line * kWayBytes);
  const Program program = build(code + "\n.bss; space: .zero 8192; .text", "");
  return run_all_ways(program, settings_of({"pe.dcache_policy=" + policy}))[Counter::LoadMisses];
}

uint64_t misses_of_a_queue(const std::vector<uint32_t>& lines, bool hit_goes_to_the_back) {
  std::deque<uint32_t> held;
  uint64_t misses = 0;
  for (const uint32_t line : lines) {
    const bool hits = std::ranges::count(held, line) != 0;
    misses += hits ? 0 : 1;
    if (hits && !hit_goes_to_the_back) continue;
    std::erase(held, line);
    held.push_back(line);
    if (held.size() > 4) held.pop_front();
  }
  return misses;
}

TEST(Policies, LruAndFifoMissAsTheirQueuesDo) {
  for (uint32_t seed = 0; seed < 4; ++seed) {
    std::mt19937 dice(seed);
    std::vector<uint32_t> lines(200);
    for (uint32_t& line : lines) line = dice() % 7;
    EXPECT_EQ(misses_of(lines, "lru"), misses_of_a_queue(lines, true));
    EXPECT_EQ(misses_of(lines, "fifo"), misses_of_a_queue(lines, false));
  }
}

// The line that goes is wanted again after 1, 2, 3 or 4 accesses, equally often: 2.5 on average.
TEST(Policies, RandomMissesTwoInFiveOfALoopOneLineTooLong) {
  std::vector<uint32_t> lines(2000);
  for (uint32_t i = 0; i < lines.size(); ++i) lines[i] = i % 5;
  EXPECT_EQ(misses_of(lines, "lru"), 2000);
  EXPECT_NEAR(misses_of(lines, "random"), 800, 50);
}

// Two misses give the stride, and the third confirms it. A hit in the buffer costs one cycle.
TEST(Policies, StrideHidesAllButThreeMissesOfASlowStream) {
  for (const int stride : {32, -32, 1056}) {
    const std::string loop = fmt::format(
        "la r1, middle; li r2, 100; 1: ld.w r3, [r1]; addi r1, r1, {}; li r4, 40; 2: addi r4, r4, "
        "-1; bnez r4, 2b; "
        "addi r2, r2, -1; bnez r2, 1b; mark zero\n.bss; .zero 4096; middle: .zero 131072; .text",
        stride);
    const Outcome outcome = run_all_ways(
        build("la r1, name; mark r1; " + loop + "\n.section .rodata; name: .asciz \"it\"; .text",
              ""),
        settings_of({"pe.dcache_policy=stride", "dram.row_miss_latency=0"}));
    const Counters& counters = outcome.result.statistics.regions.at("it").counters;
    EXPECT_EQ(counters[Counter::LoadMisses], 100);
    EXPECT_EQ(counters[Counter::PrefetchHits], 97);
    EXPECT_EQ(counters[Counter::Prefetches], 97 + 2);
    EXPECT_EQ(counters[Counter::MemoryStall], 3 * 96 + 97);
  }
}

TEST(Policies, ALineFetchedAheadIsNeverStale) {
  const std::string stream =
      "la r1, space; ld.w r2, [r1]; ld.w r2, [r1, 32]; ld.w r2, [r1, 64]; li r3, 7; ";
  const std::string look =
      "; ld.w r2, [r1, 96]; la r1, seen; st.w r2, [r1]; 9: nop\n.bss; seen: .zero 32; space: .zero "
      "256; .text";
  const Settings settings =
      settings_of({"pe.dcache_policy=stride", "array.rows=1", "array.cols=2"});
  for (const char* change :
       {"addi r4, r1, 96; amo.swap.w zero, [r4], r3", "st.w r3, [r1, 96]; release"}) {
    EXPECT_EQ(
        run_all_ways(build(fmt::format("{}{}{}", stream, change, look), ""), settings).word(0), 7)
        << change;
  }
  const Program other = build(
      "la r1, worker; launch zero, r1, zero, zero",
      stream +
          "reduce.or zero; rds r4, id; beqz r4, 1f; st.w r3, [r1, 96]; 1: barrier; bnez r4, 9f" +
          look);
  for (const Mode mode : {Mode::Mimd, Mode::Simd})
    EXPECT_EQ(run_all_ways(other, settings, in_mode(mode)).word(0), 7);
}

TEST(Policies, TheEnginesAgreeUnderEach) {
  uint64_t prefetch_hits = 0;
  for (uint32_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Settings settings = random_settings(seed);
    apply_setting(settings, "pe.dcache_policy",
                  std::array{"fifo", "stride", "random", "stride"}[seed / 2 % 4]);
    const Program program = build(
        random_program(seed, with_random_features(seed, {.memory = 12, .pieces = 10}), settings)
            .text());
    const Outcome outcome =
        run_all_ways(program, settings, in_mode(seed % 2 == 0 ? Mode::Mimd : Mode::Simd));
    EXPECT_EQ(outcome.explanation, "");
    prefetch_hits += outcome[Counter::PrefetchHits];
  }
  EXPECT_GT(prefetch_hits, 0);
}

}  // namespace
}  // namespace paag
