// The timing of the shared cache. It serves a line's requests in the order of their arrival and is
// the line's only way to DRAM, so the data can stay in MainMemory.
#pragma once

#include <vector>

#include "config/settings.h"
#include "sim/counters.h"
#include "sim/memory/access.h"
#include "sim/memory/cache_shape.h"
#include "sim/memory/dram.h"

namespace paag {

class HomeBank {
 public:
  explicit HomeBank(const Settings& settings);

  // The cycle in which the answer leaves. Call in the order of arrival.
  Cycle serve(Access access, Address address, Cycle arrival, Counters& counters);

 private:
  struct Line {
    Cycle settled : 63 = 0;  // when its last request has left the miss queue
    Cycle dirty : 1 = 0;
  };

  uint32_t first_slot(Address address) const;
  uint32_t find_way(uint32_t first_slot, Address line) const;
  uint32_t choose_victim(uint32_t first_slot) const;
  Cycle leave_miss_queue(Line& line, Cycle earliest);

  CacheShape shape_;
  uint32_t latency_;
  uint32_t interval_;
  Dram dram_;
  std::vector<Address> addresses_;
  std::vector<uint64_t> last_uses_;  // the cycle, and in the low byte the way
  std::vector<Line> lines_;
  std::vector<Cycle> slot_free_;  // the miss queue, as a ring
  uint32_t next_slot_ = 0;
  Cycle queue_free_ = 0;
  Cycle port_free_ = 0;
};

}  // namespace paag
