// Judges a run of the RTL.
#pragma once

#include <optional>
#include <string>

#include "rtl_cosim/harness/rtl_observer.h"
#include "sim/memory/main_memory.h"
#include "sim/run.h"

namespace paag {

struct Difference {
  std::string what;  // "the result differs"
  std::string rtl;   // a line for each side
  std::string expected;
  Cycle cycle = 0;
  std::optional<uint32_t> pe{};  // whose instructions up to `cycle` are shown
  std::optional<Address> pc{};   // whose source line is shown
};

// A checker that follows the RTL, whatever its timing.
class Checker : public RtlObserver {
 public:
  // The RTL has stopped and drained; `memory` is what its homes hold.
  virtual void finish(const Stop& stop, const MainMemory& memory) = 0;

  // The first one found. The run ends soon after.
  virtual const std::optional<Difference>& difference() const = 0;
};

}  // namespace paag
