// Cuts a few topological orders of the tasks at their best places, then moves single tasks across
// the cuts.

#include <algorithm>
#include <numeric>
#include <optional>
#include <random>
#include <utility>

#include "mapping/stage_costs.h"
#include "support/error.h"

namespace paag::mapping {
namespace {

constexpr double kTolerance = 1e-9;  // relative
constexpr int kMostSweeps = 64;
constexpr int kShuffledTasks = 256;  // over all shuffled orders, so small graphs get many

using Lists = std::vector<std::vector<int>>;

struct Neighbours {
  explicit Neighbours(const Graph& graph)
      : before(graph.tasks.size()), after(before), flows_in(before), flows_out(before) {
    for (int index = 0; index < std::ssize(graph.flows); ++index) {
      const Flow& flow = graph.flows[index];
      if (!flow.to.empty()) flows_out[flow.from].push_back(index);
      for (const int to : flow.to) {
        before[to].push_back(flow.from);
        after[flow.from].push_back(to);
        if (flows_in[to].empty() || flows_in[to].back() != index) flows_in[to].push_back(index);
      }
    }
  }

  Lists before, after;        // tasks
  Lists flows_in, flows_out;  // indices of flows
};

// Each task comes after all that it `needs`: as soon as it can, which keeps few flows open, or else
// by chance.
std::vector<int> order_of(const Lists& needs, const Lists& frees, std::minstd_rand* chance = {}) {
  std::vector<int> missing(needs.size());
  std::vector<int> ready;
  for (int task = std::ssize(needs) - 1; task >= 0; --task) {
    missing[task] = needs[task].size();
    if (missing[task] == 0) ready.push_back(task);
  }
  std::vector<int> order;
  while (!ready.empty()) {
    if (chance != nullptr) std::swap(ready.back(), ready[(*chance)() % ready.size()]);
    order.push_back(ready.back());
    ready.pop_back();
    for (const int next : frees[order.back()]) {
      if (--missing[next] == 0) ready.push_back(next);
    }
  }
  return order;
}

Lists orders_to_try(const Neighbours& neighbours) {
  const int count = neighbours.before.size();
  Lists orders{std::vector<int>(count), order_of(neighbours.before, neighbours.after),
               order_of(neighbours.after, neighbours.before)};
  std::iota(orders.front().begin(), orders.front().end(), 0);
  std::ranges::reverse(orders.back());
  std::minstd_rand chance;  // the same numbers in every run
  for (int spent = count; spent <= kShuffledTasks; spent += count) {
    std::vector<int> order = order_of(neighbours.before, neighbours.after, &chance);
    if (std::ranges::find(orders, order) == orders.end()) orders.push_back(std::move(order));
  }
  return orders;
}

// Divides one order into runs. It leaves out Graph::stalls, and Graph::stage_cycles, which all pay.
class OrderCutter {
 public:
  OrderCutter(const Graph& graph, const Neighbours& neighbours, std::vector<int> order)
      : graph_(graph),
        neighbours_(neighbours),
        order_(std::move(order)),
        position_(order_.size()),
        last_use_(graph.flows.size()),
        open_before_(order_.size() + 1) {
    for (int at = 0; at < std::ssize(order_); ++at) position_[order_[at]] = at;
    for (int at = 0; at < std::ssize(order_); ++at) {
      for (const int flow : neighbours.flows_in[order_[at]]) last_use_[flow] = at;
    }
    for (int index = 0; index < std::ssize(graph.flows); ++index) {
      const Flow& flow = graph.flows[index];
      if (flow.to.empty()) continue;
      open_before_[position_[flow.from] + 1] += flow.cycles;
      open_before_[last_use_[index] + 1] -= flow.cycles;
    }
    std::partial_sum(open_before_.begin(), open_before_.end(), open_before_.begin());
  }

  // The stage of each task.
  std::vector<int> best(int max_stages) const {
    double enough = 0;
    for (const Task& task : graph_.tasks) enough += task.cycles;
    double too_little = enough / (max_stages + 1.0);
    std::vector<int> stage_of(order_.size());
    while (enough - too_little > kTolerance * enough) {
      const double limit = (too_little + enough) / 2;
      if (auto found = within(limit, max_stages)) {
        stage_of = std::move(*found);
        enough = limit;
      } else {
        too_little = limit;
      }
    }
    return stage_of;
  }

