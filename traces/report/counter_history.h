// The counters at evenly spaced cycles. When there are too many, every other one goes, so a run of
// any length takes the same memory.
#pragma once

#include <vector>

#include "traces/report/array_tally.h"
#include "traces/watcher.h"

namespace paag {

class CounterHistory final : public Watcher {
 public:
  struct Moment {
    Cycle cycle = 0;
    Counters total;
    std::vector<ByCause> pes;
  };

  explicit CounterHistory(uint32_t pe_count);

  Cycle next_sample() const override { return count_ * step_; }
  void sample(Chip& chip) override;
  void finish(const Statistics& statistics);

  // After finish(). The first is at cycle 0, and the last at the run's end.
  const std::vector<Moment>& moments() const { return moments_; }

 private:
  ArrayTally tally_;
  size_t most_steps_;
  Cycle step_;
  std::vector<Moment> moments_;
  size_t count_ = 0;  // the others keep their memory for later ones
};

}  // namespace paag
