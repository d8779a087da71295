// The checker can fail: each fault, planted alone in a copy of the RTL, must be caught by the
// campaign's first programs.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/rtl/campaign/trials.h"

namespace paag {
namespace {

constexpr uint64_t kMostPrograms = 300;
constexpr uint64_t kProgramsWithRightValues = 13;

struct Fault {
  enum Kind : uint8_t { Value, Timing };

  std::string_view name;
  Kind kind;
  std::string_view module;
  std::string_view right;
  std::string_view wrong;
  bool needs_two_clusters = false;
};

// clang-format off
constexpr auto kFaults = std::to_array<Fault>({
  {"SarFillsWithZeros", Fault::Value, "paag_alu",
   "op_i == OpShiftSigned && a_i[31]", "1'b0"},
  {"MulhForgetsOneSign", Fault::Value, "paag_multiplier",
   " - (b_i[31] ? a_i : 32'd0)", ""},
  {"RemainderTakesQuotientsSign", Fault::Value, "paag_divider",
   "op_i == OpRem ? a_i[31] : ", ""},
  {"TiesRoundAwayFromZero", Fault::Value, "paag_arith_pkg",
   "x.half && (x.sticky || x.significand[0])", "x.half"},
  {"RootIgnoresOddExponent", Fault::Value, "paag_float_divider",
   "is_root && !a.exponent[0]", "1'b0"},
  {"ScoreboardIgnoresThirdSource", Fault::Value, "paag_scoreboard",
   " || number == c_i", ""},
  {"ThirdOperandIsNotBypassed", Fault::Value, "paag_register_file",
   "(next == write_i)", "(next == write_i && i != 2)"},
  {"HalfLoadTakesSignOfByte", Fault::Value, "paag_pkg",
   "signs && half[15]", "signs && half[7]"},
  {"FillOverwritesDirtyBytes", Fault::Value, "paag_data_cache",
   "overlaid(answer_i, lines_q[slot_q], dirty_bytes(slot_q))", "answer_i"},
  {"BarrierDoesNotAcquire", Fault::Value, "paag_data_cache",
   "{OpAcquire, OpBarrier, ", "{OpAcquire, "},
  {"BarrierDoesNotRelease", Fault::Value, "paag_data_cache",
   "{OpRelease, OpBarrier, ", "{OpRelease, "},
  {"ChannelLosesWordOnTake", Fault::Value, "paag_channel",
   "arrived_q == second ? arriving.word : ", ""},
  {"SmallAtomicClearsItsWord", Fault::Value, "paag_bank_port",
   "line_q[index_q] & ~bits_q | result", "result"},
  {"BankForgetsAtomicsAreDirty", Fault::Value, "paag_bank",
   "(request.access != AccessRead),", "(is_write_back(request.access)),"},
  {"ThreadsShareForwarding", Fault::Value, "paag_register_file",
   " && threads[i] == thread_i", ""},
  {"AnswerOutlivesAWriteBack", Fault::Value, "paag_aside_requests",
   "if (changes_i)", "if (1'b0)"},
  {"AnswerReplacesADirtyLine", Fault::Value, "paag_data_cache",
   " && (victim & dirty) == '0", ""},
  {"ScratchpadTakesVictimsAddress", Fault::Value, "paag_cache_lookup",
   " && !elsewhere_i", ""},
  {"ScratchpadStartsUncleared", Fault::Value, "paag_scratchpad",
   "written_q[row] ? rows_q[row] : '0", "rows_q[row]"},
  {"ShapeOutlivesItsTransfer", Fault::Value, "paag_transfer_unit",
   "transfers ? 1 : a_i", "transfers ? rows_q : a_i"},
  {"DmaIgnoresTheMemoryStride", Fault::Value, "paag_dma_cutter",
   "+ transfer_q.memory_stride", "+ transfer_q.bytes"},
  {"ReductionForgetsOtherThreads", Fault::Value, "paag_system_unit",
   "combined(kind_i.meeting, arrival_o.value, a_i)", "a_i"},
  {"PartitionsStartInColumnZero", Fault::Value, "paag_partition_member",
   "Col - launch_q.rectangle.col", "Col"},
  {"MessagesComeFromTheFirstPe", Fault::Value, "paag_post_office",
   " + 6'(32'(sender_q) % Cols)", ""},

  {"RedirectTakesACycleMore", Fault::Timing, "paag_sequencer",
   "BranchPenalty, CounterBranchStall", "BranchPenalty + 1, CounterBranchStall"},
  {"RootTakesAsLongAsDivide", Fault::Timing, "paag_sequencer",
   "PeFloatDivideLatency, Counter", "inst_q.op == OpFloatSqrt ? 18 : PeFloatDivideLatency, Counter"},
  {"ScoreboardRunsDuringFetch", Fault::Timing, "paag_sequencer",
   "{CounterOperandStall, ", "{CounterFetchStall, CounterOperandStall, "},
  {"ScoreboardWaitsForZero", Fault::Timing, "paag_scoreboard",
   "number != '0 && ", ""},
  {"InstructionCacheUsesOneWay", Fault::Timing, "paag_fetch",
   "(32'(fill_way) + 1) % Ways", "0"},
  {"CachesEvictTheNewest", Fault::Timing, "paag_way_chooser",
   "order[way] == '0", "order[way] != '0"},
  {"ChannelHasASlotLess", Fault::Timing, "paag_channel",
   "claimed_q != {!freed_q.lap,", "after(claimed_q) != {!freed_q.lap,"},
  {"BarrierOpensACycleLate", Fault::Timing, "paag_meetings",
   "ClusterBarrierLatency - 2", "ClusterBarrierLatency - 1"},
  {"CallsDoNotCountDepth", Fault::Timing, "paag_group_chooser",
   "inverted_depth: ~depth_q", "inverted_depth: '0"},
  {"AtomicsKeepTheDeadline", Fault::Timing, "paag_group_chooser",
   "if (polls_i) state.slice = '0;", ""},
  {"TurningPointsWakeNoLane", Fault::Timing, "paag_group_chooser",
   "state.blocked &= ~can_wake;", ""},
  {"BankRestsAfterEachRequest", Fault::Timing, "paag_bank",
   "interval_t'(BankInterval - 1)", "interval_t'(BankInterval)"},
  {"LowestThreadAlwaysWins", Fault::Timing, "paag_thread_manager",
   "ready & threads_t'('1) << current_q << 1", "ready & ~current"},
  {"PollKeepsItsThread", Fault::Timing, "paag_thread_manager",
   " || op_i == OpPoll", ""},
  {"AnswersAreNeverCached", Fault::Timing, "paag_aside_requests",
   "= stale_q[thread_i]", "= 1'b1"},
  {"TurningPointsWakeNoColumn", Fault::Timing, "paag_group_chooser",
   "state.in_column &= ~can_wake;", ""},
  {"DmaQueueHasAPlaceLess", Fault::Timing, "paag_transfer_unit",
   "count_t'(DmaQueue)", "count_t'(DmaQueue - 1)"},
  {"MeetingsCrossBordersForFree", Fault::Timing, "paag_meetings",
   "sum += time_t'(ClusterSpanLatency)", "sum += '0", true},
  {"RoutersNeverTakeTurns", Fault::Timing, "paag_router",
   ".serve_i (leave_o[side])", ".serve_i (1'b0)", true},
});
// clang-format on

Settings machine_for(const Fault& fault) {
  Settings settings = machine_named("small");
  if (fault.needs_two_clusters) settings.cluster_cols = 1;
  return settings;
}

RtlSources planted(const Fault& fault, const Settings& settings) {
  RtlSources sources = rtl_sources(settings);
  std::string& text = sources.at(fmt::format("{}.sv", fault.module));
  const size_t place = text.find(fault.right);
  if (place == std::string::npos || place != text.rfind(fault.right)) {
    throw std::logic_error(
        fmt::format("{}: {} must say '{}' exactly once", fault.name, fault.module, fault.right));
  }
  text.replace(place, fault.right.size(), fault.wrong);
  return sources;
}

TEST(PlantedFaults, AllFitTheRtl) {
  for (const Fault& fault : kFaults) EXPECT_NO_THROW(planted(fault, machine_for(fault)));
}

class PlantedFault : public testing::TestWithParam<Fault> {
 protected:
  struct Catch {
    uint64_t number;
    Trial trial;
  };

