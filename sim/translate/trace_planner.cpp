#include "sim/translate/trace_planner.h"

#include <map>
#include <queue>

namespace paag {
namespace {

constexpr uint32_t kLongestBlock = 64;
constexpr uint32_t kLongestTrace = 600;

// Follows straight code as the sequencer would if it never had to wait.
struct DryRun {
  DryRun(const PipelineTiming& pipeline, const Scoreboard::Pending& pending) : timing(pipeline) {
    scoreboard.restore(pending);
  }

  void stall(Counter cause, uint32_t steps) {
    scoreboard.advance(steps);
    per_issue[cause] += steps;
    cycles += steps;
  }

  void await_operands(const Instruction& inst) {
    stall(Counter::OperandStall, scoreboard.operand_stall(inst));
  }

  void issue(const Instruction& inst) {
    scoreboard.issue(inst, timing);
    count_retirement(inst, per_lane);
    ++per_issue[Counter::Issues];
    ++cycles;
    stall(Counter::DivideStall, timing.hold(inst.unit));
  }

  const PipelineTiming& timing;
  Scoreboard scoreboard;
  uint32_t cycles = 0;
  Counters per_lane;
  Counters per_issue;
};

Block plan_block(const Code& code, const PipelineTiming& timing, Profile& profile, Address pc,
                 const Scoreboard::Pending& pending) {
  Block block;
  block.pc = pc;
  block.pending = pending;
  DryRun run(timing, pending);
  do {
    const Instruction& inst = code.at(block.end());
    run.await_operands(inst);
    block.issue_cycles.push_back(run.cycles);
    run.issue(inst);
  } while (block.issue_cycles.size() < kLongestBlock && !profile.is_leader(block.end()) &&
           !profile.is_often_fetched(block.end()) && block.end() < code.end());
  block.cycles = run.cycles;
  block.redirect_stall = run.scoreboard.redirect_stall(timing);
  block.pending_after = run.scoreboard.pending();
  block.per_lane = Increments(run.per_lane);
  block.per_issue = Increments(run.per_issue);
  return block;
}

std::vector<Address> targets_of(const Code& code, Profile& profile, const Block& block) {
  const Address pc = block.end() - kWordBytes;
  const Instruction& last = code.at(pc);
  std::vector<Address> targets;
  if (last.indirect) {
    std::ranges::copy(profile.targets_of(pc), std::back_inserter(targets));
  } else if (last.unit == Unit::Branch) {
    targets.push_back(last.target);
  }
  std::erase(targets, block.end());
  return targets;
}

}  // namespace

std::vector<Block> plan_blocks(const Code& code, const PipelineTiming& timing, Profile& profile,
                               Mode mode, Address root, const Scoreboard::Pending& pending,
                               const std::function<bool(Address)>& wanted) {
  using Start = std::pair<Address, Scoreboard::Pending>;
  std::map<Start, Block> planned;
  std::priority_queue<std::pair<uint32_t, Start>> frontier;
  const auto consider = [&](Address pc, const Scoreboard::Pending& state) {
    if (profile.can_translate(pc) && wanted(pc)) frontier.push({profile.runs(pc), {pc, state}});
  };

  frontier.push({0, {root, pending}});
  for (uint32_t size = 0; !frontier.empty() && size < kLongestTrace;) {
    const Start start = frontier.top().second;
    frontier.pop();
    if (planned.contains(start)) continue;
    const Block& block = planned[start] =
        plan_block(code, timing, profile, start.first, start.second);
    size += block.issue_cycles.size();
    const Instruction& last = code.at(block.end() - kWordBytes);
    const bool jumps = last.unit == Unit::Branch && !last.is_conditional();
    if (!jumps) consider(block.end(), block.pending_after);
    for (const Address target : targets_of(code, profile, block)) consider(target, {});
    // Lanes that were left behind are taken up again by a redirect.
    if (mode == Mode::Simd && last.is_conditional() && last.target < block.end()) {
      consider(block.end(), {});
    }
  }

  const auto number_of = [&](const Start& start) -> uint32_t {
    const auto found = planned.find(start);
    return found == planned.end() ? kNoBlock : std::distance(planned.begin(), found);
  };
  std::vector<Block> blocks;
  for (auto& [start, block] : planned) {
    block.following = number_of({block.end(), block.pending_after});
    for (const Address target : targets_of(code, profile, block)) {
      const uint32_t number = number_of({target, {}});
      if (number != kNoBlock) block.targets.push_back(number);
    }
    std::ranges::sort(block.targets);
    blocks.push_back(std::move(block));
  }
  return blocks;
}

Exit exit_before(const Code& code, const PipelineTiming& timing, const Trace& trace, uint32_t block,
                 size_t index, Exit::Kind kind) {
  const Block& planned = trace.blocks[block];
  DryRun run(timing, planned.pending);
  for (size_t i = 0; i <= index; ++i) {
    run.await_operands(code.at(planned.pc_of(i)));
    if (i < index) run.issue(code.at(planned.pc_of(i)));
  }
  return {kind,
          planned.pc_of(index),
          run.cycles,
          planned.most_cycles() - run.cycles,
          0,
          code.at(planned.pc_of(index)),
          run.scoreboard.pending(),
          Increments(run.per_lane),
          Increments(run.per_issue)};
}

}  // namespace paag
