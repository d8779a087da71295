// Energy and area, estimated as docs/energy.md describes.
#pragma once

#include <vector>

#include "sim/counters.h"
#include "support/types.h"
#include "traces/energy/components.h"
#include "traces/energy/technology.h"

namespace paag {

class Estimator {
 public:
  Estimator(const Technology& technology, const Settings& settings);

  // In square millimetres.
  const ByComponent& area() const { return area_; }

  // In joules. Each PE leaks its share of the chip in every cycle that these counters cover, so the
  // energies of PEs, and of spans of time, add up.
  ByComponent energy(const Counters& counters) const;

 private:
  struct Charge {
    Counter counter;
    Component component;
    double picojoules;
  };

  void charge_instructions(const Technology& technology, const Settings& settings);
  void charge_transport(const Technology& technology, const Settings& settings);

  ByComponent area_;
  double leakage_joules_;  // for a cycle of a PE
  std::vector<Charge> charges_;
};

}  // namespace paag
