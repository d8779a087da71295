// The RTL, compiled by Verilator and loaded into this process. One serves any number of runs.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "rtl_cosim/bench/bridge.h"
#include "rtl_cosim/verilate/sources.h"

namespace paag {

struct VerilateOptions {
  bool waves = false;                            // a slower build that can write a VCD file
  bool optimise = true;                          // false builds sooner and runs slower
  std::function<void(std::string_view)> note{};  // told before a build, which takes a while
};

class VerilatedRtl {
 public:
  // Builds, unless the cache has these sources already. Throws InputError.
  explicit VerilatedRtl(const RtlSources& sources, const VerilateOptions& options = {});

  std::unique_ptr<Testbench> instantiate(BenchWorld& world) const;

 private:
  TestbenchFactory* factory_;
};

}  // namespace paag
