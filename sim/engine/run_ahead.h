// The fast engine's schedule: every sequencer runs as far as it can alone, and one queue orders
// what they share.
#pragma once

#include "sim/cluster/cluster.h"
#include "sim/engine/event_queue.h"

namespace paag {

class RunAhead {
 public:
  explicit RunAhead(Cluster& cluster);

  // Makes every attempt before cycle `limit`.
  void advance(Cycle limit);

 private:
  void run(Sequencer& sequencer, Cycle limit);

  Cluster& cluster_;
  std::vector<Sequencer*> sequencers_;
  EventQueue queue_;
};

}  // namespace paag
