// The timing of a bank of the shared cache. It serves a line's requests in the order of their
// arrival and is the line's only way to DRAM, so the data can stay in MainMemory.
#pragma once

#include <memory_resource>
#include <vector>

#include "config/settings.h"
#include "sim/counters.h"
#include "sim/cycles.h"
#include "sim/memory/access.h"
#include "sim/memory/cache_shape.h"
#include "sim/memory/dram.h"

namespace paag {

class HomeBank {
 public:
  // How the next request will be served.
  struct Plan {
    Address line = 0;
    uint32_t slot = 0;
    bool found = false;
    bool waits = false;  // in the miss queue
    Cycle arrival = 0;
    Cycle accepted = kNever;
  };

  HomeBank(const Settings& settings, Dram& dram, OuterMemory* outer,
           std::pmr::memory_resource* memory);

  // `index` is the line's number among those whose home this is.
  void plan(Address address, uint32_t index, Cycle arrival, Plan& plan) const;

  // The cycle in which the answer leaves. DRAM wants the banks' calls in the order of acceptance.
  Cycle serve(const Plan& plan, Access access, Counters& counters);

  // Has the host fetch the line's set.
  void expect(uint32_t index) const;

  bool holds(Address address, uint32_t index) const;

  // Gives every dirty line to the outer memory, in no time.
  void clean();

 private:
  struct Line {
    Cycle settled = 0;      // when its last request has left the miss queue
    uint64_t last_use = 0;  // the cycle, and in the low byte kDirty and the way
  };
  static constexpr uint64_t kDirty = 0x80;

  uint32_t first_slot(uint32_t index) const;
  template <uint32_t kWays>
  void find_slot(size_t first_slot, Plan& plan) const;
  Cycle leave_miss_queue(Line& line, Cycle earliest);

  CacheShape shape_;
  uint32_t set_bits_;
  uint32_t turn_;
  uint32_t latency_;
  uint32_t interval_;
  uint32_t miss_slots_;
  Dram* dram_;
  OuterMemory* outer_;
  std::pmr::vector<Address> addresses_;
  std::pmr::vector<Line> lines_;
  std::pmr::vector<Cycle> slot_free_;  // the miss queue, as a ring
  uint32_t next_slot_ = 0;
  Cycle queue_free_ = 0;
  Cycle port_free_ = 0;
};

}  // namespace paag
