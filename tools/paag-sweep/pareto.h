// Pareto fronts.
#pragma once

#include <span>
#include <vector>

namespace paag::sweep {

// One number for each objective, of which less is better. Empty for a point that failed.
using Costs = std::vector<double>;

// The indices of those that no other beats, in the order of their costs.
std::vector<size_t> pareto_front(std::span<const Costs> points);

}  // namespace paag::sweep
