// Figures that follow from the counters.
#pragma once

#include <algorithm>

#include "sim/run.h"

namespace paag {

// Of the lanes of the SIMD instructions issued, the share that took part. 1 if there were none.
inline double lane_utilisation(const Counters& counters) {
  const uint64_t lanes = counters.instructions() + counters[Counter::MaskedStall];
  return lanes == 0 ? 1 : static_cast<double>(counters.instructions()) / lanes;
}

// Partitions that run at once count once.
inline Cycle launch_cycles(const Statistics& statistics) {
  Cycle cycles = 0;
  Cycle covered = 0;
  for (const LaunchRecord& launch : statistics.launches) {
    const Cycle from = std::max(covered, launch.begin);
    covered = std::max(from, launch.begin + launch.cycles);
    cycles += covered - from;
  }
  return cycles;
}

// Of the whole array in those cycles: PEs outside the partitions are idle.
inline Counters during_launches(const Statistics& statistics) {
  Counters sum;
  for (const LaunchRecord& launch : statistics.launches) sum.add(launch.counters);
  sum[Counter::IdleStall] +=
      launch_cycles(statistics) * statistics.pes.size() - sum.instructions() - sum.stalls();
  return sum;
}

}  // namespace paag
