// Spreads a graph of tasks over PEs: cut() or group(), then share_pes(), then place().
// Costs are cycles for one item, which is whatever the caller streams: an iteration, a row, a
// batch.
#pragma once

#include <functional>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "support/types.h"

namespace paag::mapping {

inline constexpr int kAnyNumber = std::numeric_limits<int>::max();

// Work that no cut divides.
struct Task {
  std::string name;
  double cycles = 0;
  int max_replicas = 1;  // how many PEs may share its items: 1 if an item needs the one before
};

// What one task gives to later ones. It costs nothing within a stage.
struct Flow {
  int from = 0;
  std::vector<int> to;  // each greater than `from`; may be empty
  double cycles = 0;    // for a stage to send it, to receive it, or to pass it on
  std::string label = {};
};

struct Graph {
  std::vector<Task> tasks;
  std::vector<Flow> flows;
  double stage_cycles = 0;  // what every stage pays besides, such as its loop
  bool relayed = false;     // flows pass through the stages in between, as over channels
  // If set, the cycles that these tasks lose in one stage beyond their sum.
  std::function<double(std::span<const int> tasks)> stalls = {};
};

struct Stage {
  std::vector<int> tasks;  // ascending
  double cycles = 0;       // on one PE: its tasks, flows and stalls, and Graph::stage_cycles
  int max_replicas = 1;
  int replicas = 1;
  std::vector<PeCoord> pes = {};  // after place(): copy by copy, one for each replica

  double period() const { return cycles / replicas; }
};

struct Mapping {
  std::vector<Stage> stages;  // flows go only from earlier to later ones
  std::vector<int> stage_of;  // by task
  int copies = 1;             // of the whole pipeline

  int bottleneck() const;  // the first of the slowest stages
  double period() const;   // cycles from one item to the next, once the pipeline is full
  int pe_count() const;
};

// At most `max_stages` stages, with the slowest as fast as can be found. For a chain with no stalls
// that is the best possible, in the fewest stages. The graph must have a task.
Mapping cut(const Graph& graph, int max_stages);

// The caller's own cut, with stages numbered from 0, none empty and no flow going backwards.
Mapping group(const Graph& graph, std::span<const int> stage_of);

// Gives replicas to the stages by their load, so that one copy has the least period on at most
// `pes` PEs. There must be one for each stage. PEs that would shorten no period stay unused.
void share_pes(Mapping& mapping, int pes);

// Lays the stages, copy after copy, along kernels/abi/snake.h, so that each PE is a neighbour of
// the next. They must fit.
void place(Mapping& mapping, int rows, int cols);

// A line for each stage, with its cycles, PEs and tasks; the bottleneck is marked.
std::string describe(const Graph& graph, const Mapping& mapping);

// For Graphviz: a box for each stage around its tasks, and the flows between them.
std::string to_dot(const Graph& graph, const Mapping& mapping, const std::string& title);

}  // namespace paag::mapping
