// The one machine that every context of the process uses.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/settings.h"
#include "kernels/abi/openvx_driver.h"
#include "runtime/openvx/record.h"
#include "support/types.h"

namespace paag::vx {

struct DeviceSymbol {
  Address address;
  uint32_t bytes;
};

struct Interval {
  Cycle begin = 0;
  Cycle end = 0;
};

struct JobCost {
  std::vector<Interval> launches;
  uint64_t dram_bytes = 0;
};

// These throw Error.
const Settings& array_settings();
Strategy default_strategy();
const std::vector<DeviceSymbol>& copies_of(const std::string& name);
inline DeviceSymbol device_function(const std::string& name) { return copies_of(name).front(); }
JobCost run_on_array(std::vector<paag_vx_launch> launches);
Cycle array_clock();

// False unless --stats will want it.
bool keeps_statistics();
void add_to_statistics(std::shared_ptr<GraphRecord> record);

}  // namespace paag::vx
