// The records of launches, from what the chip shows of its partitions.
#pragma once

#include <functional>
#include <vector>

#include "config/settings.h"
#include "rtl_cosim/bench/bridge.h"
#include "sim/run.h"

namespace paag {

class LaunchLog {
 public:
  // Gives the sum over those PEs, for the cycles before this one.
  using CounterReader = std::function<Counters(Place)>;

  LaunchLog(const Settings& settings, CounterReader counters_of)
      : settings_(settings), counters_of_(std::move(counters_of)) {}

  void set_up(Cycle now, const BenchLaunch& launch);

  // In every cycle of the run. `working` has a bit for each PE.
  void follow(Cycle now, uint64_t working);

  // Whether the PE is running several.
  bool has_threads(uint32_t pe) const;

  // In the order in which they were set up, and cut short at `end`.
  std::vector<LaunchRecord> take(Cycle end);

 private:
  struct Open {
    size_t index;
    Cycle closes = kNever;
  };

  void close(const Open& open, Cycle now);

  const Settings& settings_;
  CounterReader counters_of_;
  std::vector<LaunchRecord> set_up_;
  Cycle begins_ = kNever;
  std::vector<Open> open_;
  std::vector<LaunchRecord> records_;
};

}  // namespace paag
