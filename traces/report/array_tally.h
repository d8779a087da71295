// All PEs' counters at one cycle after another. In a large array most PEs may sleep through most of
// a run, and those are not read again until they wake.
#pragma once

#include <vector>

#include "sim/chip.h"
#include "traces/causes.h"

namespace paag {

class Sequencer;

class ArrayTally {
 public:
  explicit ArrayTally(uint32_t pe_count)
      : cycles_(pe_count), counters_(pe_count), naps_(pe_count) {}

  // Brings it up to Chip::cycles_run().
  void update(Chip& chip);

  const std::vector<ByCause>& cycles() const { return cycles_; }

  // What a sleeping PE's DMA does is added when it wakes.
  const Counters& total() const { return total_; }

  // Chip::position_of(pe).pc, after an update.
  Address pc_of(Chip& chip, uint32_t pe) const {
    return naps_[pe].driver != nullptr ? naps_[pe].position.pc : chip.position_of(pe).pc;
  }

 private:
  // While these stay the same, the PE has done nothing.
  struct Nap {
    const Sequencer* driver = nullptr;  // null if it is awake
    Cycle since = 0;
    uint64_t row_issues = 0;
    Position position{};
    Cycle cycles = 0;  // not yet in its counters
  };

  Cycle now_ = 0;
  Counters total_;
  std::vector<ByCause> cycles_;
  std::vector<Counters> counters_;
  std::vector<Nap> naps_;
};

}  // namespace paag
