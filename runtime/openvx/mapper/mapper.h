// Chooses which steps run together, and on which PEs.
#pragma once

#include "runtime/openvx/mapper/role.h"
#include "runtime/openvx/record.h"

namespace paag::vx {

// Copies of a chain of PEs, over the pieces of an image.
struct Tiling {
  mapping::Mapping chain;
  int strip = 0;
  int across = 1, down = 1;
  double cycles = 0;  // estimated
};

// What the search found for each Fusion::signature, so that only a graph's first mapping is slow.
struct TilingCache {
  std::map<std::string, std::optional<Tiling>> tilings;
};

// One whole step, or row steps.
struct PlannedLaunch {
  const Step* whole = nullptr;
  Fusion fusion{};
  Tiling tiling{};
};

// Thrown for a step whose window does not fit the scratchpad.
struct StepTooLarge {
  int node;
};

std::vector<PlannedLaunch> plan_launches(const StepList& list, Strategy strategy,
                                         TilingCache& cache);

std::vector<Role> roles_of(const Fusion& fusion, const Tiling& tiling);

// Some lines of text.
std::string describe(const PlannedLaunch& launch);

}  // namespace paag::vx
