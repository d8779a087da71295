// Routers, messages, remote accesses and DMA against formulas worked out from docs/timing.md.
#include <algorithm>

#include "tests/sim/stopwatch.h"

namespace paag {
namespace {

// A 4x4 mesh with one PE at each router.
struct Mesh {
  uint32_t column = 2;
  uint32_t router = 2;
  uint32_t line_length = 1;

  Changes changes() const {
    return in_clusters_of(1, 1,
                          {setting("column.latency", column), setting("router.latency", router),
                           setting("router.link_bytes", 32 / line_length)});
  }
};
constexpr std::array kMeshes{Mesh{}, Mesh{3, 5, 4}};

uint32_t routers_to(uint32_t pe) { return pe / 4 + pe % 4 + 1; }

// An address in the stopwatch's space.
uint32_t line_at_home_in(uint32_t cluster) {
  for (uint32_t line = 0x20000 / 32;; ++line) {
    const uint32_t m = line / 16;
    if ((line + ((m ^ m >> 3 ^ m >> 7 ^ m >> 12 ^ m >> 18) & 255)) % 16 == cluster)
      return line * 32;
  }
}

TEST(Network, AnUnloadedRequestPaysForEachRouterBothWays) {
  for (const Mesh& mesh : kMeshes) {
    for (const uint32_t home : {0, 1, 4, 6, 12, 15}) {
      SCOPED_TRACE(home);
      const uint32_t routers = home == 0 ? 0 : routers_to(home);
      const uint32_t trip = (home == 0 ? 2 : 4) * mesh.column + 2 * routers * mesh.router;
      const uint32_t for_a_line = routers * (mesh.line_length - 1);
      const std::string address = fmt::format("li r22, {}; acquire", line_at_home_in(home));
      EXPECT_EQ(cycles_of("amo.load.w r1, [r22]", mesh.changes(), address), trip + 8 + 1);
      EXPECT_EQ(cycles_of("ld.w r1, [r22]", mesh.changes(), address), trip + for_a_line + 8 + 1);
      EXPECT_EQ(cycles_of("release", mesh.changes(), address + "; st.w r1, [r22]"),
                trip + for_a_line + 1);
    }
  }
}

TEST(Network, AnUnloadedMessagePaysForEachRouterOnce) {
  for (const Mesh& mesh : kMeshes) {
    const Outcome outcome = launch("bnez r27, 1f; msg.send r22, r1; 1: msg.recv r1", Mode::Mimd,
                                   mesh.changes(), "rds r22, array");
    for (uint32_t pe = 0; pe < 16; ++pe) {
      EXPECT_EQ(outcome.word(pe), 1 + 2 * mesh.column + routers_to(pe) * mesh.router + 1) << pe;
    }
    EXPECT_EQ(outcome[Counter::MessagesSent], kPasses);
    EXPECT_EQ(outcome[Counter::MessagesReceived], 16 * kPasses);
  }
}

TEST(Network, ARemoteAccessPassesTheBankBy) {
  for (const Mesh& mesh : kMeshes) {
    for (const uint32_t pe : {0, 2, 15}) {
      const std::string before =
          fmt::format("li r22, 0x70000000; li r23, {}", pe / 4 * 64 + pe % 4);
      EXPECT_EQ(
          cycles_of("remote.st [r22], r23, r1; remote.ld r1, [r22], r23", mesh.changes(), before),
          2 * (4 * mesh.column + 2 * routers_to(pe) * mesh.router + 1));
    }
  }
  const Counters counters = counted("remote.ld r1, [r23], zero", {}, "li r23, 0x70000000");
  EXPECT_EQ(counters[Counter::RemoteAccesses], kPasses);
  EXPECT_EQ(counters[Counter::MemoryStall], 12 * kPasses);
}

TEST(Network, ARequestWaitsForTheLinkAndForARemoteSlot) {
  const auto second_of_two = [](const Changes& changes) {
    return launch("remote.ld r1, [r22], zero", Mode::Mimd, with_row_of(2, changes),
                  "li r22, 0x70000000")
        .word(1);
  };
  EXPECT_EQ(second_of_two({}), 1 + 12 + 1);
  // The first holds the slot until its reply has entered, 2 L later.
  EXPECT_EQ(second_of_two({"bank.remote_slots=1"}), 2 * 2 + 1 + 12 + 1);
}

TEST(Network, TheOutboxHoldsOneWord) {
  const std::string three = ".rept 3; msg.send zero, r1; .endr";
  EXPECT_EQ(cycles_of(three, {"pe.mailbox_slots=256", "column.latency=7"}, "div r1, r1, r1"),
            2 * (7 + 1) + 1);
  const Counters counters = counted("msg.send zero, r1; msg.recv r1", {"memory.line_bytes=256"});
  EXPECT_EQ(counters[Counter::ChannelStall], (2 * 2 + 2 - 1) * kPasses);
}

TEST(Network, BackPressureReachesTheSender) {
  // PE 0 sends to PE 3, which is idle, for as long as it can.
  const Program program = build(
      "li r2, 3; 1: msg.send r2, r1; addi r1, r1, 1; div r3, r3, r3; msg.poll r3; bnez r3, 1b; "
      "la r2, sent; st.w r1, [r2]\n.bss; sent: .zero 4; .text",
      "");
  const Changes changes = in_clusters_of(1, 1, {"pe.mailbox_slots=5", "router.buffer_slots=3"});
  EXPECT_EQ(run_all_ways(program, settings_of(changes)).word(0), 5 + 4 * 3 + 1);
}

// How much longer it takes if each PE in the west sends 24 more words to its mirror image.
uint32_t cycles_for_24_more(int rows, const Changes& changes) {
  const auto last_to_finish = [&](int words) {
    const Outcome outcome = launch(
        "bnez r23, 2f; 1: msg.send r22, r1; addi r1, r1, -1; bnez r1, 1b; jump 3f; "
        "2: msg.recv r2; addi r1, r1, -1; bnez r1, 2b; 3:",
        Mode::Mimd, on_array(rows, 8, changes),
        fmt::format("li r1, {}; rds r22, place; andi r23, r22, 4; xori r22, r22, 7", words));
    uint32_t last = 0;
    for (int pe = 0; pe < rows * 8; ++pe) last = std::max(last, outcome.word(pe));
    return last;
  };
  return last_to_finish(48) - last_to_finish(24);
}

TEST(Network, ALinkCarriesAPacketACycleIfItsSlotsAllow) {
  // 16 PEs share the link, and a slot goes round in router.latency + 1 cycles.
  EXPECT_EQ(cycles_for_24_more(4, {}), 16 * 24);
  EXPECT_EQ(cycles_for_24_more(4, {"router.buffer_slots=1"}), 16 * 24 * 3);
  EXPECT_EQ(cycles_for_24_more(4, {"router.latency=7"}), 16 * 24 * 8 / 4);
}

TEST(Network, TheMeshSaturatesAtItsBisection) {
  // 32 PEs send across the middle, which has a link for each row of clusters.
  EXPECT_EQ(cycles_for_24_more(8, in_clusters_of(2, 2)), 32 * 24 / 4);
  EXPECT_EQ(cycles_for_24_more(8, in_clusters_of(4, 2)), 32 * 24 / 2);
}

constexpr const char* kGet = "dma.get r1, r22, r21, r23; dma.wait r1";

std::string of_bytes(int bytes) { return fmt::format("li r22, 0x70000000; li r23, {}", bytes); }

// To issue, to be taken up, the first piece's wait, a cycle for each piece, and dma.wait.
constexpr uint32_t transfer(int wait, int pieces) { return 2 + wait + pieces + 1; }

TEST(Dma, MovesALineACycle) {
  for (const int lines : {1, 2, 100}) {
    EXPECT_EQ(cycles_of(kGet, {}, of_bytes(32 * lines)), transfer(12, lines));
    EXPECT_EQ(cycles_of("dma.put r1, r22, r21, r23; dma.wait r1", {}, of_bytes(32 * lines)),
              transfer(4, lines));
  }
  EXPECT_EQ(cycles_of(kGet, {}, of_bytes(0)), transfer(1, 1));
}

TEST(Dma, CutsEachRowAtTheEndsOfLines) {
  const std::string straddles = of_bytes(2) + "; addi r24, r21, 31; li r2, 5; li r3, 64; li r4, 33";
  const std::string get = "dma.get r1, r22, r24, r23; dma.wait r1";
  EXPECT_EQ(cycles_of(get, {}, straddles), transfer(12, 2));
  EXPECT_EQ(cycles_of("dma.shape r2, r23, r3; " + get, {}, straddles), 1 + transfer(12, 5 * 2));
  EXPECT_EQ(cycles_of("dma.shape r2, r23, r4; " + get, {}, straddles), 1 + transfer(12, 2 + 4));
}

TEST(Dma, IsLimitedByItsSlotsByDramAndByLinks) {
  // A slot goes round in 12 + 1 cycles.
  EXPECT_EQ(cycles_of(kGet, {"dma.slots=4"}, of_bytes(32 * 40)), 9 * 13 + transfer(12, 4));
  const Changes slow_dram{"dma.slots=256", "dram.channels=1", "dram.bytes_per_cycle=8"};
  EXPECT_EQ(cycles_of("dma.get r1, r22, r20, r23; dma.wait r1", slow_dram, of_bytes(4096)),
            transfer(12 + 4096 / 8 + 80, 1));
  // Every other line comes from the other cluster, in 32 / 4 cycles.
  const Changes narrow =
      with_row_of(2, in_clusters_of(1, 1, {"router.link_bytes=4", "dma.slots=32"}));
  EXPECT_NEAR(cycles_of(kGet, narrow, of_bytes(8192)) - cycles_of(kGet, narrow, of_bytes(4096)),
              4096.0 / 2 / 4, 1);
}

TEST(Dma, OverlapsWithComputation) {
  const auto with_work = [](int instructions) {
    return cycles_of(
        fmt::format("dma.get r1, r22, r21, r23; .rept {}; nop; .endr; dma.wait r1", instructions),
        {}, of_bytes(32 * 50));
  };
  EXPECT_EQ(with_work(60), transfer(12, 50));
  EXPECT_EQ(with_work(200), 1 + 200 + 1);
}

TEST(Dma, TransfersQueueAtThePeAndAtTheColumn) {
  const std::string two = std::string("dma.get r1, r22, r21, r23; ") + kGet;
  EXPECT_EQ(cycles_of(two, {}, of_bytes(32)), 2 + transfer(12, 1));
  EXPECT_EQ(cycles_of(two, {"dma.queue=1"}, of_bytes(32)), 2 * transfer(12, 1) - 1);

  const auto last_of_two = [](int rows, int cols) {
    const Outcome outcome = launch(kGet, Mode::Mimd, on_array(rows, cols), of_bytes(32 * 10));
    return std::max(outcome.word(0), outcome.word(1));
  };
  EXPECT_EQ(last_of_two(2, 1), transfer(12, 10 + 1 + 10));  // one engine
  EXPECT_EQ(last_of_two(1, 2), transfer(12, 10 + 10));      // two, and one bank
}

TEST(Dma, IsCountedAndLeavesTheDataCacheAlone) {
  const Counters counters = counted(std::string(kGet) + "; ld.w r2, [r22]; st.w r2, [r22, 64]", {},
                                    of_bytes(45) + "; acquire");
  EXPECT_EQ(counters[Counter::DmaBytes], 45 * kPasses);
  EXPECT_EQ(counters[Counter::OperandStall], kPasses);
  EXPECT_EQ(counters[Counter::LoadMisses] + counters[Counter::StoreMisses], 0);
  // The first pass goes to DRAM: 24 cycles for the row, then the latency.
  EXPECT_EQ(counters[Counter::DmaStall], (transfer(12, 2) - 2) * kPasses + 24 + 80);
}

// Bytes to and from DRAM in a cycle, while the workers copy 2 MiB through their data caches.
double copying_rate(int side, int bytes_per_cycle) {
  const Program program = build(
      "la r1, worker; launch zero, r1, zero, zero\n.bss; .balign 64; from: .zero 4 << 20; .text",
      "rds r1, id; shli r1, r1, 5; rds r2, count; shli r2, r2, 5; li r3, 2 << 20; la r4, from; "
      "1: add r5, r4, r1; add r6, r5, r3\n"
      ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\nld.w r1\\n, [r5, 4 * \\n]\n.endr\n"
      ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\nst.w r1\\n, [r6, 4 * \\n]\n.endr\n"
      "add r1, r1, r2; blt r1, r3, 1b");
  const Changes changes{"bank.kib=8", setting("dram.bytes_per_cycle", bytes_per_cycle)};
  const Outcome outcome = run(program, settings_of(on_array(side, side, changes)), {});
  return double(outcome[Counter::DramReadBytes] + outcome[Counter::DramWriteBytes]) /
         outcome.cycles();
}

TEST(Dram, AStreamingCopyLevelsOffAtItsBandwidth) {
  // One PE takes, for each line, 20 instructions, a taken branch, a write-back and a read.
  const double alone = 2 * 32.0 / (20 + 2 + 4 + 96);
  EXPECT_NEAR(copying_rate(1, 32), alone, 0.03 * alone);
  EXPECT_NEAR(copying_rate(2, 32), 4 * alone, 0.03 * 4 * alone);
  for (const auto& [side, bandwidth] : {std::pair{16, 32}, {32, 32}, {8, 8}, {16, 8}}) {
    const double rate = copying_rate(side, bandwidth);
    EXPECT_LE(rate, bandwidth) << side;
    EXPECT_GE(rate, 0.9 * bandwidth) << side;
  }
}

}  // namespace
}  // namespace paag
