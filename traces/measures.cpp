#include "traces/measures.h"

#include <fmt/format.h>

#include <algorithm>

namespace paag {
namespace {

std::vector<RunPart> longest_first(std::vector<RunPart> parts) {
  std::ranges::stable_sort(parts, std::greater{}, &RunPart::cycles);
  return parts;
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

Cycle launch_cycles(const Statistics& statistics) {
  Cycle cycles = 0;
  Cycle covered = 0;
  for (const LaunchRecord& launch : statistics.launches) {
    const Cycle from = std::max(covered, launch.begin);
    covered = std::max(from, launch.begin + launch.cycles);
    cycles += covered - from;
  }
  return cycles;
}

Counters during_launches(const Statistics& statistics) {
  Counters sum;
  for (const LaunchRecord& launch : statistics.launches) sum.add(launch.counters);
  sum[Counter::IdleStall] +=
      launch_cycles(statistics) * statistics.pes.size() - sum.instructions() - sum.stalls();
  return sum;
}

std::vector<RunPart> launch_parts(const Statistics& statistics, const Program& program) {
  std::map<std::pair<Address, Mode>, RunPart> by_body;
  for (const LaunchRecord& launch : statistics.launches) {
    RunPart& part = by_body[{launch.entry, launch.mode}];
    part.cycles += launch.cycles;
    part.counters.add(launch.counters);
    ++part.times;
  }
  std::vector<RunPart> parts;
  for (auto& [body, part] : by_body) {
    part.name = fmt::format("{} ({})", program.function_at(body.first), name_of(body.second));
    parts.push_back(part);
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
