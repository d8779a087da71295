// Meetings, partitions and threads against formulas worked out from docs/timing.md.
#include "tests/sim/stopwatch.h"

namespace paag {
namespace {

class Meetings : public testing::TestWithParam<Mode> {
 protected:
  // The array spans two borders from west to east, and one from north to south.
  static Outcome on_3x5(const std::string& code, const Changes& changes = {}) {
    return launch(code, GetParam(), on_array(3, 5, in_clusters_of(2, 2, changes)), "rds r28, row");
  }
};

TEST_P(Meetings, CostMoreForEachBorderThatTheySpan) {
  EXPECT_EQ(on_3x5("barrier").word(7), 4 + 3 * 4);
  EXPECT_EQ(on_3x5("barrier.row").word(7), 4 + 2 * 4);
  EXPECT_EQ(on_3x5("barrier.col", {"cluster.span_latency=9"}).word(7), 4 + 9);
}

TEST_P(Meetings, AReductionAddsItsRowsAndColumns) {
  EXPECT_EQ(on_3x5("reduce.add r1").word(7), 4 + 3 * 4 + 3 + 5);
  EXPECT_EQ(on_3x5("reduce.min.row r1").word(7), 4 + 2 * 4 + 1 + 5);
  EXPECT_EQ(on_3x5("reduce.or.col r1").word(7), 4 + 4 + 3 + 1);
}

TEST_P(Meetings, WaitForTheirScopeAlone) {
  const std::string row_1_is_late = "bnei r28, 1, 1f; div r1, r1, r1; 1: ";
  const Outcome rows = on_3x5(row_1_is_late + "barrier.row");
  EXPECT_EQ(rows.word(0), 3 + 12);
  EXPECT_EQ(rows.word(5), 1 + 18 + 12);
  EXPECT_EQ(on_3x5(row_1_is_late + "barrier.col").word(0), 1 + 18 + 8);
}

TEST_P(Meetings, OnlyABarrierWritesBack) {
  const auto after_a_store = [](const std::string& meeting) {
    return launch("st.w r1, [r21]; " + meeting, GetParam(), with_row_of(1)).word(0);
  };
  EXPECT_EQ(after_a_store("barrier.row"), 1 + 4 + 4);
  EXPECT_EQ(after_a_store("reduce.add.row r1"), 1 + 4 + 1 + 1);
}

TEST_P(Meetings, ASwitchDrainsThePipelineAndAddsItsLatency) {
  EXPECT_EQ(on_3x5("switch.simd; switch.mimd").word(7), 2 * (16 + 16));
  EXPECT_EQ(
      on_3x5("fadd r1, r1, r1; switch.mimd; switch.simd", {"cluster.switch_latency=50"}).word(7),
      4 + 2 * (16 + 50));
}

INSTANTIATE_TEST_SUITE_P(, Meetings, testing::Values(Mode::Mimd, Mode::Simd), mode_name);

TEST(Meeting, ASwitchChangesWhatDivergenceCosts) {
  const std::string apart = "bnez r27, 1f; div r1, r1, r1; jump 2f; 1: div r1, r1, r1; 2:";
  const auto after = [&](const char* change, Mode launched) {
    return launch(apart, launched, with_row_of(4), change).word(1);
  };
  EXPECT_EQ(after("switch.mimd", Mode::Simd), 3 + 18);
  EXPECT_EQ(after("switch.simd", Mode::Mimd), 1 + 18 + 1 + 18);
}

TEST(Meeting, SerialCodeMeetsItself) {
  EXPECT_EQ(counted("reduce.add r1")[Counter::BarrierStall], (4 + 1 + 1 - 1) * kPasses);
}

// Serial code that runs `launches` twice, so that the second time finds the caches warm.
std::string twice(const std::string& launches) {
  return fmt::format("la r1, worker; {0}; la r1, worker; {0}", launches);
}

TEST(Partitions, StartTogetherAndEachHasItsOwnCycles) {
  // Row 0 in SIMD counts to 10; the 2x3 PEs from (2,1) in MIMD count to 500.
  const Program program = build(twice("li r2, 10; li r3, 0x3000c1; launch zero, r1, r2, r3; "
                                      "li r2, 500; li r3, 0x4208182; launch zero, r1, r2, r3"),
                                "rds r2, argument; 1: addi r2, r2, -1; bnez r2, 1b");
  const Outcome outcome = run_all_ways(program);
  const LaunchRecord& simd = outcome.result.statistics.launches.at(2);
  const LaunchRecord& mimd = outcome.result.statistics.launches.at(3);
  EXPECT_EQ(simd.begin, mimd.begin);
  // The wait to start, 3 instructions and a redirect, the loop, and the wait after `end`.
  EXPECT_EQ(simd.cycles, 7 + 5 + (4 * 10 - 2) + 8);
  EXPECT_EQ(mimd.cycles, 7 + 5 + (4 * 500 - 2) + 8);
  EXPECT_EQ(simd.counters.instructions(), 4 * (4 + 2 * 10));
  EXPECT_EQ(simd.counters[Counter::Issues], 4 + 2 * 10);
  EXPECT_EQ(mimd.counters.instructions(), 6 * (4 + 2 * 500));
  EXPECT_EQ(outcome.cycles(), mimd.begin + mimd.cycles + 1);
}

TEST(Partitions, AWorkersEndWaitsForItsDma) {
  const auto cycles = [](int lines) {
    const Program program =
        build(twice("launch zero, r1, zero, zero") + "\n.bss; .balign 32; space: .zero 4096; .text",
              fmt::format("li r1, 0x70000000; la r2, space; li r3, {}; dma.get r1, r1, r2, r3",
                          32 * lines));
    return run_all_ways(program, settings_of(with_row_of(1)))
        .result.statistics.launches.at(1)
        .cycles;
  };
  EXPECT_EQ(cycles(60) - cycles(10), 50);
}

Outcome with_threads(int threads, const std::string& worker, const Changes& changes) {
  RunOptions options;
  options.threads = threads;
  const std::string data = "\n.bss; stamps: .zero 64; .balign 4096; space: .zero 1 << 20; .text";
  return run_all_ways(build(twice("launch zero, r1, zero, zero") + data, worker),
                      settings_of(with_row_of(1, changes)), options);
}

// What 100 more turns of the loop add, in each thread. r2 points to a line of the thread's own.
std::pair<uint64_t, uint64_t> cycles_and_switches(int threads, const std::string& body,
                                                  const Changes& changes) {
  const auto first_launch = [&](int turns) {
    const std::string loop = fmt::format(
        "rds r1, id; la r2, space; shli r1, r1, 5; add r2, r2, r1; li r3, {}; "
        "1: {}; addi r3, r3, -1; bnez r3, 1b",
        turns, body);
    return with_threads(threads, loop, changes).result.statistics.launches.at(0);
  };
  const LaunchRecord fewer = first_launch(100);
  const LaunchRecord more = first_launch(200);
  return {more.cycles - fewer.cycles,
          more.counters[Counter::ThreadSwitches] - fewer.counters[Counter::ThreadSwitches]};
}

TEST(Threads, HideTheLatencyOfAnAtomic) {
  // A turn is 3 instructions and a taken branch. With others, the request and a switch add 3.
  constexpr int kLatency = 2 + 26 + 2;
  const auto measured = [](int threads) {
    return cycles_and_switches(threads, "amo.load.w r1, [r2]", {"bank.latency=26"});
  };
  EXPECT_EQ(measured(1).first, 100 * (kLatency + 5));
  EXPECT_EQ(measured(1).second, 0);
  for (const int threads : {2, 4, 5, 8}) {
    const auto [cycles, switches] = measured(threads);
    EXPECT_EQ(cycles, 100 * std::max(kLatency + 2 + 5, threads * (5 + 3))) << threads;
    EXPECT_EQ(switches, 100 * threads);
  }
}

TEST(Threads, HideTheLatencyOfAMiss) {
  // So eight threads read eight times the lines in nearly the time of one.
  for (const int threads : {1, 2, 8}) {
    EXPECT_EQ(
        cycles_and_switches(threads, "ld.w r1, [r2]; addi r2, r2, 256", {"dram.row_miss_latency=0"})
            .first,
        100 * (96 + 6 + (threads > 1 ? 2 : 0)));
  }
}

// From the first instruction of thread 0's `code` to that of thread 1's.
uint32_t handover(const std::string& code, const Changes& changes = {}) {
  const Outcome outcome =
      with_threads(2,
                   "la r21, space; li r22, 0x70000000; rds r41, cycle; " + code +
                       "; rds r1, id; la r2, stamps; stx.w r41, [r2, r1, 2]",
                   changes);
  return outcome.word(1) - outcome.word(0);
}

TEST(Threads, StepAsideAtOnceAndSwitchInOneRedirect) {
  // After the switch, thread 1 takes 8 cycles from _start to its code.
  constexpr int kSwitch = 2 + 8;
  EXPECT_EQ(handover("msg.poll r1"), 1 + kSwitch);
  EXPECT_EQ(handover("msg.poll r1", {"pe.branch_penalty=5"}), 1 + kSwitch + 2 * 3);
  EXPECT_EQ(handover("reduce.add r1"), 1 + kSwitch);
  EXPECT_EQ(handover("ld.w r1, [r21]"), 1 + kSwitch);
  EXPECT_EQ(handover("remote.ld r1, [r22], zero"), 1 + kSwitch);
  EXPECT_EQ(handover("msg.send zero, r1; msg.recv r1"), 2 + kSwitch);
  EXPECT_EQ(handover("dma.get r1, r22, r21, zero; dma.wait r1"), 2 + kSwitch);
  // The whole PE waits for a write-back, and for the load of a line that is there in part.
  EXPECT_EQ(handover("st.w r1, [r21]; release; msg.poll r1"), 1 + 4 + 2 + kSwitch);
  EXPECT_EQ(handover("st.w r1, [r21]; ld.w r2, [r21]; msg.poll r1"), 1 + 12 + 2 + kSwitch);
}

TEST(Threads, OneThatNeverWaitsYieldsAfterItsSlice) {
  // Turning points come 10, 14, 18 ... cycles after the launch has started, and its code at 8.
  const std::string loop = "li r1, 1000; 1: addi r1, r1, -1; bnez r1, 1b; msg.poll r1";
  EXPECT_EQ(handover(loop, {"pe.thread_slice=102"}), 102 - 8 + 1 + 2 + 8);
  EXPECT_EQ(handover(loop, {"pe.thread_slice=103"}), 106 - 8 + 1 + 2 + 8);
  EXPECT_EQ(handover(loop, {"pe.thread_slice=9999"}), 1 + (4 * 1000 - 2) + 1 + 2 + 8);
}

}  // namespace
}  // namespace paag
