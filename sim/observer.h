// Watching a run. It never changes the timing, but translated code announces nothing, so a watched
// run is interpreted. Under the reference engine the events come cycle by cycle; under the fast one
// only each PE's own are in order.
#pragma once

#include "sim/memory/access.h"
#include "support/types.h"

namespace paag {

struct Retirement {
  Cycle cycle;
  uint32_t pe;
  Address pc;
  uint32_t result;  // what went to a register or a channel, else 0
  bool operator==(const Retirement&) const = default;
};

struct MemoryRequest {
  Cycle cycle;
  uint32_t pe;  // for a SIMD row's fetch, its first
  Access access;
  Address line;
  bool operator==(const MemoryRequest&) const = default;
};

class Observer {
 public:
  virtual ~Observer() = default;
  virtual void retired(const Retirement& /*retirement*/) {}
  virtual void requested(const MemoryRequest& /*request*/) {}

  // Only the reference engine calls this. False interrupts the run.
  virtual bool cycle_ended(Cycle /*cycle*/) { return true; }
};

}  // namespace paag
