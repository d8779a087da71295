// The host calls of kernels/abi/machine.h. They are a program's only way out of the chip.
#pragma once

#include <string>

#include "sim/cluster/cluster_controller.h"
#include "sim/memory/main_memory.h"
#include "sim/run.h"

namespace paag {

class HostPort {
 public:
  struct Answer {
    uint32_t value = 0;
    bool exits = false;
    std::string fault{};
  };

  HostPort(MainMemory& memory, const ClusterController& controller, Host& host)
      : memory_(memory), controller_(controller), host_(host) {}

  Answer call(int worker, uint32_t number, uint32_t b, uint32_t c, Cycle now);

 private:
  MainMemory& memory_;
  const ClusterController& controller_;
  Host& host_;
};

}  // namespace paag