  std::optional<Catch> first_catch(Check check, uint64_t programs) const {
    for (uint64_t number = 0; number < programs; ++number) {
      for (const Mode mode : {Mode::Simd, Mode::Mimd}) {
        const Trial trial{rtl_, settings_, mode, check, default_threads(number, settings_)};
        const std::string report = trial.run(numbered_program(number, settings_).text()).mismatch;
        if (report.empty()) continue;
        fmt::print("{} check, program {}: {}\n", check == Check::Cycles ? "cycle" : "value", number,
                   report.substr(0, report.find('\n')));
        return Catch{number, trial};
      }
    }
    return std::nullopt;
  }

  const Settings settings_ = machine_for(GetParam());
  const VerilatedRtl rtl_{planted(GetParam(), settings_), {.optimise = false}};
};

TEST_P(PlantedFault, IsCaught) {
  const std::optional<Catch> caught = first_catch(Check::Cycles, kMostPrograms);
  if (!caught) FAIL() << "no program shows it";
  if (GetParam().kind == Fault::Value) {
    EXPECT_TRUE(first_catch(Check::Values, kMostPrograms));
  } else {
    EXPECT_FALSE(first_catch(Check::Values, caught->number + kProgramsWithRightValues));
  }

  // A wrong result of one instruction needs little more than that instruction.
  if (GetParam().module == "paag_alu") {
    const std::string shrunk = caught->trial.shrink(numbered_program(caught->number, settings_));
    EXPECT_NE(caught->trial.run(shrunk).mismatch, "");
    EXPECT_LE(std::ranges::count(shrunk, '\n'), 30) << shrunk;
  }
}

INSTANTIATE_TEST_SUITE_P(All, PlantedFault, testing::ValuesIn(kFaults),
                         [](const auto& info) { return std::string(info.param.name); });

}  // namespace
}  // namespace paag