 private:
  // The fewest runs of which none costs more than `limit`.
  std::optional<std::vector<int>> within(double limit, int max_stages) const {
    const int count = order_.size();
    std::vector<int> runs(count + 1, kAnyNumber);  // that cover the tasks before each position
    std::vector<int> run_start(count + 1);
    std::vector<int> received_by(graph_.flows.size(), -1);
    runs[0] = 0;
    for (int start = 0; start < count; ++start) {
      if (runs[start] >= max_stages) continue;
      double work = 0;
      double flows = graph_.relayed ? open_before_[start] : 0;
      for (int at = start; at < count && work <= limit; ++at) {
        work += graph_.tasks[order_[at]].cycles;
        for (const int flow : neighbours_.flows_out[order_[at]]) flows += graph_.flows[flow].cycles;
        for (const int index : neighbours_.flows_in[order_[at]]) {
          const Flow& flow = graph_.flows[index];
          if (position_[flow.from] >= start) {
            if (last_use_[index] == at) flows -= flow.cycles;
          } else if (!graph_.relayed && std::exchange(received_by[index], start) != start) {
            flows += flow.cycles;
          }
        }
        if (work + flows <= limit && runs[start] + 1 < runs[at + 1]) {
          runs[at + 1] = runs[start] + 1;
          run_start[at + 1] = start;
        }
      }
    }
    if (runs[count] > max_stages) return std::nullopt;
    std::vector<int> stage_of(count);
    for (int end = count; end > 0; end = run_start[end]) {
      for (int at = run_start[end]; at < end; ++at) stage_of[order_[at]] = runs[end] - 1;
    }
    return stage_of;
  }

  const Graph& graph_;
  const Neighbours& neighbours_;
  std::vector<int> order_;
  std::vector<int> position_;        // by task
  std::vector<int> last_use_;        // by flow
  std::vector<double> open_before_;  // by position: the cycles of the flows that a cut there meets
};

// Moves the task to a neighbouring stage if that speeds up the slower of the two.
bool try_move(const Graph& graph, Mapping& mapping, int task, int to) {
  const int from = mapping.stage_of[task];
  if (to < 0 || to == std::ssize(mapping.stages) || mapping.stages[from].tasks.size() == 1) {
    return false;
  }
  const double before = std::max(mapping.stages[from].cycles, mapping.stages[to].cycles);
  mapping.stage_of[task] = to;
  Stage gaining = make_stage(graph, mapping.stage_of, to);
  if (gaining.cycles < before * (1 - kTolerance)) {
    Stage losing = make_stage(graph, mapping.stage_of, from);
    if (losing.cycles < before * (1 - kTolerance)) {
      mapping.stages[from] = std::move(losing);
      mapping.stages[to] = std::move(gaining);
      return true;
    }
  }
  mapping.stage_of[task] = from;
  return false;
}

void even_out(const Graph& graph, const Neighbours& neighbours, Mapping& mapping) {
  bool moved = true;
  for (int sweep = 0; moved && sweep < kMostSweeps; ++sweep) {
    moved = false;
    for (int task = 0; task < std::ssize(graph.tasks); ++task) {
      const int stage = mapping.stage_of[task];
      const auto is_here = [&](int other) { return mapping.stage_of[other] == stage; };
      moved |= (std::ranges::none_of(neighbours.before[task], is_here) &&
                try_move(graph, mapping, task, stage - 1)) ||
               (std::ranges::none_of(neighbours.after[task], is_here) &&
                try_move(graph, mapping, task, stage + 1));
    }
  }
}

// Halves the slowest stages that can be, until there are that many.
Mapping split(const Graph& graph, Mapping mapping, int stages) {
  while (std::ssize(mapping.stages) < stages) {
    const auto slowest = std::ranges::max_element(mapping.stages, {}, [](const Stage& stage) {
      return stage.tasks.size() > 1 ? stage.cycles : -1;
    });
    const int number = slowest - mapping.stages.begin();
    const int middle = slowest->tasks[slowest->tasks.size() / 2];
    for (int task = 0; task < std::ssize(graph.tasks); ++task) {
      int& stage = mapping.stage_of[task];
      if (stage > number || (stage == number && task >= middle)) ++stage;
    }
    mapping = group(graph, mapping.stage_of);
  }
  return mapping;
}

}  // namespace

Mapping cut(const Graph& graph, int max_stages) {
  check_graph(graph);
  PAAG_CHECK(max_stages >= 1);
  max_stages = std::min<int>(max_stages, graph.tasks.size());
  Mapping best = group(graph, std::vector<int>(graph.tasks.size()));
  if (max_stages == 1) return best;
  const Neighbours neighbours(graph);
  const auto consider = [&](Mapping mapping) {
    even_out(graph, neighbours, mapping);
    if (mapping.period() < best.period() * (1 - kTolerance)) best = std::move(mapping);
  };
  for (const std::vector<int>& order : orders_to_try(neighbours)) {
    consider(group(graph, OrderCutter(graph, neighbours, order).best(max_stages)));
  }
  // Stages that seemed of no use may be, once stalls count.
  if (std::ssize(best.stages) < max_stages) consider(split(graph, best, max_stages));
  return best;
}

}  // namespace paag::mapping
