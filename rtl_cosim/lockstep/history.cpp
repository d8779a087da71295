#include "rtl_cosim/lockstep/history.h"

#include <fmt/core.h>

#include <algorithm>

#include "asm/disassembler.h"
#include "support/text.h"

namespace paag {
namespace {

constexpr size_t kShown = 8;

// The RTL may be this far ahead when a difference is found.
constexpr size_t kKept = 2 * kMostRetirementDelay;

}  // namespace

std::string describe(const Retirement& retirement, uint32_t word) {
  static const Disassembler disassembler;
  const auto instruction = disassembler.disassemble(word);
  std::string text = instruction ? instruction->text : fmt::format(".word {:#010x}", word);
  std::ranges::replace(text, '\t', ' ');
  const Instruction decoded = decode(word, retirement.pc);
  if (decoded.d == kNoRegister && decoded.sends == kNoDirection && retirement.result == 0) {
    return fmt::format("{:#x}  {}", retirement.pc, text);
  }
  return fmt::format("{:#x}  {} = {:#010x}", retirement.pc, text, retirement.result);
}

void History::add(const RtlRetirement& retirement) {
  std::deque<RtlRetirement>& recent = pes_[retirement.pe];
  if (recent.size() == kKept) recent.pop_front();
  recent.push_back(retirement);
}

std::string History::report(const Difference& difference, std::string_view other_side) const {
  std::vector<RtlRetirement> before;
  if (difference.pe) {
    std::ranges::copy_if(pes_[*difference.pe], std::back_inserter(before),
                         [&](const Retirement& one) { return one.cycle < difference.cycle; });
  }

  // Library code has no lines, but the last call says whose line it serves.
  ThreadState thread;
  for (const RtlRetirement& one : before) {
    thread.pc = one.pc;
    if (decode(one.word, one.pc).d == kLinkRegister) thread.registers[kLinkRegister] = one.result;
  }
  thread.pc = difference.pc.value_or(thread.pc);

  std::string text = fmt::format("mismatch at cycle {}", with_commas(difference.cycle));
  if (difference.pe) text += " on " + name_of(place_of(*difference.pe, settings_));
  if (thread.pc != 0) {
    const auto no_memory = [](Address /*address*/) { return std::optional<uint32_t>(); };
    text += fmt::format(" ({})", SourceMap(program_).describe(thread, no_memory));
  }
  text += ": " + difference.what;
  if (!difference.rtl.empty()) {
    const size_t width = other_side.size() + 1;
    text += fmt::format("\n  {:<{}} {}\n  {}: {}", "RTL:", width, difference.rtl, other_side,
                        difference.expected);
  }
  if (!before.empty()) text += "\nbefore that, in cycle:";
  for (const RtlRetirement& one : std::span(before).last(std::min(before.size(), kShown))) {
    text += fmt::format("\n  {:>11}  {}", with_commas(one.cycle), describe(one, one.word));
  }
  return text;
}

}  // namespace paag
