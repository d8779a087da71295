#include "runtime/openvx/mapper/mapper.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "runtime/openvx/array.h"

namespace paag::vx {
namespace {

constexpr size_t kMostFusedSteps = 24;
constexpr int kMostFusedChain = 8;
constexpr int kMostChain = 32;
constexpr size_t kMostCachedLayouts = 4096;
constexpr int kTypicalStrip = 256;      // units, for balancing a chain before its strip is known
constexpr double kLaunchCycles = 3500;  // mostly cold caches

constexpr double kProhibitiveCycles = 1e13;

// The default keeps images on chip even if that looks this much slower.
constexpr double kOnChipTolerance = 1.05;

int pe_count() { return array_settings().pe_count(); }

mapping::Graph stage_graph(const Fusion& fusion) {
  mapping::Graph graph;
  graph.relayed = true;
  const auto pixels = [](const Rate& rate) {
    return kTypicalStrip << (rate.shift_x + rate.shift_y);
  };
  for (const FusedStep& fused : fusion.steps) {
    graph.tasks.push_back(
        {fused.step->label, fused.step->row.cost * pixels(fused.rate) + kCallCycles});
  }
  for (size_t index = 0; index < fusion.planes.size(); ++index) {
    const FusedPlane& plane = fusion.planes[index];
    if (plane.writer < 0) continue;
    mapping::Flow flow{
        plane.writer,
        {},
        kCallCycles + kChannelCyclesPerByte * plane.plane.pixel_bytes * pixels(plane.rate)};
    for (size_t step = 0; step < fusion.steps.size(); ++step) {
      if (std::ranges::count(fusion.steps[step].inputs, index) > 0) flow.to.push_back(step);
    }
    graph.flows.push_back(flow);
  }
  return graph;
}

// Steps in a stage are fused.
std::vector<mapping::Mapping> fused_chains(const mapping::Graph& graph) {
  std::vector<mapping::Mapping> chains;
  const int most =
      std::min<int>({kMostFusedChain, pe_count(), static_cast<int>(graph.tasks.size())});
  for (int length = 1; length <= most; ++length) {
    mapping::Mapping chain = mapping::cut(graph, length);
    if (chain.pe_count() == length) chains.push_back(std::move(chain));
  }
  return chains;
}

// A stage for each step, with more and more PEs for the heavy ones.
std::vector<mapping::Mapping> pipelines(mapping::Graph graph) {
  const int steps = graph.tasks.size();
  if (steps == 1 || steps > pe_count()) return {mapping::cut(graph, pe_count())};
  for (mapping::Task& task : graph.tasks) task.max_replicas = mapping::kAnyNumber;
  std::vector<int> stage_of(steps);
  std::iota(stage_of.begin(), stage_of.end(), 0);
  std::vector<mapping::Mapping> chains;
  for (int length = steps; length <= std::min(kMostChain, pe_count()); ++length) {
    if (length > steps && pe_count() / length == pe_count() / (length + 1) && length < kMostChain)
      continue;
    mapping::share_pes(chains.emplace_back(mapping::group(graph, stage_of)), length);
  }
  return chains;
}

bool fits(const std::vector<Role>& roles) {
  return std::ranges::all_of(roles, [](const Role& role) {
    return role.scratchpad_bytes() <= array_settings().pe_scratchpad_kib * kKiB;
  });
}

// In chunks; 0 if none fits.
int widest_strip(const Fusion& fusion, Tiling tiling) {
  int fitting = 0;
  int too_wide = divide_up(fusion.units, PAAG_VX_CHUNK) + 1;
  for (int tried = too_wide - 1; too_wide - fitting > 1; tried = (fitting + too_wide) / 2) {
    tiling.strip = tried * PAAG_VX_CHUNK;
    (fits(roles_of(fusion, tiling)) ? fitting : too_wide) = tried;
  }
  return fitting;
}

// The slowest PE's work or the DRAM's, whichever takes longer, and a little of the other.
double estimate(const Fusion& fusion, const Tiling& tiling) {
  const int strips = divide_up(fusion.units, tiling.strip);
  const double ticks = divide_up(fusion.ticks, tiling.down);
  double slowest = 0;
  double filling = 0;
  double bytes = 0;
  const std::vector<Role> roles = roles_of(fusion, tiling);
  for (const Role& role : roles) {
    const double cycles = role.cycles(ticks);
    slowest = std::max(slowest, cycles);
    filling += cycles / (ticks + 1) * (roles.size() - 1) / roles.size();
    bytes += role.memory_bytes(1.0 * fusion.ticks / tiling.down);
  }
  const double computing = slowest * divide_up(strips, tiling.across) + filling;
  const double moving = bytes * tiling.down * std::max(1.0, 1.0 * fusion.units / tiling.strip) /
                        array_settings().dram_bytes_per_cycle;
  return kLaunchCycles + std::max(computing, moving) + std::min(computing, moving) / 5;
}

void try_chain(const Fusion& fusion, const mapping::Mapping& chain, std::optional<Tiling>& best) {
  Tiling tiling{chain};
  const int widest = widest_strip(fusion, tiling);
  if (widest == 0) return;
  const int chunks = divide_up(fusion.units, PAAG_VX_CHUNK);
  const int copies = pe_count() / chain.pe_count();
  for (int across = 1; across <= std::min(copies, chunks); ++across) {
    if (copies / across == copies / (across + 1)) continue;
    const int strips = round_up(divide_up(chunks, widest), across);
    const int strip = divide_up(chunks, strips);
    // Whole lines, where that costs little.
    tiling.strip = PAAG_VX_CHUNK * (strip > 8 ? std::min<int>(widest, round_up(strip, 2)) : strip);
    tiling.across = across;
    tiling.down = std::min(copies / across, fusion.ticks);
    tiling.cycles = estimate(fusion, tiling);
    if (!best || tiling.cycles < best->cycles) best = tiling;
  }
}

std::optional<Tiling> best_tiling(const Fusion& fusion, Strategy strategy) {
  const mapping::Graph graph = stage_graph(fusion);
  std::optional<Tiling> best;
  if (strategy == Strategy::Data) try_chain(fusion, mapping::cut(graph, 1), best);
  if (strategy == Strategy::Auto || strategy == Strategy::Combined) {
    for (const mapping::Mapping& chain : fused_chains(graph)) try_chain(fusion, chain, best);
  }
  if (strategy == Strategy::Auto || strategy == Strategy::Pipeline) {
    for (const mapping::Mapping& chain : pipelines(graph)) try_chain(fusion, chain, best);
  }
  return best;
}

std::optional<PlannedLaunch> plan_launch(const StepList& list, size_t first, size_t count,
                                         Strategy strategy, TilingCache& cache) {
  const Step& step = list.steps()[first];
  if (count == 1 && !step.is_row) return PlannedLaunch{&step};
  if (strategy == Strategy::Data && step.node != list.steps()[first + count - 1].node) return {};
  std::optional<Fusion> fusion = fuse(list, first, count);
  if (!fusion) return {};
  const auto [entry, is_new] = cache.tilings.try_emplace(bytes_of(strategy) + fusion->signature());
  if (is_new) entry->second = best_tiling(*fusion, strategy);
  if (!entry->second) return {};
  return PlannedLaunch{nullptr, std::move(*fusion), *entry->second};
}

// By dynamic programming from the list's end. Each launch is charged `toll` besides its cycles.
std::vector<PlannedLaunch> cheapest_cut(const StepList& list, Strategy strategy, TilingCache& cache,
                                        double toll) {
  const size_t steps = list.steps().size();
  std::vector<double> cycles_from(steps + 1);
  std::vector<std::optional<PlannedLaunch>> launch_at(steps);
  for (size_t first = steps; first-- > 0;) {
    for (size_t count = 1; count <= std::min(kMostFusedSteps, steps - first); ++count) {
      std::optional<PlannedLaunch> launch = plan_launch(list, first, count, strategy, cache);
      if (!launch && count == 1) throw StepTooLarge{list.steps()[first].node};
      if (!launch) continue;
      const double cycles = launch->tiling.cycles + toll + cycles_from[first + count];
      if (launch_at[first] && cycles >= cycles_from[first]) continue;
      cycles_from[first] = cycles;
      launch_at[first] = std::move(launch);
    }
  }
  std::vector<PlannedLaunch> launches;
  for (size_t first = 0; first < steps;
       first += std::max<size_t>(1, launches.back().fusion.steps.size())) {
    launches.push_back(std::move(*launch_at[first]));
  }
  return launches;
}

double cycles_of(const std::vector<PlannedLaunch>& launches) {
  double cycles = 0;
  for (const PlannedLaunch& launch : launches) cycles += launch.tiling.cycles;
  return cycles;
}

}  // namespace

std::vector<Role> roles_of(const Fusion& fusion, const Tiling& tiling) {
  std::vector<Role> roles;
  for (size_t stage = 0; stage < tiling.chain.stages.size(); ++stage) {
    for (int replica = 0; replica < tiling.chain.stages[stage].replicas; ++replica) {
      roles.emplace_back(fusion, tiling.chain, stage, replica, tiling.strip);
    }
  }
  return roles;
}

std::vector<PlannedLaunch> plan_launches(const StepList& list, Strategy strategy,
                                         TilingCache& cache) {
  if (cache.tilings.size() > kMostCachedLayouts) cache.tilings.clear();
  if (strategy == Strategy::Data) return cheapest_cut(list, strategy, cache, 0);
  std::vector<PlannedLaunch> fewest = cheapest_cut(list, strategy, cache, kProhibitiveCycles);
  if (strategy != Strategy::Auto) return fewest;
  std::vector<PlannedLaunch> fastest = cheapest_cut(list, strategy, cache, 0);
  return cycles_of(fewest) <= cycles_of(fastest) * kOnChipTolerance ? fewest : fastest;
}

std::string describe(const PlannedLaunch& launch) {
  if (const Step* step = launch.whole) {
    return fmt::format("{} on {}: {}\n", step->whole.function,
                       step->whole.one_worker ? "one PE" : "every PE", step->label);
  }
  const Tiling& tiling = launch.tiling;
  const auto& planes = launch.fusion.planes;
  const auto on_chip = std::ranges::count_if(planes, [](const FusedPlane& plane) {
    return plane.writer >= 0 && plane.last_reader >= 0 && !plane.stored;
  });
  mapping::Mapping chain = tiling.chain;
  std::string text = fmt::format(
      "rows: copies {}, PEs in each {}, strip {}, planes on chip {}, estimated cycles {:.0f}\n",
      tiling.across * tiling.down, chain.pe_count(), tiling.strip, on_chip, tiling.cycles);
  mapping::place(chain, array_settings().array_rows, array_settings().array_cols);
  for (const mapping::Stage& stage : chain.stages) {
    text += " ";
    for (const PeCoord& pe : stage.pes) text += fmt::format(" PE({},{})", pe.row, pe.col);
    std::string last_label;
    for (const int task : stage.tasks) {
      const std::string& label = launch.fusion.steps[task].step->label;
      if (label != last_label) text += (last_label.empty() ? ": " : ", ") + label;
      last_label = label;
    }
    text += "\n";
  }
  return text;
}

}  // namespace paag::vx
