// A hot part of the program, cut into blocks whose pipeline timing is worked out beforehand.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/counters.h"
#include "sim/pe/scoreboard.h"
#include "sim/run.h"
#include "sim/translate/frame.h"

namespace paag {

inline constexpr uint32_t kNoBlock = ~0U;

// A trace hands these to its sequencer, each as a block of its own, and goes on afterwards.
inline bool is_delegated(const Instruction& inst) {
  constexpr std::array kRare{Op::Illegal, Op::Trap, Op::End, Op::Launch,
                             Op::Switch,  Op::Host, Op::Mark};
  return inst.unit >= Unit::Atomic && !inst.uses_channels() &&
         std::ranges::find(kRare, inst.op) == kRare.end();
}

// The few counters that a piece of code changes.
class Increments {
 public:
  Increments() = default;
  explicit Increments(const Counters& all) {
    for (const CounterInfo& info : kCounters) {
      if (all[info.counter] != 0) amounts_.emplace_back(info.counter, all[info.counter]);
    }
  }

  void add_to(Counters& counters, uint64_t times = 1) const {
    for (const auto& [counter, amount] : amounts_) counters[counter] += amount * times;
  }

 private:
  std::vector<std::pair<Counter, uint32_t>> amounts_;
};

// Straight code, entered with one state of the scoreboard.
struct Block {
  // What translated code has done with it, up to the sequencers' last settle().
  struct Usage {
    uint64_t runs = 0;
    uint64_t redirected = 0;
    uint64_t lane_runs = 0;
  };

  Address pc = 0;
  Scoreboard::Pending pending;
  std::vector<uint32_t> issue_cycles;  // of each instruction, from the block's start
  uint32_t cycles = 0;                 // until the instruction that follows could start
  uint32_t redirect_stall = 0;         // more, if another is next
  Scoreboard::Pending pending_after;
  uint32_t following = kNoBlock;
  std::vector<uint32_t> targets;  // of the jump or branch that ends it
  Increments per_lane;            // what one run adds to each lane's counters
  Increments per_issue;           // and to the sequencer's
  mutable Usage usage;

  Address pc_of(size_t index) const { return pc + index * kWordBytes; }
  Address end() const { return pc_of(issue_cycles.size()); }
  uint32_t most_cycles() const { return cycles + redirect_stall; }
};

// A loop whose blocks follow one another, for which there is quicker code as long as it goes round.
struct Streak {
  std::vector<uint32_t> blocks;
  uint32_t cycles = 0;  // of a round

  // By instruction: what each round adds to its result, if that is a constant; for an access, to
  // its address, if the streak follows that along its line.
  std::vector<std::optional<int32_t>> strides;
  bool has_side_exits = false;  // other branches, or accesses that are not followed
};

// A place where translated code hands back to its sequencer.
struct Exit {
  enum Kind : uint8_t {
    Onward,     // after a block, for code outside the trace
    Interpret,  // before an instruction that the interpreter has to issue
    Delegate,   // before a delegated instruction
    Issued,     // after one: the sequencer steps to this exit from the one before
    Channel,    // before an instruction with channels, from which the trace can go on
    Miss,       // likewise, before any other access, which has left its addresses in kMissedRow
  };

  bool is_resumable() const { return kind > Interpret; }
  bool is_delegating() const { return kind == Delegate || kind == Issued; }

  Kind kind = Onward;
  Address pc = 0;
  uint32_t offset = 0;       // cycles into the block
  uint32_t cycles_left = 0;  // of the block, at most
  uint32_t resume = 0;       // the start that goes on from it, if one does; or the delegated block
  Instruction inst;
  Scoreboard::Pending pending;
  Increments per_lane;  // of the part of the block before the exit
  Increments per_issue;

  // From an Issued exit to the Delegate of the next cycle, if there is one, in exits.
  int32_t shortcut = 0;
};

struct Trace {
  // `start` is a block's number, or an exit's `resume`. Frame::now is the cycle at which that block
  // started, on the way in and out. Returns the exit's number.
  using Function = uint32_t (*)(Frame* frame, uint32_t* registers, uint32_t* runs, uint32_t start);

  // A block's counts in `runs`: the runs that went straight on, those that were redirected and, in
  // SIMD, those of each lane.
  static constexpr uint32_t kStraightRuns = 0, kRedirectedRuns = 1, kLaneRuns = 2;
  uint32_t counts_per_block() const { return kLaneRuns + (mode == Mode::Simd ? width : 0); }

  uint32_t number = 0;
  Mode mode = Mode::Mimd;
  uint32_t width = 1;
  uint32_t instructions = 0;
  bool is_refined = false;  // or else a draft, which is quick to translate
  uint8_t receives = 0;     // a bit for each direction, in MIMD
  uint8_t sends = 0;
  std::vector<Block> blocks;
  std::vector<Streak> streaks;
  std::vector<Exit> exits;
  Function function = nullptr;
  mutable uint64_t issues = 0;  // as in Block::Usage
  uint64_t issues_at_review = 0;
};

}  // namespace paag
