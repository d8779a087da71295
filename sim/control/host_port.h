// The host calls of kernels/abi/machine.h. They are a program's only way out of the chip.
#pragma once

#include <string>

#include "sim/memory/main_memory.h"
#include "sim/run.h"

namespace paag {

class Fabric;

class HostPort {
 public:
  struct Answer {
    uint32_t value = 0;
    bool exits = false;
    bool wants_job = false;
    std::string fault{};
  };

  HostPort(MainMemory& memory, Host& host, Fabric* fabric = nullptr, bool takes_jobs = false)
      : memory_(memory), host_(host), fabric_(fabric), takes_jobs_(takes_jobs) {}

  // PEs run on for a while after a stop, but are no longer `heard` by the world.
  Answer call(int worker, uint32_t number, uint32_t b, uint32_t c, bool heard);

 private:
  MainMemory& memory_;
  Host& host_;
  Fabric* fabric_;
  bool takes_jobs_;
};

}  // namespace paag
