#include "sim/translate/streak_planner.h"

#include <set>

namespace paag {
namespace {

constexpr size_t kLongestStreak = 256;     // instructions
constexpr uint32_t kFewestRounds = 4;      // on average, or the look ahead costs more than it saves
constexpr size_t kMostFollowedLanes = 64;  // of all accesses together

using Stride = std::optional<int32_t>;

// The blocks that follow one another from `head` to a branch back to it, or none.
std::vector<uint32_t> loop_from(const Code& code, const Trace& trace, uint32_t head) {
  std::vector<uint32_t> loop;
  size_t instructions = 0;
  for (uint32_t number = head; number != kNoBlock; number = trace.blocks[number].following) {
    const Block& block = trace.blocks[number];
    loop.push_back(number);
    if ((instructions += block.issue_cycles.size()) > kLongestStreak) break;
    const Address pc = block.end() - kWordBytes;
    const Instruction& last = code.at(pc);
    if (last.unit != Unit::Branch) continue;
    if (last.indirect || last.op == Op::Call) break;
    if (block.targets == std::vector{head}) return loop;
    if (!last.is_conditional() || last.is_turning_point(pc)) break;
  }
  return {};
}

bool mostly_goes_round(const Trace& trace, const std::vector<uint32_t>& loop) {
  const Block::Usage& first = trace.blocks[loop.front()].usage;
  const Block::Usage& last = trace.blocks[loop.back()].usage;
  uint64_t fewest = first.lane_runs;
  for (const uint32_t block : loop) fewest = std::min(fewest, trace.blocks[block].usage.lane_runs);
  if (fewest == 0) return false;
  const double goes_through = static_cast<double>(fewest) / static_cast<double>(first.lane_runs);
  const double goes_back = static_cast<double>(last.redirected) / static_cast<double>(last.runs);
  return goes_through * goes_back >= 1 - 1.0 / kFewestRounds;
}

// Of the registers as a round starts: those that a round leaves alone, or adds a constant to.
std::array<Stride, kRegisterRows> strides_at_head(std::span<const Instruction> round) {
  struct Sum {
    Register base;
    uint32_t offset;
  };
  std::array<std::optional<Sum>, kRegisterRows> sums;
  for (Register number = 0; number < kRegisterRows; ++number) sums[number] = Sum{number, 0};
  for (const Instruction& inst : round) {
    std::optional<Sum> sum;
    if (inst.unit == Unit::Alu && inst.op == Op::Add && inst.b == kZero) sum = sums[inst.a];
    if (sum) sum->offset += inst.immediate;
    sums[inst.d] = sum;
  }
  std::array<Stride, kRegisterRows> strides;
  for (Register number = 0; number < kRegisterRows; ++number) {
    const std::optional<Sum>& sum = sums[number];
    if (sum && sum->base == number) strides[number] = sum->offset;
  }
  return strides;
}

// Of its result, or of an access's address.
Stride stride_of(const Instruction& inst, const std::array<Stride, kRegisterRows>& strides) {
  const Stride &first = strides[inst.a], &second = strides[inst.b];
  if (!first || !second || inst.unit == Unit::Branch) return std::nullopt;
  const auto a = static_cast<uint32_t>(*first);
  const uint32_t b = static_cast<uint32_t>(*second) << inst.scale;
  if (inst.accesses_cache() || inst.op == Op::Add) return a + b;
  if (inst.op == Op::Sub) return a - b;
  if (inst.op == Op::ShiftLeft && inst.b == kZero) return a << inst.immediate % 32;
  return a == 0 && b == 0 && strides[inst.c] == 0 ? Stride{0} : std::nullopt;
}

std::vector<Stride> strides_in(std::span<const Instruction> round) {
  std::array<Stride, kRegisterRows> of_registers = strides_at_head(round);
  std::vector<Stride> strides;
  for (const Instruction& inst : round) {
    strides.push_back(stride_of(inst, of_registers));
    of_registers[inst.d] = inst.accesses_cache() ? std::nullopt : strides.back();
  }
  return strides;
}

// An access is followed only while it stays in its line, so together they must be slow to leave.
void choose_followed(std::span<const Instruction> round, uint32_t line_bytes, uint32_t lanes,
                     std::vector<Stride>& strides) {
  std::set<std::tuple<Register, Register, uint32_t>> addresses;
  int64_t bytes_moved = 0;
  for (size_t i = 0; i < round.size(); ++i) {
    const Instruction& inst = round[i];
    Stride& stride = strides[i];
    if (!inst.accesses_cache() || !stride) continue;
    const int64_t pace = std::abs(int64_t{*stride});
    if (pace % inst.access_bytes != 0 || pace * kFewestRounds > line_bytes) {
      stride.reset();
    } else if (addresses.emplace(inst.a, inst.b, inst.immediate).second) {
      bytes_moved += pace;
    }
  }
  size_t followed_lanes = 0;
  for (size_t i = 0; i < round.size(); ++i) {
    if (!round[i].accesses_cache() || !strides[i]) continue;
    if ((strides[i] != 0 && bytes_moved > line_bytes) ||
        (followed_lanes += lanes) > kMostFollowedLanes) {
      strides[i].reset();
    }
  }
}

}  // namespace

std::optional<Streak> plan_streak(const Code& code, const Settings& settings, const Trace& trace,
                                  uint32_t head) {
  Streak streak;
  streak.blocks = loop_from(code, trace, head);
  if (streak.blocks.empty() || !mostly_goes_round(trace, streak.blocks)) return std::nullopt;
  const Block& last = trace.blocks[streak.blocks.back()];
  const std::span round(&code.at(trace.blocks[head].pc), &code.at(last.end()));
  const auto is_special = [](const Instruction& inst) {
    return inst.uses_channels() || inst.checks_stack() || is_delegated(inst);
  };
  if (std::ranges::any_of(round, is_special)) return std::nullopt;

  streak.cycles = last.redirect_stall;
  for (const uint32_t block : streak.blocks) streak.cycles += trace.blocks[block].cycles;
  streak.strides = strides_in(round);
  choose_followed(round, settings.memory_line_bytes,
                  trace.mode == Mode::Simd ? settings.simd_width() : 1, streak.strides);
  for (size_t i = 0; i + 1 < round.size(); ++i) {
    streak.has_side_exits |=
        round[i].unit == Unit::Branch || (round[i].accesses_cache() && !streak.strides[i]);
  }
  return streak;
}

}  // namespace paag
