#include "mapping/mapping.h"

#include <algorithm>

#include "kernels/abi/snake.h"
#include "mapping/stage_costs.h"
#include "support/error.h"

namespace paag::mapping {

int Mapping::bottleneck() const {
  return std::ranges::max_element(stages, {}, &Stage::period) - stages.begin();
}

double Mapping::period() const { return stages[bottleneck()].period() / copies; }

int Mapping::pe_count() const {
  int count = 0;
  for (const Stage& stage : stages) count += stage.replicas;
  return count * copies;
}

void check_graph(const Graph& graph) {
  PAAG_CHECK(!graph.tasks.empty());
  for (const Task& task : graph.tasks) PAAG_CHECK(task.cycles >= 0 && task.max_replicas >= 1);
  for (const Flow& flow : graph.flows) {
    PAAG_CHECK(flow.from >= 0 && flow.from < std::ssize(graph.tasks) && flow.cycles >= 0);
    for (const int to : flow.to) PAAG_CHECK(to > flow.from && to < std::ssize(graph.tasks));
  }
}

Stage make_stage(const Graph& graph, std::span<const int> stage_of, int number) {
  Stage stage{.tasks = {}, .cycles = graph.stage_cycles, .max_replicas = kAnyNumber};
  for (int task = 0; task < std::ssize(graph.tasks); ++task) {
    if (stage_of[task] != number) continue;
    stage.tasks.push_back(task);
    stage.cycles += graph.tasks[task].cycles;
    stage.max_replicas = std::min(stage.max_replicas, graph.tasks[task].max_replicas);
  }
  for (const Flow& flow : graph.flows) {
    const int source = stage_of[flow.from];
    const auto is_paid_for = [&](int task) {
      const int target = stage_of[task];
      if (target == source) return false;
      if (graph.relayed) return source <= number && number <= target;
      return number == source || number == target;
    };
    if (std::ranges::any_of(flow.to, is_paid_for)) stage.cycles += flow.cycles;
  }
  if (graph.stalls) stage.cycles += graph.stalls(stage.tasks);
  return stage;
}

Mapping group(const Graph& graph, std::span<const int> stage_of) {
  check_graph(graph);
  PAAG_CHECK(stage_of.size() == graph.tasks.size() && std::ranges::min(stage_of) == 0);
  for (const Flow& flow : graph.flows) {
    for (const int to : flow.to) PAAG_CHECK(stage_of[to] >= stage_of[flow.from]);
  }
  Mapping mapping{.stages = {}, .stage_of = {stage_of.begin(), stage_of.end()}};
  for (int number = 0, last = std::ranges::max(stage_of); number <= last; ++number) {
    mapping.stages.push_back(make_stage(graph, stage_of, number));
    PAAG_CHECK(!mapping.stages.back().tasks.empty());
  }
  return mapping;
}

void share_pes(Mapping& mapping, int pes) {
  PAAG_CHECK(pes >= std::ssize(mapping.stages));
  for (Stage& stage : mapping.stages) stage.replicas = 1;
  for (int spare = pes - mapping.stages.size(); spare > 0; --spare) {
    Stage& slowest = mapping.stages[mapping.bottleneck()];
    if (slowest.replicas == slowest.max_replicas) break;
    ++slowest.replicas;
  }
  // The last PEs may have gone to some of several equally slow stages.
  const double period = mapping.stages[mapping.bottleneck()].period();
  for (Stage& stage : mapping.stages) {
    while (stage.replicas > 1 && stage.cycles / (stage.replicas - 1) <= period) --stage.replicas;
  }
}

void place(Mapping& mapping, int rows, int cols) {
  PAAG_CHECK(mapping.pe_count() <= rows * cols);
  for (Stage& stage : mapping.stages) stage.pes.clear();
  int step = 0;
  for (int copy = 0; copy < mapping.copies; ++copy) {
    for (Stage& stage : mapping.stages) {
      for (int replica = 0; replica < stage.replicas; ++replica, ++step) {
        stage.pes.push_back({paag_snake_row(step, cols), paag_snake_col(step, cols)});
      }
    }
  }
}

}  // namespace paag::mapping
