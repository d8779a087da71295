// A line for each instruction, with tabs between its columns.
#include <algorithm>
#include <unordered_map>

#include "asm/disassembler.h"
#include "traces/code_index.h"
#include "traces/timeline/trace_writer.h"

namespace paag {
namespace {

// So that no name can break a line or a column.
std::string without_controls(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, '?');
  return text;
}

class InstructionLog final : public TraceWriter {
 public:
  explicit InstructionLog(const TraceSubject& subject)
      : TraceWriter(subject), index_(subject.program), pes_(subject.pes.size()) {
    print("# PAAG instruction log, version 1\n");
    print("# cycle\tpe\tthread\tpc\tinstruction\tresult\tfunction\tline\tstalls before it\n");
  }

  void write(const Activity& activity) override {
    Stalls& pe = pes_[activity.pe];
    if (pe.cause != kIssuing) pe.cycles[pe.cause] += activity.cycle - pe.since;
    const bool has_stalled = std::exchange(pe.cause, activity.cause) != kIssuing;
    pe.since = activity.cycle;
    if (activity.cause != kIssuing) return;
    const Text& text = text_of(activity);
    const PeCoord coord = subject_.pes[activity.pe];
    print("{}\t{},{}\t{}\t{}\t{:08x}\t{}\t", activity.cycle, coord.row, coord.col, activity.thread,
          text.instruction, activity.result, text.source);
    const char* separator = "";
    for (Cause cause = 1; has_stalled && cause < kCauseCount; ++cause) {
      if (pe.cycles[cause] == 0) continue;
      print("{}{}={}", std::exchange(separator, " "), cause_name(cause),
            std::exchange(pe.cycles[cause], 0));
    }
    print("\n");
  }

  void write_end(CycleRange /*traced*/, const Statistics& /*statistics*/) override {}

 private:
  struct Stalls {
    std::array<Cycle, kCauseCount> cycles{};
    Cause cause = kIssuing;
    Cycle since = 0;
  };
  struct Text {
    std::string instruction;
    std::string source;
  };

  const Text& text_of(const Activity& issue) {
    const auto [entry, is_new] = texts_.try_emplace(issue.pc);
    if (is_new) {
      const auto decoded = disassembler_.disassemble(issue.word);
      entry->second = {fmt::format("{:08x}\t{}", issue.pc, decoded ? decoded->text : "?"),
                       without_controls(subject_.program.function_at(issue.pc)) + '\t' +
                           without_controls(index_.line_at(issue.pc))};
    }
    return entry->second;
  }

  Disassembler disassembler_;
  CodeIndex index_;
  std::vector<Stalls> pes_;
  std::unordered_map<Address, Text> texts_;
};

}  // namespace

std::unique_ptr<TraceWriter> make_instruction_log(const TraceSubject& subject) {
  return std::make_unique<InstructionLog>(subject);
}

}  // namespace paag
