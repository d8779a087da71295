#include "tools/paag-sweep/pareto.h"

#include <algorithm>
#include <numeric>

namespace paag::sweep {

std::vector<size_t> pareto_front(std::span<const Costs> points) {
  std::vector<size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](size_t a, size_t b) { return points[a] < points[b]; });

  // In this order, only an earlier point can beat a later one.
  std::vector<size_t> front;
  for (const size_t index : order) {
    const Costs& costs = points[index];
    const auto beats_it = [&](size_t other) {
      return points[other] != costs && std::ranges::equal(points[other], costs, std::less_equal());
    };
    if (costs.empty()) continue;
    const bool ties_with_last = !front.empty() && points[front.back()] == costs;
    if (ties_with_last || std::none_of(front.rbegin(), front.rend(), beats_it))
      front.push_back(index);
  }
  return front;
}

}  // namespace paag::sweep
