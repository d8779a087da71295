// Looks for the Pareto front with few runs.
#pragma once

#include "tools/paag-sweep/pareto.h"
#include "tools/paag-sweep/space.h"

namespace paag::sweep {

// Runs the points, and gives each one's costs on a logarithmic scale.
using Evaluate = std::function<std::vector<Costs>(std::span<const PointNumber>)>;

// Tries `budget` distinct points, or all if there are fewer, `batch` at a time. Which ones depends
// on the arguments and the costs alone, so a search that is restarted retraces its steps.
void search_front(const Space& space, size_t budget, size_t batch, uint64_t seed,
                  const Evaluate& evaluate);

}  // namespace paag::sweep
