// Watching a run. It never changes the timing, but translated code announces nothing, so a run is
// interpreted while it is watched. Under the reference engine the events come cycle by cycle. Under
// the fast one each PE's own are in order, and a cause comes before its effect.
#pragma once

#include "isa/instruction.h"
#include "sim/memory/access.h"
#include "sim/place.h"

namespace paag {

struct Retirement {
  Cycle cycle;
  uint32_t pe;
  Address pc;
  uint32_t result;  // what went to a register or a channel, else 0
  uint32_t thread = 0;
  bool operator==(const Retirement&) const = default;
};

struct MemoryRequest {
  Cycle cycle;
  uint32_t pe;  // for a SIMD row's fetch, its first
  Access access;
  Address line;
  bool by_dma = false;
  bool operator==(const MemoryRequest&) const = default;
};

// An instruction with the values of its operands.
struct Execution {
  const Instruction* inst;
  uint32_t pe;
  Address pc;
  Address link;
  uint32_t a;
  uint32_t b;  // scaled, and with the immediate added
  uint32_t c;
  uint32_t result;
  uint32_t sender = 0;  // the special register, afterwards
};

class Observer {
 public:
  virtual ~Observer() = default;
  virtual void retired(const Retirement& /*retirement*/) {}
  virtual void requested(const MemoryRequest& /*request*/) {}

  // As it issues, before it retires.
  virtual void executed(const Execution& /*execution*/) {}

  // At its home, in the order of their effects, and before it is executed.
  virtual void atomic_performed(const Execution& /*execution*/) {}

  // All the workers of these PEs have come to a meeting.
  virtual void met(Place /*scope*/) {}
  virtual void launch_ended() {}

  // Only the reference engine calls this. False interrupts the run.
  virtual bool cycle_ended(Cycle /*cycle*/) { return true; }
};

}  // namespace paag
