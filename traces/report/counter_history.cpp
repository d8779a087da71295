#include "traces/report/counter_history.h"

#include <algorithm>
#include <bit>

namespace paag {

// A look at a large array costs more, so it gets fewer.
CounterHistory::CounterHistory(uint32_t pe_count)
    : tally_(pe_count),
      most_steps_(pe_count <= 64 ? 128 : (pe_count <= 1024 ? 48 : 20)),
      step_(std::bit_ceil(std::clamp(pe_count, 16U, 2048U))) {}

void CounterHistory::sample(Chip& chip) {
  tally_.update(chip);
  if (count_ == moments_.size()) moments_.emplace_back();
  Moment& moment = moments_[count_++];
  moment.cycle = chip.cycles_run();
  moment.total = tally_.total();
  moment.pes = tally_.cycles();
  if (count_ <= most_steps_) return;
  for (count_ = 1; count_ <= most_steps_ / 2; ++count_) {
    std::swap(moments_[count_], moments_[2 * count_]);
  }
  step_ *= 2;
}

void CounterHistory::finish(const Statistics& statistics) {
  moments_.resize(count_);
  while (moments_.size() > 1 && moments_.back().cycle >= statistics.cycles) moments_.pop_back();
  moments_.push_back({statistics.cycles, statistics.total,
                      std::vector<ByCause>(statistics.pes.begin(), statistics.pes.end())});
}

}  // namespace paag
