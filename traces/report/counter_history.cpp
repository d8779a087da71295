#include "traces/report/counter_history.h"

#include <algorithm>
#include <bit>

namespace paag {

// A look at a large array costs more, so it gets fewer.
CounterHistory::CounterHistory(uint32_t pe_count)
    : pe_count_(pe_count),
      most_steps_(pe_count <= 64 ? 128 : (pe_count <= 1024 ? 64 : 32)),
      step_(std::bit_ceil(std::clamp(pe_count, 16U, 512U))) {}

template <class ReadCounters>
void CounterHistory::add(Cycle cycle, ReadCounters counters_of) {
  Moment& moment = moments_.emplace_back();
  moment.cycle = cycle;
  moment.pes.reserve(pe_count_);
  for (uint32_t pe = 0; pe < pe_count_; ++pe) {
    const Counters counters = counters_of(pe);
    moment.total.add(counters);
    moment.pes.emplace_back(counters);
  }
}

void CounterHistory::sample(Chip& chip) {
  add(chip.cycles_run(), [&](uint32_t pe) { return chip.counters_of(pe); });
  if (moments_.size() <= most_steps_) return;
  for (size_t kept = 1; kept <= most_steps_ / 2; ++kept) {
    moments_[kept] = std::move(moments_[2 * kept]);
  }
  moments_.resize(most_steps_ / 2 + 1);
  step_ *= 2;
}

void CounterHistory::finish(const Statistics& statistics) {
  while (moments_.size() > 1 && moments_.back().cycle >= statistics.cycles) moments_.pop_back();
  add(statistics.cycles, [&](uint32_t pe) { return statistics.pes[pe]; });
}

}  // namespace paag
