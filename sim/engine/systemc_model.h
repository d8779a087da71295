// The cluster as SystemC modules, in a simulation context of its own.
#pragma once

#include <memory>

#include "sim/run.h"

namespace paag {

class Cluster;

// SystemC's state is global, so a second model waits in its constructor until the first is gone.
class SystemCModel {
 public:
  SystemCModel(Cluster& cluster, Engine engine);
  ~SystemCModel();

  // Simulates the cycles before `limit`, or until no sequencer has anything left to do.
  void advance(Cycle limit);

 private:
  struct Simulation;
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace paag
