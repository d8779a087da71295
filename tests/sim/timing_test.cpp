// Cycle counts and counters worked out on paper from docs/timing.md, under every engine.
#include "tests/sim/stopwatch.h"

namespace paag {
namespace {

// A load from a row of DRAM that is open, and from one that is not, as each pass's new memory is.
constexpr int kOpenRow = 2 + 8 + 4 + 80 + 2;
constexpr int kNewRow = 2 + 8 + 24 + 80 + 2;

TEST(Timing, TheShortestProgramIsOneFetchFromDram) {
  const Outcome outcome = run_all_ways(build(".globl _start; _start: end"));
  EXPECT_EQ(outcome.cycles(), kNewRow + 2 + 1);
  EXPECT_EQ(outcome[Counter::FetchStall], kNewRow + 2);
  EXPECT_EQ(outcome[Counter::System], 1);
  EXPECT_EQ(outcome[Counter::IdleStall], 15 * outcome.cycles());
  EXPECT_EQ(outcome[Counter::IcacheMisses], 1);
  EXPECT_EQ(outcome[Counter::DramReadBytes], 32);
}

TEST(Timing, AResultIsReadyAfterItsUnitsLatency) {
  EXPECT_EQ(cycles_of("add r1, r1, r1; add r1, r1, r1; flt r2, r1, r1; add r1, r2, r2"), 4);
  EXPECT_EQ(cycles_of("mul r1, r1, r1; add r2, r1, r1"), 3 + 1);
  EXPECT_EQ(cycles_of("mul r1, r1, r1; add r3, r3, r3; add r2, r1, r1"), 3 + 1);
  EXPECT_EQ(cycles_of("mul r1, r1, r1; mul r2, r2, r2; mul r3, r3, r3"), 3);
  EXPECT_EQ(cycles_of("fma r1, r1, r1, r1; sel r2, r3, r3, r1"), 4 + 1);
  EXPECT_EQ(cycles_of("ld.w r1, [r21]; st.w r1, [r21, 4]"), 2 + 1);
  EXPECT_EQ(cycles_of("mul r1, r2, r2; movi r1, 0", {"pe.multiply_latency=7"}), 7 + 1);
  EXPECT_EQ(cycles_of("itof r1, r1; add r2, r1, r1", {"pe.float_latency=9"}), 9 + 1);
  EXPECT_EQ(cycles_of("ld.w r1, [r21]; add r2, r1, r1", {"pe.load_latency=5"}), 5 + 1);
}

TEST(Timing, ADivideHoldsThePipeline) {
  EXPECT_EQ(cycles_of("div r1, r2, r3; add r4, r4, r4"), 18 + 1);
  EXPECT_EQ(cycles_of("fsqrt r1, r2; add r4, r1, r1"), 16 + 1);
  EXPECT_EQ(cycles_of("rem r1, r2, r3; fdiv r1, r2, r3",
                      {"pe.divide_latency=5", "pe.float_divide_latency=30"}),
            35);
}

TEST(Timing, ARedirectCostsThePenaltyOrTheDrain) {
  EXPECT_EQ(cycles_of("bnez zero, 1f; nop; 1:"), 2);
  EXPECT_EQ(cycles_of("beqz zero, 1f; nop; 1:"), 1 + 2);
  EXPECT_EQ(cycles_of("jump 1f; 1:"), 1);
  EXPECT_EQ(cycles_of("jump 1f; nop; 1:", {"pe.branch_penalty=7"}), 1 + 7);
  EXPECT_EQ(cycles_of("fadd r1, r1, r1; jump 1f; nop; 1:", {"pe.float_latency=9"}), 9);
  EXPECT_EQ(cycles_of("call 1f; jump 2f; 1: ret; nop; 2:"), 3 * 3);
  EXPECT_EQ(cycles_of("movi r1, 100; 1: addi r1, r1, -1; bnez r1, 1b"), 1 + 100 * 2 + 99 * 2);
}

TEST(Timing, TheScoreboardPausesDuringAMiss) {
  EXPECT_EQ(cycles_of("fadd r1, r1, r1; ld.w r2, [r20]; add r3, r1, r1"), kNewRow + 4 + 1);
}

TEST(Timing, AMissGoesToTheBankAndThenToDram) {
  EXPECT_EQ(cycles_of("ld.w r1, [r20]; ld.w r2, [r20, 28]"), kNewRow + 2);
  EXPECT_EQ(cycles_of("ld.w r1, [r21]", {}, "acquire"), 12 + 1);
  EXPECT_EQ(cycles_of("ld.w r1, [r20]", {"column.latency=5", "bank.latency=3", "dram.latency=200",
                                         "dram.bytes_per_cycle=5"}),
            5 + 3 + 26 + 200 + 5 + 1);
  EXPECT_EQ(cycles_of("ld.w r1, [r20]; ld.w r2, [r20, 200]", {"memory.line_bytes=256"}),
            2 + 8 + 32 + 80 + 2 + 2);
}

TEST(Timing, EachDramBankKeepsOneRowOpen) {
  const std::string opened = "ld.w r1, [r20]";
  EXPECT_EQ(cycles_of("ld.w r2, [r20, 128]", {}, opened), kOpenRow + 1);
  EXPECT_EQ(cycles_of("ld.w r2, [r20, 32]", {}, opened), kNewRow + 1);  // another channel
  const auto after_another_row = [&](int banks) {
    return cycles_of("ld.w r2, [r20, 128]", {"dram.row_bytes=512", setting("dram.banks", banks)},
                     opened + "; ld.w r3, [r20, 4096]");
  };
  EXPECT_EQ(after_another_row(8), kOpenRow + 1);
  EXPECT_EQ(after_another_row(1), kNewRow + 1);
}

TEST(Timing, MissesQueueForAChannelAndForADramBank) {
  const auto second_of_two = [](int apart, const std::string& change) {
    return launch("ld.w r1, [r22]", Mode::Mimd, with_row_of(2, {change, "dram.row_bytes=512"}),
                  fmt::format("li r22, {}; mad r22, r22, r27, r20", apart))
        .word(1);
  };
  EXPECT_EQ(second_of_two(32, "dram.row_miss_latency=0"), 1 + kOpenRow + 1);
  EXPECT_EQ(second_of_two(128, "dram.row_miss_latency=0"), 4 + kOpenRow + 1);
  EXPECT_EQ(second_of_two(4096, "dram.banks=8"), 1 + kNewRow + 1);
  EXPECT_EQ(second_of_two(4096, "dram.banks=1"), 24 + kNewRow + 1);
}

TEST(Timing, AStoreAllocatesWithoutFetching) {
  EXPECT_EQ(cycles_of("st.w r1, [r20]", {}, "release"), 1);
  EXPECT_EQ(cycles_of("st.w r1, [r20]; ld.w r1, [r20]", {}, "release"), 1 + kNewRow + 1);
  EXPECT_EQ(cycles_of("st.w r1, [r20]; st.w r1, [r20, 4]; st.w r1, [r20, 8]; st.w r1, [r20, 12]; "
                      "ld.w r1, [r20]",
                      {"memory.line_bytes=16"}, "release"),
            5);
}

TEST(Timing, DirtyLinesGoHomeOneAtATime) {
  const std::string dirty = "release; st.b r1, [r20]; st.b r1, [r20, 32]; st.b r1, [r20, 64]";
  EXPECT_EQ(cycles_of("release", {}, dirty), 3 * 4 + 1);
  EXPECT_EQ(cycles_of("release", {"bank.interval=10"},
                      dirty + "; li r1, 9; 1: addi r1, r1, -1; bnez r1, 1b"),
            2 * 10 + 4 + 1);
  EXPECT_EQ(cycles_of("st.b r1, [r20, 4096]", {"pe.dcache_ways=1"}, dirty), 4 + 1);
}

TEST(Timing, TheLeastRecentlyUsedLineIsTheVictim) {
  // Two ways of 2 KiB: A, B, A and C leave A and C.
  const std::string before =
      "acquire; ld.w r1, [r21]; ld.w r2, [r21, 2048]; ld.w r3, [r21]; ld.w r4, [r21, 4096]";
  EXPECT_EQ(cycles_of("ld.w r1, [r21]", {"pe.dcache_ways=2"}, before), 1);
  EXPECT_EQ(cycles_of("ld.w r1, [r21, 2048]", {"pe.dcache_ways=2"}, before), 12 + 1);
}

TEST(Timing, ALoopLargerThanTheInstructionCacheMissesEveryLine) {
  const std::string code = ".rept 512; nop; .endr";  // 64 lines
  EXPECT_EQ(cycles_of(code), 512);
  EXPECT_EQ(cycles_of(code, {"pe.icache_kib=1"}), 512 + 64 * 14);
}

TEST(Timing, AtomicsAndHostCallsWaitForTheirAnswer) {
  EXPECT_EQ(cycles_of("amo.add.w r1, [r21], r1; add r1, r1, r1"), 12 + 2);
  EXPECT_EQ(cycles_of("st.w r1, [r21]; amo.load.w r1, [r21]"), 1 + 4 + 12 + 1);
  EXPECT_EQ(cycles_of("host r1, r2, zero, zero", {"cluster.host_latency=37"}, "movi r2, 5"),
            37 + 1);
  EXPECT_EQ(cycles_of("mark r21; mark zero"), 4);
}

TEST(Timing, TheBankServesTheLowerPeFirst) {
  const Outcome outcome = launch("amo.load.w r1, [r21]", Mode::Mimd, {"bank.interval=3"});
  for (uint32_t pe = 0; pe < 16; ++pe) EXPECT_EQ(outcome.word(pe), 12 + 3 * pe + 1);
}

TEST(Timing, DramBandwidthAndMissSlotsLimitParallelMisses) {
  const auto last_of_eight = [](const std::string& change) {
    const Changes one_bus{change, "cluster.cols=8", "dram.channels=1", "dram.row_miss_latency=0"};
    return launch("ld.w r1, [r22]", Mode::Mimd, with_row_of(8, one_bus),
                  "shli r22, r27, 5; add r22, r22, r20")
        .word(7);
  };
  EXPECT_EQ(last_of_eight("dram.bytes_per_cycle=32"), 2 + 8 + 8 + 80 + 2 + 1);
  EXPECT_EQ(last_of_eight("dram.bytes_per_cycle=4"), 2 + 8 + 8 * 8 + 80 + 2 + 1);
  // A slot is taken for 8 + 1 + 80 + 1 cycles, so the last pair is accepted three turns later.
  EXPECT_EQ(last_of_eight("bank.miss_slots=2"), 3 * 90 + (2 + 8 + 2 + 80 + 2) + 1);
}

TEST(Timing, RequestsForALineOnItsWayLeaveOneACycle) {
  const Outcome outcome = launch("ld.w r1, [r20]", Mode::Mimd, with_row_of(3));
  for (uint32_t pe = 0; pe < 3; ++pe) EXPECT_EQ(outcome.word(pe), kNewRow + pe + 1);
}

TEST(Timing, LanesShareAMiss) {
  const Outcome outcome = launch("ld.w r1, [r20]", Mode::Simd, with_row_of(3));
  EXPECT_EQ(outcome.word(2), kNewRow + 1);
  EXPECT_EQ(outcome[Counter::LoadMisses], 3 * kPasses);
  EXPECT_EQ(outcome[Counter::Coalesced], 2 * kPasses);
}

TEST(Timing, AWordCrossesAChannelAfterItsResult) {
  const std::string code = "bnez r27, 1f; mul east, r1, r1; jump 2f; 1: mov r1, west; 2:";
  const Outcome outcome = launch(code, Mode::Mimd, with_row_of(2, {"channel.latency=5"}));
  EXPECT_EQ(outcome.word(1), 1 + 3 + 5 + 1);
  EXPECT_EQ(outcome[Counter::WordsSent], kPasses);
  EXPECT_EQ(outcome[Counter::WordsReceived], kPasses);
}

TEST(Timing, AChannelsDepthLimitsItsRate) {
  const std::string code =
      "bnez r27, 1f; .rept 12; mov east, r1; .endr; jump 2f; 1: .rept 12; mov r1, west; .endr; 2:";
  // The reader's first attempt is in cycle 3. A slot goes round in 1 + 1 + 1 cycles.
  EXPECT_EQ(launch(code, Mode::Mimd, with_row_of(2, {"channel.depth=3"})).word(1), 3 + 12);
  EXPECT_EQ(launch(code, Mode::Mimd, with_row_of(2, {"channel.depth=1"})).word(1), 3 + 11 * 3 + 1);
}

TEST(Timing, ABarrierOpensAfterTheLastArrival) {
  const std::string code = "beqz r27, 1f; div r1, r1, r1; 1: barrier";
  const Outcome outcome = launch(code, Mode::Mimd, with_row_of(2, {"cluster.barrier_latency=9"}));
  EXPECT_EQ(outcome.word(0), 1 + 18 + 9);
  EXPECT_EQ(outcome.word(1), 1 + 18 + 9);
}

TEST(Timing, DivergentLanesTakeTurnsAndMeetAgain) {
  const std::string code = "bnez r27, 1f; nop; nop; jump 2f; 1: nop; nop; nop; 2:";
  const Outcome outcome = launch(code, Mode::Simd, with_row_of(4));
  // The jump lands on the other lanes' first instruction, which follows it: no redirect at all.
  EXPECT_EQ(outcome.word(0), 1 + 3 + 3);
  const Statistics& statistics = outcome.result.statistics;
  for (const Counters& pe : statistics.pes) EXPECT_EQ(pe[Counter::MaskedStall], 3 * kPasses);
}

TEST(Timing, TheDeepestCallGoesFirst) {
  // Lane 1 runs the function, though it lies after the place where lane 0 waits.
  const std::string code = "beqz r27, 1f; call 2f; 1: jump 3f; 2: nop; ret; 3:";
  EXPECT_EQ(launch(code, Mode::Simd, with_row_of(2)).word(0), 1 + 3 + 1 + 3 + 3);
}

TEST(Timing, ALongLoopYieldsAfterASlice) {
  // Lane 0 loops for 4,000 cycles. Lane 1 waits behind it until the slice is over.
  const std::string code = "bnez r27, 2f; movi r1, 1000; 1: addi r1, r1, -1; bnez r1, 1b; 2:";
  const auto waited = [&](int slice) {
    return launch(code, Mode::Simd, with_row_of(2, {fmt::format("simd.slice={}", slice)})).word(1);
  };
  EXPECT_EQ(waited(100000), 2 + 1000 * 2 + 999 * 2);
  EXPECT_LE(waited(500), 500 + 4);
  EXPECT_GT(waited(500), 400);
}

TEST(Timing, ALaunchCostsItsLatencyTwice) {
  // All of it lies in one line, which only the first PE holds; the other fetches it from the bank.
  const Program program = build("movi r1, 1; launch zero, r1, zero, zero", "");
  const Outcome outcome =
      run_all_ways(program, settings_of(with_row_of(2, {"cluster.launch_latency=20"})));
  const LaunchRecord& launch = outcome.result.statistics.launches.at(0);
  EXPECT_EQ(launch.begin, kNewRow + 2 + 4);
  EXPECT_EQ(launch.cycles, 19 + 14 + 2 + 2 + 20);
  EXPECT_EQ(launch.counters.instructions(), 2 * 3);
  EXPECT_EQ(outcome.cycles(), launch.begin + launch.cycles + 1);
}

TEST(Counters, CountEachUnitAndPipelineStall) {
  const Counters counters = counted(
      "mul r1, r1, r1; add r1, r1, r1; div r1, r1, r1; fadd r2, r2, r2; fsqrt r3, r2; "
      "st.w r1, [sp, -4]; ld.w r1, [sp, -4]; amo.load.w r4, [r21]; jump 1f; nop; 1: barrier");
  for (const Counter once : {Counter::Alu, Counter::Multiply, Counter::Divide, Counter::Float,
                             Counter::FloatDivide, Counter::Load, Counter::Store, Counter::Atomic,
                             Counter::Branch, Counter::HostStall, Counter::WriteBacks}) {
    EXPECT_EQ(counters[once], kPasses) << static_cast<int>(once);
  }
  EXPECT_EQ(counters[Counter::System], 2 * kPasses);
  EXPECT_EQ(counters[Counter::Issues], 11 * kPasses);
  EXPECT_EQ(counters[Counter::OperandStall], (2 + 3) * kPasses);
  EXPECT_EQ(counters[Counter::DivideStall], (17 + 15) * kPasses);
  EXPECT_EQ(counters[Counter::BranchStall], 2 * kPasses);
  EXPECT_EQ(counters[Counter::BarrierStall], 3 * kPasses);
}

TEST(Counters, CountAStreamThroughBothCaches) {
  // Whole lines are written and never read. All but those left in the bank reach DRAM.
  const Program program = build(
      "la r1, space; li r2, 16384; 1: st.w r2, [r1]; addi r1, r1, 4; addi r2, r2, -1; bnez r2, 1b\n"
      ".bss; .balign 4096; space: .zero 65536; .text",
      "");
  const Outcome outcome = run_all_ways(program, settings_of({"pe.dcache_kib=2", "bank.kib=2"}));
  const uint64_t fetches = outcome[Counter::IcacheMisses];
  EXPECT_EQ(fetches, 2);
  EXPECT_EQ(outcome[Counter::StoreMisses], 2048);
  EXPECT_EQ(outcome[Counter::WriteBacks], 2048);
  EXPECT_EQ(outcome[Counter::BankRequests], 2048 + fetches);
  EXPECT_EQ(outcome[Counter::BankMisses], 2048 + fetches);
  EXPECT_EQ(outcome[Counter::DramReadBytes], 32 * fetches);
  EXPECT_EQ(outcome[Counter::DramWriteBytes], 65536 - 2048);
  EXPECT_EQ(outcome[Counter::MemoryStall], 2048 * 4 + outcome[Counter::BankQueueCycles]);
}

TEST(Counters, CountQueueingAndChannelWaits) {
  // The workers start together, and their one fetch queues for 0, 3, 6 cycles; the first has none.
  const Program idle = build("movi r1, 1; launch zero, r1, zero, zero", "");
  EXPECT_EQ(run_all_ways(
                idle, settings_of(with_row_of(4, {"bank.interval=3"})))[Counter::BankQueueCycles],
            0 + 3 + 6);
  // The reader is there in cycle 3, and the word in cycle 1 + 1 + the latency.
  const auto waited = [](int latency) {
    const std::string code = "bnez r27, 1f; mov east, r1; jump 2f; 1: mov r1, west; 2:";
    const Changes changes =
        with_row_of(2, {fmt::format("channel.latency={}", latency), "memory.line_bytes=256"});
    return launch(code, Mode::Mimd, changes)[Counter::ChannelStall];
  };
  EXPECT_EQ(waited(1), 0);
  EXPECT_EQ(waited(20), 19 * kPasses);
}

}  // namespace
}  // namespace paag
