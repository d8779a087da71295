#include "traces/report/array_tally.h"

#include "sim/machine.h"

namespace paag {

void ArrayTally::update(Chip& chip) {
  const Cycle passed = chip.cycles_run() - now_;
  now_ += passed;
  for (uint32_t index = 0; index < naps_.size(); ++index) {
    const Pe& pe = chip.machine().pes[index];
    Nap& nap = naps_[index];
    const bool waits_for_others = pe.driver->due() == kNever;
    if (waits_for_others && nap.driver == pe.driver && nap.since == pe.driver->now() &&
        nap.row_issues == pe.row_issues) {
      cycles_[index][cause_of(nap.position.doing)] += passed;
      nap.cycles += passed;
      total_[nap.position.doing] += passed;
      continue;
    }
    counters_[index][nap.position.doing] += nap.cycles;
    const Counters counters = chip.counters_of(index);
    total_.add(counters.since(counters_[index]));
    counters_[index] = counters;
    cycles_[index] = ByCause(counters);
    nap = {};
    if (!waits_for_others) continue;
    const Position position = chip.position_of(index);
    if (position.doing == Counter::IdleStall || position.doing == Counter::BarrierStall ||
        position.doing == Counter::ChannelStall) {
      nap = {pe.driver, pe.driver->now(), pe.row_issues, position};
    }
  }
}

}  // namespace paag
