// Figures that follow from the counters.
#pragma once

#include "sim/run.h"

namespace paag {

std::string_view name_of(Mode mode);

// Of the lanes of the SIMD instructions issued, the share that took part. 1 if there were none.
double lane_utilisation(const Counters& counters);

uint64_t dram_bytes(const Counters& counters);

// Partitions that run at once count once.
Cycle launch_cycles(const Statistics& statistics);

// Of the whole array in those cycles: PEs outside the partitions are idle.
Counters during_launches(const Statistics& statistics);

// All the launches of one body in one mode, or all the visits to a region.
struct RunPart {
  std::string name;
  Cycle cycles = 0;
  Counters counters;
  uint64_t times = 0;
};

// Both give the longest first.
std::vector<RunPart> launch_parts(const Statistics& statistics, const Program& program);
std::vector<RunPart> region_parts(const Statistics& statistics);

}  // namespace paag
