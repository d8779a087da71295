// A hot part of the program, cut into blocks whose pipeline timing is worked out beforehand.
#pragma once

#include <array>
#include <vector>

#include "sim/counters.h"
#include "sim/pe/scoreboard.h"
#include "sim/run.h"
#include "sim/translate/frame.h"

namespace paag {

inline constexpr uint32_t kNoBlock = ~0U;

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

  Address pc_of(size_t index) const { return pc + index * kWordBytes; }
  Address end() const { return pc_of(issue_cycles.size()); }
  uint32_t most_cycles() const { return cycles + redirect_stall; }
};

// A place where translated code hands back to its sequencer.
struct Exit {
  enum Kind : uint8_t {
    Onward,     // after a block, for code outside the trace
    Interpret,  // before an instruction that the interpreter has to issue
    Pause,      // before an instruction that may have to wait; the trace can go on from here
  };

  Kind kind = Onward;
  Address pc = 0;
  uint32_t offset = 0;       // cycles into the block
  uint32_t cycles_left = 0;  // of the block, at most
  uint32_t resume = 0;       // for a Pause, the start that goes on from it
  Scoreboard::Pending pending;
  Increments per_lane;  // of the part of the block before the exit
  Increments per_issue;
};

struct Trace {
  // `start` is a block's number, or a Pause exit's `resume`. Frame::now is
  // the cycle at which that block started, on the way in and out. Returns the exit's number.
  using Function = uint32_t (*)(Frame* frame, uint32_t* registers, uint32_t* runs, uint32_t start);

  // A block's counts in `runs`: the runs that went straight on, those that were redirected and, in
  // SIMD, those of each lane.
  static constexpr uint32_t kStraightRuns = 0, kRedirectedRuns = 1, kLaneRuns = 2;
  uint32_t counts_per_block() const { return kLaneRuns + (mode == Mode::Simd ? width : 0); }

  uint32_t number = 0;
  Mode mode = Mode::Mimd;
  uint32_t width = 1;
  uint32_t instructions = 0;
  uint8_t receives = 0;  // a bit for each direction, in MIMD
  uint8_t sends = 0;
  std::vector<Block> blocks;
  std::vector<Exit> exits;
  Function function = nullptr;
};

}  // namespace paag
