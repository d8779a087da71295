// Corners that random programs seldom reach, on the RTL and the model.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "rtl_cosim/lockstep/cosimulate.h"
#include "rtl_cosim/lockstep/taped_host.h"
#include "tests/sim/harness.h"

namespace paag {
namespace {

using Cause = Stop::Cause;

struct Chip {
  Settings settings;
  VerilatedRtl rtl{rtl_sources(settings)};
};

const Chip& plain() {
  static const Chip machine{settings_of({"array.rows=2", "array.cols=3"})};
  return machine;
}

Settings settings_in(const char* file) {
  Settings settings;
  apply_settings_file(settings, std::filesystem::path(PAAG_MACHINES) / file);
  return settings;
}

const Chip& odd() {
  static const Chip machine{settings_in("odd.toml")};
  return machine;
}

const Chip& clusters() {
  static const Chip machine{settings_in("clusters.toml")};
  return machine;
}

RunResult agreed(const Chip& machine, const Program& program, const RunOptions& options) {
  const Verdict verdict = cosimulate(machine.rtl, machine.settings, program, {.run = options});
  EXPECT_EQ(verdict.mismatch, "");
  return verdict.result;
}

void expect_stop(Cause cause, const std::string& serial, const std::string& worker = "nop") {
  SCOPED_TRACE(serial + " / " + worker);
  const Program program = build(serial, worker);
  for (const Chip* machine : {&plain(), &odd()}) {
    for (const Mode mode : {Mode::Mimd, Mode::Simd}) {
      EXPECT_EQ(agreed(*machine, program, in_mode(mode)).stop.cause, cause);
    }
  }
}

// The bound falls in each state of the sequencers, queues, banks and controllers.
void try_every_cycle_bound(const Program& program) {
  for (const Mode mode : {Mode::Mimd, Mode::Simd}) {
    RunOptions options = in_mode(mode);
    const RunResult whole = agreed(odd(), program, options);
    ASSERT_EQ(whole.stop.cause, Cause::Exit);
    for (options.max_cycles = 1; options.max_cycles < whole.statistics.cycles;
         ++options.max_cycles) {
      ASSERT_EQ(agreed(odd(), program, options).stop.cause, Cause::CycleBound);
      if (testing::Test::HasFailure()) return;
    }
  }
}

// Runs it on both machines of several clusters, and expects `count(PEs)` of a counter.
void expect_count(const Program& program, Counter counter, uint64_t (*count)(uint64_t)) {
  for (const Chip* machine : {&clusters(), &odd()}) {
    for (const Mode mode : {Mode::Mimd, Mode::Simd}) {
      const RunResult result = agreed(*machine, program, in_mode(mode));
      EXPECT_EQ(result.stop.cause, Cause::Exit);
      EXPECT_EQ(result.statistics.total[counter], count(machine->settings.pe_count()));
    }
  }
}

constexpr const char* kLaunch = "movi r1, 1; launch zero, r1, zero, zero";

TEST(Lockstep, FaultsInSerialCodeAndInOneWorker) {
  for (const char* faulty :
       {"trap", ".word 0", "ld.w r3, [zero, 0]", "ld.h r3, [sp, -3]", "ld.b r3, [zero, -1]",
        "la r3, _start; st.b r3, [r3, 0]", "la r3, _start; amo.add.w r3, [r3], r3",
        "la r3, _start; addi r3, r3, 2; jumpr r3", "callr zero", "addi sp, sp, 8",
        "movhi r3, 0x10000; sub sp, sp, r3", "mov north, zero", "mark zero", "movi r3, 4; mark r3",
        "movi r3, 3; launch zero, r3, r3, r3", "movi r3, 99; host r3, r3, r3, r3",
        "movi r3, 3; host r3, r3, zero, r3"}) {
    expect_stop(Cause::Fault, faulty);
    expect_stop(Cause::Fault, kLaunch, fmt::format("rds r2, id; bnei r2, 1, 1f; {}; 1:", faulty));
  }
  expect_stop(Cause::Fault, kLaunch, kLaunch);
  expect_stop(Cause::Fault, kLaunch, "rds r2, id; bnez r2, 1f; mov east, r2; 1:");
}

TEST(Lockstep, RunningOffTheEndOfTheCodeFaults) {
  std::string code = ".globl _start; _start: nop";
  for (int words = 1; words <= 17; ++words, code += "; nop") {
    EXPECT_EQ(agreed(odd(), build(code), {}).stop.cause, Cause::Fault);
  }
}

TEST(Lockstep, Deadlocks) {
  expect_stop(Cause::Deadlock, "mov r1, north");
  expect_stop(Cause::Deadlock, "1: fadd east, r1, r1; jump 1b");
  expect_stop(Cause::Deadlock, kLaunch, "rds r2, id; beqz r2, 1f; barrier; 1:");
  expect_stop(Cause::Deadlock, kLaunch, "barrier; mov r1, west");
  expect_stop(Cause::Deadlock, kLaunch,
              "rds r2, col; beqz r2, 1f; add r1, west, east; 1: fdiv east, r2, r2");
}

TEST(Lockstep, OthersRunOnToTheEndOfTheEpoch) {
  const Program program = build(kLaunch, "rds r2, id; 1: bnei r2, 3, 1b; trap");
  EXPECT_EQ(agreed(odd(), program, {}).statistics.cycles, odd().settings.cluster_epoch);
  expect_stop(Cause::Exit, kLaunch, "rds r2, row; 1: beqz r2, 1b; host r1, zero, r2, zero");
}

TEST(Lockstep, EveryCycleBound) {
  try_every_cycle_bound(build(
      fmt::format("la r4, _start; mark r4; {}; barrier; mark zero", kLaunch),
      "rds r2, col; st.w r2, [sp, -4]; bnez r2, 1f; fadd east, r2, r2; jump 2f; "
      "1: bnei r2, 1, 2f; div r3, west, r2; 2: barrier; addi r4, sp, -4; amo.load.w r3, [r4]"));
}

// The first row has two threads, the second the run's mode and the longer way to go.
TEST(Lockstep, EveryCycleBoundWithPartitionsDmaAndMessages) {
  try_every_cycle_bound(
      build("movi r1, 1; li r2, 0x2000ca; launch zero, r1, zero, r2; li r2, 0x204080; launch zero, "
            "r1, r1, r2",
            R"(movhi r2, 0x70000; addi r3, sp, -300; movi r4, 200; dma.put r5, r2, r3, r4
         rds r6, place; msg.send r6, r5; remote.ld r7, [r2], zero; msg.recv r7
         rds r8, argument; beqz r8, 1f; dma.get r5, r2, r3, r4; dma.wait r5; reduce.add r5; 1:)"));
}

TEST(Lockstep, FaultsOfDma) {
  for (const char* operands :
       {"addi r2, r2, -1", "mov r2, r3", "rds r5, scratchpad; add r2, r2, r5; addi r2, r2, -199",
        "movi r3, 0xffff", "li r3, 0xfffeff80", "mov r3, r2", "movi r4, -1",
        "movi r5, 3; movhi r6, 0x10; dma.shape r5, r6, r4",
        "movi r5, 3; movhi r6, 0x10000; dma.shape r5, r4, r6"}) {
    for (const char* transfer : {"dma.get r5, r2, r3, r4", "dma.put r5, r2, r3, r4; dma.wait r5"}) {
      const std::string faulty = fmt::format(
          "movhi r2, 0x70000; addi r3, sp, -1000; movi r4, 200; {}; {}", operands, transfer);
      expect_stop(Cause::Fault, faulty);
      expect_stop(Cause::Fault, kLaunch, fmt::format("rds r2, row; beqz r2, 1f; {}; 1:", faulty));
    }
  }
}

// What is on its way when the sequencers have stopped still counts, as far as the epoch goes.
TEST(Lockstep, DmaAndMessagesOutlastTheSequencers) {
  const std::string puts =
      "movhi r2, 0x70000; addi r3, sp, -4000; movi r4, 4000; dma.put r5, r2, r3, r4; "
      "dma.get r5, r2, r3, r4; rds r6, array; msg.send r6, r5; ";
  expect_stop(Cause::Exit, puts + "host zero, zero, zero, zero");
  expect_stop(Cause::Fault, kLaunch, puts + "trap");
  expect_stop(Cause::Deadlock, kLaunch, puts + "1: msg.recv r7; jump 1b");
  expect_stop(Cause::Deadlock, kLaunch, puts + "1: msg.send r6, r5; jump 1b");
}

TEST(Lockstep, EveryPeMulticastsToAll) {
  expect_count(build(kLaunch, R"(
      rds r2, array; rds r3, count; movi r5, 30; mul r4, r3, r5
  1:  msg.poll r6; andi r7, r6, 1; beqz r7, 2f; msg.recv r8; rds r8, sender; addi r4, r4, -1
  2:  andi r7, r6, 2; beqz r7, 3f; beqz r5, 3f; msg.send r2, r5; addi r5, r5, -1
  3:  or r7, r4, r5; bnez r7, 1b)"),
               Counter::MessagesReceived, [](uint64_t pes) { return 30 * pes * pes; });
}

// All PEs fill the meshes with pieces of every alignment, while they race for those bytes, in
// memory and in the first PE's scratchpad.
TEST(Lockstep, DmaRacesWithLoadsAndRemoteAccesses) {
  expect_count(build(kLaunch, R"(
      movhi r2, 0x70000; la r3, area; rds r9, id; movi r10, 12; movi r4, 3; movi r11, 150; movi r12, 333
  1:  muli r9, r9, 109; addi r9, r9, 89; andi r5, r9, 0xff; add r5, r5, r2
      shri r6, r9, 3; andi r6, r6, 0xfff; add r6, r6, r3
      dma.shape r4, r11, r12; dma.put r7, r5, r6, r11; dma.get r7, r5, r6, r12
      andi r5, r5, -4; movi r13, 6
  2:  ld.w r8, [r5, 0]; add r8, r8, r9; st.w r8, [r5, 8]; remote.st [r5], zero, r8
      addi r5, r5, 28; remote.ld r8, [r5], zero; addi r13, r13, -1; bnez r13, 2b
      addi r10, r10, -1; bnez r10, 1b
      .bss; area: .zero 8192; .text)"),
               Counter::DmaBytes, [](uint64_t pes) { return 12 * (3 * 150 + 333) * pes; });
}

// The RTL has its own decoder. Most words are illegal for one stray bit alone.
TEST(Lockstep, EveryEncodingWithAStrayBit) {
  std::mt19937 random(1);
  const Chip machine{settings_of({"array.rows=1", "array.cols=1"})};
  RunOptions options;
  options.max_cycles = 1000;
  options.engine = Engine::Reference;
  int faults = 0;
  for (const Encoding& encoding : all_encodings()) {
    for (const uint32_t field : {0, 8, 14, 20, 26}) {
      const uint32_t word =
          (encoding.major << 26 | encoding.function) ^ 1U << (field + random() % 6);
      const Program program = build(fmt::format(".word {}", word), "nop");
      const bool faulted = agreed(machine, program, options).stop.cause == Cause::Fault;
      EXPECT_TRUE(faulted || encoding_of(word) != nullptr) << std::hex << word;
      faults += faulted;
    }
  }
  EXPECT_GT(faults, 100);
}

TEST(Lockstep, RegionNamedInDirtyBytes) {
  const Program program =
      build(kLaunch, "movi r2, 0x4241; st.w r2, [sp, -4]; addi r3, sp, -4; mark r3; mark zero");
  EXPECT_EQ(agreed(odd(), program, {}).statistics.regions.at("AB").entries, 6);
}

class CountingInput : public QuietHost {
 public:
  size_t read(std::span<char> buffer) override {
    for (char& byte : buffer) byte = static_cast<char>(++count_ % 251);
    return buffer.size();
  }

 private:
  uint32_t count_ = 0;
};

// Each worker has the host fill and print bytes of its own, in lines that all share. The bank is
// tiny, so these are found in every place: DRAM, slots, ports, victims and queued write-backs.
TEST(Lockstep, HostReachesLinesOnTheirWay) {
  const Program program = build(kLaunch, R"(
      rds r2, id; la r3, area; adds r3, r3, r2, 3; muli r9, r2, 7; movi r4, 600
  1:  muli r9, r9, 109; addi r9, r9, 89; andi r5, r9, 0x1f00; add r5, r5, r3
      st.b r4, [r5, 1]; st.h r9, [r5, 6]; andi r6, r9, 0x40; beqz r6, 2f
      movi r6, 2; movi r7, 3; host zero, r6, r5, r7
  2:  movi r6, 3; movi r7, 8; host zero, r6, r5, r7
      andi r6, r9, 0x80; beqz r6, 3f; ld.w r8, [r5, 0]
  3:  addi r4, r4, -1; bnez r4, 1b
      .bss; .balign 64; area: .zero 8192; .text)");
  for (const Mode mode : {Mode::Mimd, Mode::Simd}) {
    for (const uint32_t dram_latency : {1, 7, 30}) {
      Settings settings = odd().settings;
      settings.dram_latency = dram_latency;
      CountingInput host;
      Device device(settings, {}, program, host);
      const Verdict verdict = cosimulate(odd().rtl, settings, device, device.load_arguments({}),
                                         host, {.run = in_mode(mode)});
      EXPECT_EQ(verdict.mismatch, "");
      EXPECT_EQ(verdict.result.stop.cause, Cause::Exit);
      EXPECT_GT(verdict.result.statistics.total[Counter::DramWriteBytes], 10000);
    }
  }
}

TEST(Lockstep, AnInterruptStopsBothAtOneCycle) {
  struct Impatient : QuietHost {
    bool keep_going(Cycle now) override { return now < 1000; }
  } host;
  Device device(odd().settings, {}, build(kLaunch, "1: st.w r1, [sp, -4]; release; jump 1b"), host);
  const Verdict verdict =
      cosimulate(odd().rtl, odd().settings, device, device.load_arguments({}), host, {});
  EXPECT_EQ(verdict.mismatch, "");
  EXPECT_EQ(verdict.result.stop.cause, Cause::Interrupt);
  EXPECT_EQ(verdict.result.statistics.cycles, 1000);
}

}  // namespace
}  // namespace paag
