// The fast engine's schedule: every sequencer runs as far as it can alone, and one queue orders
// what they share.
#pragma once

#include "sim/engine/driver.h"
#include "sim/engine/event_queue.h"
#include "sim/machine.h"

namespace paag {

class RunAhead final : public Driver {
 public:
  explicit RunAhead(Machine& machine);

  void advance(Cycle limit) override;

 private:
  void enqueue(const Sequencer& sequencer);

  Machine& machine_;
  std::vector<Sequencer*> by_rank_;
  EventQueue queue_;
};

}  // namespace paag
