#include "traces/measures.h"

#include <fmt/format.h>

#include <algorithm>

namespace paag {
namespace {

std::vector<RunPart> longest_first(std::vector<RunPart> parts) {
  std::ranges::stable_sort(parts, std::greater{}, &RunPart::cycles);
  return parts;
}

LaunchTotals all_launches(const Statistics& statistics) {
  LaunchTotals totals = statistics.unlisted;
  totals.add(statistics.launches);
  return totals;
}

}  // namespace

std::string_view name_of(Mode mode) { return mode == Mode::Simd ? "simd" : "mimd"; }

double lane_utilisation(const Counters& counters) {
  const uint64_t lanes = counters.instructions() + counters[Counter::MaskedStall];
  return lanes == 0 ? 1 : static_cast<double>(counters.instructions()) / lanes;
}

uint64_t dram_bytes(const Counters& counters) {
  return counters[Counter::DramReadBytes] + counters[Counter::DramWriteBytes];
}

Cycle launch_cycles(const Statistics& statistics) { return all_launches(statistics).cycles; }

Counters during_launches(const Statistics& statistics) {
  Counters sum;
  const LaunchTotals totals = all_launches(statistics);
  for (const auto& [which, body] : totals.bodies) sum.add(body.counters);
  sum[Counter::IdleStall] +=
      totals.cycles * statistics.pes.size() - sum.instructions() - sum.stalls();
  return sum;
}

std::vector<RunPart> launch_parts(const Statistics& statistics, const Program& program) {
  const LaunchTotals totals = all_launches(statistics);
  std::vector<RunPart> parts;
  parts.reserve(totals.bodies.size());
  for (const auto& [which, body] : totals.bodies) {
    parts.push_back(
        {fmt::format("{} ({})", program.function_at(which.first), name_of(which.second)),
         body.cycles, body.counters, body.times});
  }
  return longest_first(parts);
}

std::vector<RunPart> region_parts(const Statistics& statistics) {
  std::vector<RunPart> parts;
  parts.reserve(statistics.regions.size());
  for (const auto& [name, region] : statistics.regions) {
    parts.push_back(
        {fmt::format("region {:?}", name), region.cycles, region.counters, region.entries});
  }
  return longest_first(parts);
}

}  // namespace paag
