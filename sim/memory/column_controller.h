// Carries the requests of one column of PEs to their home, and the answers back.
#pragma once

#include "config/settings.h"
#include "sim/memory/home_bank.h"

namespace paag {

class ColumnController {
 public:
  ColumnController(const Settings& settings, HomeBank& bank)
      : latency_(settings.column_latency), bank_(&bank) {}

  // The cycle in which the PE has its answer. Call in the order of (cycle, PE) across all columns.
  Cycle request(Access access, Address address, Cycle now, Counters& counters) const {
    return bank_->serve(access, address, now + latency_, counters) + latency_;
  }

 private:
  uint32_t latency_;
  HomeBank* bank_;
};

}  // namespace paag
