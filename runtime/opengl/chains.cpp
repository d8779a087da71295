#include "runtime/opengl/chains.h"

#include <algorithm>
#include <numeric>

#include "mapping/mapping.h"

namespace paag::gl {
namespace {

using enum render::Stage;

// What a packet's way over a channel costs each end, as a share of all the phase's work.
constexpr double kTransferShare = 0.025;

// The others keep state from packet to packet, or make many packets from one, which later replicas
// could not pass on while they work.
bool can_replicate(render::Stage stage) {
  return stage == kLight || stage == kSetUp || stage == kShade;
}

mapping::Graph graph_of(std::span<const render::Stage> stages, const StageLoads& loads) {
  mapping::Graph graph;
  double total = 0;
  for (const render::Stage stage : stages) {
    const double cycles = loads[stage] + 1;
    graph.tasks.push_back(
        {std::string(kStageNames[stage]), cycles, can_replicate(stage) ? mapping::kAnyNumber : 1});
    total += cycles;
  }
  for (int task = 1; task < std::ssize(stages); ++task) {
    graph.flows.push_back({task - 1, {task}, total * kTransferShare});
  }
  return graph;
}

Chains chains_of(const mapping::Mapping& mapping, std::span<const render::Stage> stages) {
  Chains chains{{}, mapping.copies};
  for (const mapping::Stage& part : mapping.stages) {
    for (int later = part.replicas - 1; later >= 0; --later) {
      chains.roles.push_back(
          {stages[part.tasks.front()], stages[part.tasks.back()], static_cast<uint8_t>(later)});
    }
  }
  return chains;
}

}  // namespace

int Chains::pes_running(render::Stage stage) const {
  return count * std::ranges::count_if(roles, [&](const render::Role& role) {
           return role.first <= stage && stage <= role.last;
         });
}

std::span<const render::Stage> stages_of(render::Phase phase) {
  static const std::array<std::vector<render::Stage>, 4> stages{{
      {kTransform, kLight},
      {kAssemble, kBin},
      {kGather, kSetUp, kRasterise, kShade, kMerge},
      {kTransform, kLight, kAssemble, kSetUp, kRasterise, kShade, kMerge},
  }};
  return stages.at(static_cast<size_t>(phase));
}

Chains data_parallel(render::Phase phase, int pes) {
  return {{{stages_of(phase).front(), stages_of(phase).back(), 0}}, pes};
}

Chains operation_parallel(render::Phase phase, int pes, const StageLoads& loads) {
  const std::span<const render::Stage> stages = stages_of(phase);
  const mapping::Graph graph = graph_of(stages, loads);
  std::vector<int> own(stages.size());
  std::iota(own.begin(), own.end(), 0);
  return chains_of(
      pes >= std::ssize(stages) ? mapping::group(graph, own) : mapping::cut(graph, pes), stages);
}

Chains combined(render::Phase phase, int pes, const StageLoads& loads) {
  const std::span<const render::Stage> stages = stages_of(phase);
  const mapping::Graph graph = graph_of(stages, loads);
  Chains best = data_parallel(phase, pes);
  double best_rate = 0;
  // Bit i of `cuts` parts stage i from the next.
  for (unsigned cuts = 1; cuts < 1U << (stages.size() - 1); ++cuts) {
    std::vector<int> part_of{0};
    for (size_t i = 0; i + 1 < stages.size(); ++i) part_of.push_back(part_of[i] + (cuts >> i & 1));
    for (int length = part_of.back() + 1; length <= std::min<int>(pes, render::kLongestChain);
         ++length) {
      mapping::Mapping mapping = mapping::group(graph, part_of);
      mapping::share_pes(mapping, length);
      mapping.copies = pes / mapping.pe_count();
      if (const double rate = 1 / mapping.period(); rate > best_rate) {
        best_rate = rate;
        best = chains_of(mapping, stages);
      }
    }
  }
  return best;
}

}  // namespace paag::gl
