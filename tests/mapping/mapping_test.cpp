// Cuts and replicas against exhaustive search; placements against the definition of a neighbour.

#include "mapping/mapping.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "tests/random/dice.h"

namespace paag::mapping {
namespace {

Graph random_graph(Dice& dice, bool chain) {
  Graph graph;
  graph.relayed = dice.one_in(2);
  graph.stage_cycles = dice.between(0, 4);
  const int count = dice.between(1, 8);
  for (int task = 0; task < count; ++task) {
    graph.tasks.push_back({"task", 1.0 * dice.between(0, 30), dice.any_of({1, 3, kAnyNumber})});
    Flow flow{task, {}, 1.0 * dice.between(0, 6)};
    for (int to = task + 1; to < count; ++to) {
      if ((chain && to == task + 1) || dice.one_in(4)) flow.to.push_back(to);
    }
    graph.flows.push_back(flow);
  }
  return graph;
}

// The least period, and the fewest stages that have it.
std::pair<double, size_t> best_cut(const Graph& graph, int max_stages, std::vector<int> stage_of) {
  const int task = stage_of.size();
  std::pair<double, size_t> best{1e9, 0};
  if (task == std::ssize(graph.tasks)) {
    const std::set used(stage_of.begin(), stage_of.end());
    if (std::ssize(used) != *used.rbegin() + 1) return best;
    return {group(graph, stage_of).period(), used.size()};
  }
  int earliest = 0;
  for (const Flow& flow : graph.flows) {
    if (std::ranges::count(flow.to, task) > 0) earliest = std::max(earliest, stage_of[flow.from]);
  }
  for (stage_of.push_back(earliest); stage_of.back() < max_stages; ++stage_of.back()) {
    best = std::min(best, best_cut(graph, max_stages, stage_of));
  }
  return best;
}

double best_period(std::span<const Stage> stages, int pes) {
  if (stages.empty()) return 0;
  double best = 1e9;
  for (int given = 1; given <= std::min(pes, stages[0].max_replicas); ++given) {
    const double rest = best_period(stages.subspan(1), pes - given);
    best = std::min(best, std::max(stages[0].cycles / given, rest));
  }
  return best;
}

Mapping stage_each(const Graph& graph) {
  std::vector<int> stage_of(graph.tasks.size());
  std::iota(stage_of.begin(), stage_of.end(), 0);
  return group(graph, stage_of);
}

Graph three_tasks() {
  return {.tasks = {{"read", 10}, {"a \"b\"", 40, kAnyNumber}, {"write", 5}},
          .flows = {{0, {1}, 2, "x"}, {0, {2}, 3, "y"}},
          .stage_cycles = 1};
}

TEST(Costs, FlowsArePaidAtTheirEndsAndWhereRelayed) {
  Graph graph = three_tasks();
  const auto cycles = [&](int stage) { return stage_each(graph).stages[stage].cycles; };
  EXPECT_EQ(cycles(0), 1 + 10 + 2 + 3);
  EXPECT_EQ(cycles(1), 1 + 40 + 2);
  EXPECT_EQ(cycles(2), 1 + 5 + 3);
  graph.relayed = true;
  EXPECT_EQ(cycles(1), 1 + 40 + 2 + 3);
  EXPECT_EQ(group(graph, std::vector{0, 0, 0}).period(), 1 + 55);
}

TEST(Cut, IsTheBestPossibleForAChain) {
  for (int seed = 0; seed < 300; ++seed) {
    Dice dice(seed);
    const Graph graph = random_graph(dice, true);
    const int stages = dice.between(1, 5);
    const Mapping mapping = cut(graph, stages);
    EXPECT_EQ(std::pair(mapping.period(), mapping.stages.size()), best_cut(graph, stages, {}))
        << "seed " << seed;
  }
}

TEST(Cut, IsNearTheBestForOtherGraphs) {
  constexpr int kSeeds = 300;
  double sum = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    Dice dice(seed);
    Graph graph = random_graph(dice, false);
    graph.stage_cycles += 1;
    const int stages = dice.between(1, 4);
    const Mapping mapping = cut(graph, stages);
    EXPECT_LE(std::ssize(mapping.stages), stages);
    EXPECT_EQ(group(graph, mapping.stage_of).period(), mapping.period());
    const double ratio = mapping.period() / best_cut(graph, stages, {}).first;
    EXPECT_LE(ratio, 1.3) << "seed " << seed;
    sum += ratio;
  }
  EXPECT_LE(sum / kSeeds, 1.02);
}

TEST(Cut, TakesWorkFromAStageThatStalls) {
  Graph graph;
  for (int task = 0; task < 10; ++task) {
    graph.tasks.push_back({"task", 1});
    if (task > 0) graph.flows.push_back({task - 1, {task}});
  }
  graph.stalls = [](std::span<const int> tasks) { return tasks[0] == 0 ? 4 : 0; };
  EXPECT_EQ(cut(graph, 2).stages[0].tasks.size(), 3);
}

TEST(SharePes, GivesTheLeastPeriodAndWastesNone) {
  for (int seed = 0; seed < 300; ++seed) {
    Dice dice(seed);
    Mapping mapping = stage_each(random_graph(dice, true));
    const int pes = mapping.stages.size() + dice.between(0, 8);
    share_pes(mapping, pes);
    EXPECT_LE(mapping.pe_count(), pes);
    EXPECT_EQ(mapping.period(), best_period(mapping.stages, pes)) << "seed " << seed;
    EXPECT_GT(best_period(mapping.stages, mapping.pe_count() - 1), mapping.period());
  }
}

TEST(Place, PutsEachPeBesideTheNext) {
  for (const auto [rows, cols] : {PeCoord{1, 12}, {12, 1}, {3, 4}, {7, 2}, {5, 9}}) {
    Mapping mapping = stage_each(three_tasks());
    share_pes(mapping, 6);
    mapping.copies = 2;
    place(mapping, rows, cols);
    std::vector<PeCoord> path;
    for (int copy = 0; copy < 2; ++copy) {
      for (const Stage& stage : mapping.stages) {
        std::copy_n(&stage.pes[copy * stage.replicas], stage.replicas, std::back_inserter(path));
      }
    }
    ASSERT_EQ(std::set(path.begin(), path.end()).size(), 10);
    for (size_t at = 1; at < path.size(); ++at) {
      const auto [row, col] = path[at];
      EXPECT_TRUE(row >= 0 && row < rows && col >= 0 && col < cols);
      EXPECT_EQ(std::abs(row - path[at - 1].row) + std::abs(col - path[at - 1].col), 1);
    }
  }
}

TEST(Report, NamesStagesAndTheBottleneck) {
  const Graph graph = three_tasks();
  Mapping mapping = stage_each(graph);
  share_pes(mapping, 4);
  place(mapping, 2, 2);
  EXPECT_EQ(describe(graph, mapping),
            "stage 1: 16.0 cycles on PE(0,0): read\n"
            "stage 2: 43.0 cycles / 2 PEs from PE(0,1) (bottleneck): a \"b\"\n"
            "stage 3: 9.0 cycles on PE(1,0): write\n");
  const std::string dot = to_dot(graph, mapping, "title");
  EXPECT_NE(dot.find(R"(t1 [label="a \"b\"\n40.0 cycles"];)"), std::string::npos) << dot;
  EXPECT_NE(dot.find(R"(t0 -> t2 [label="y")"), std::string::npos) << dot;
}

}  // namespace
}  // namespace paag::mapping
