// The timing of DRAM: one bus, which carries whole lines in the order of their requests.
#pragma once

#include <algorithm>

#include "config/settings.h"
#include "sim/counters.h"
#include "support/types.h"

namespace paag {

class Dram {
 public:
  explicit Dram(const Settings& settings)
      : latency_(settings.dram_latency),
        bytes_per_cycle_(settings.dram_bytes_per_cycle),
        line_bytes_(settings.memory_line_bytes) {}

  // Each returns the cycle at which it is complete.
  Cycle read(Cycle requested, Counters& counters) {
    counters[Counter::DramReadBytes] += line_bytes_;
    return transfer(requested) + latency_;
  }
  Cycle write(Cycle requested, Counters& counters) {
    counters[Counter::DramWriteBytes] += line_bytes_;
    return transfer(requested);
  }

 private:
  Cycle transfer(Cycle requested) {
    bus_time_ = std::max(bus_time_, requested * bytes_per_cycle_) + line_bytes_;
    return (bus_time_ + bytes_per_cycle_ - 1) / bytes_per_cycle_;
  }

  uint32_t latency_;
  uint32_t bytes_per_cycle_;
  uint32_t line_bytes_;
  uint64_t bus_time_ = 0;  // in bytes, so that a line may take part of a cycle
};

}  // namespace paag
