// One who follows a run for a trace or a report.
#pragma once

#include "sim/chip.h"

namespace paag {

// It is first sampled before cycle 0. Of an Observer's events it gets `executed` and `retired`, and
// those only while it asks for them, since they stop translated code.
class Watcher : public Sampler, public Observer {
 public:
  virtual bool is_observing() const { return false; }
};

}  // namespace paag
