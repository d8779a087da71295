// A value change dump (IEEE 1364), in which a nanosecond is a cycle.
#include "traces/timeline/trace_writer.h"

namespace paag {
namespace {

class VcdWriter final : public TraceWriter {
 public:
  explicit VcdWriter(const TraceSubject& subject) : TraceWriter(subject) {
    print("$version PAAG {}, trace version 1 $end\n$timescale 1ns $end\n$scope module array $end\n",
          PAAG_VERSION);
    for (const PeCoord coord : subject.pes) {
      const uint32_t pe = last_.size();
      last_.push_back({.cause = kCauseCount});
      print("$scope module pe_{}_{} $end\n", coord.row, coord.col);
      print("$var wire 32 {} pc [31:0] $end\n", code(pe, kPc));
      print("$var wire 32 {} instruction [31:0] $end\n", code(pe, kInstruction));
      print("$var wire 32 {} result [31:0] $end\n", code(pe, kResult));
      print("$var wire 3 {} thread [2:0] $end\n", code(pe, kThread));
      for (Cause cause = 0; cause < kCauseCount; ++cause) {
        print("$var wire 1 {} {} $end\n", code(pe, cause), cause_name(cause));
      }
      print("$upscope $end\n");
    }
    print("$upscope $end\n$enddefinitions $end\n");
  }

  void write(const Activity& activity) override {
    if (std::exchange(now_, activity.cycle) != activity.cycle) print("#{}\n", now_);
    const uint32_t pe = activity.pe;
    Activity& last = last_[pe];
    if (last.cause == kCauseCount) {
      for (Cause cause = 0; cause < kCauseCount; ++cause) {
        print("{:d}{}\n", cause == activity.cause, code(pe, cause));
      }
    } else if (last.cause != activity.cause) {
      print("0{}\n1{}\n", code(pe, last.cause), code(pe, activity.cause));
    }
    last.cause = activity.cause;
    if (activity.cause != kIssuing) return;
    const bool is_first = last.pc == 0;
    const auto change = [&](Signal signal, uint32_t Activity::* field) {
      if (!is_first && last.*field == activity.*field) return;
      print("b{:b} {}\n", activity.*field, code(pe, signal));
    };
    change(kPc, &Activity::pc);
    change(kInstruction, &Activity::word);
    change(kResult, &Activity::result);
    change(kThread, &Activity::thread);
    last = activity;
  }

  void write_end(CycleRange traced, const Statistics& /*statistics*/) override {
    print("#{}\n", traced.end);
  }

 private:
  enum Signal : uint8_t { kPc = kCauseCount, kInstruction, kResult, kThread };

  // A short name of letters.
  static std::string code(uint32_t pe, uint32_t signal) {
    constexpr uint32_t kLetters = 26;
    std::string letters(1, 'A' + signal);
    for (; pe != 0; pe /= kLetters) letters += 'a' + pe % kLetters;
    return letters;
  }

  std::vector<Activity> last_;
  Cycle now_ = kNever;
};

}  // namespace

std::unique_ptr<TraceWriter> make_vcd_writer(const TraceSubject& subject) {
  return std::make_unique<VcdWriter>(subject);
}

}  // namespace paag
