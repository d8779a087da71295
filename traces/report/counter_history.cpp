#include "traces/report/counter_history.h"

#include <algorithm>
#include <bit>

namespace paag {

// A look at a large array costs more, so it gets fewer.
CounterHistory::CounterHistory(uint32_t pe_count)
    : tally_(pe_count),
      most_steps_(pe_count <= 64 ? 128 : (pe_count <= 1024 ? 64 : 20)),
      step_(std::bit_ceil(std::max(pe_count / 2, 16U))) {}

void CounterHistory::sample(Chip& chip) {
  tally_.update(chip);
  moments_.push_back({chip.cycles_run(), tally_.total(), tally_.cycles()});
  if (moments_.size() <= most_steps_) return;
  for (size_t kept = 1; kept <= most_steps_ / 2; ++kept) {
    moments_[kept] = std::move(moments_[2 * kept]);
  }
  moments_.resize(most_steps_ / 2 + 1);
  step_ *= 2;
}

void CounterHistory::finish(const Statistics& statistics) {
  while (moments_.size() > 1 && moments_.back().cycle >= statistics.cycles) moments_.pop_back();
  moments_.push_back({statistics.cycles, statistics.total,
                      std::vector<ByCause>(statistics.pes.begin(), statistics.pes.end())});
}

}  // namespace paag
