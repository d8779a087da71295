#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "mapping/mapping.h"
#include "support/text.h"

namespace paag::mapping {
namespace {

constexpr size_t kNamesInALine = 6;

std::string shortened(std::vector<std::string> names) {
  if (names.size() <= kNamesInALine) return fmt::to_string(fmt::join(names, ", "));
  const size_t rest = names.size() - kNamesInALine;
  names.resize(kNamesInALine);
  return fmt::format("{} and {} more", fmt::join(names, ", "), rest);
}

// Tasks of one name in one stage are shown as one.
std::vector<int> distinct_tasks(const Graph& graph, const Stage& stage) {
  std::set<std::string_view> seen;
  std::vector<int> tasks;
  for (const int task : stage.tasks) {
    if (seen.insert(graph.tasks[task].name).second) tasks.push_back(task);
  }
  return tasks;
}

std::string heading(const Mapping& mapping, int number) {
  const Stage& stage = mapping.stages[number];
  std::string text = fmt::format("stage {}: {:.1f} cycles", number + 1, stage.cycles);
  if (stage.replicas > 1) text += fmt::format(" / {} PEs", stage.replicas);
  if (!stage.pes.empty()) {
    text += fmt::format(" {} {}", stage.pes.size() == 1 ? "on" : "from", name_of(stage.pes[0]));
  }
  if (number == mapping.bottleneck()) text += " (bottleneck)";
  return text;
}

std::string dot_string(std::string_view text) {
  std::string result = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') result += '\\';
    result += letter == '\n' ? "\\n" : std::string(1, letter);
  }
  return result + '"';
}

}  // namespace

std::string describe(const Graph& graph, const Mapping& mapping) {
  std::string text;
  for (int number = 0; number < std::ssize(mapping.stages); ++number) {
    std::vector<std::string> names;
    for (const int task : distinct_tasks(graph, mapping.stages[number])) {
      names.push_back(graph.tasks[task].name);
    }
    text += fmt::format("{}: {}\n", heading(mapping, number), shortened(names));
  }
  return text;
}

std::string to_dot(const Graph& graph, const Mapping& mapping, const std::string& title) {
  std::string text = fmt::format(
      "digraph {{\n  label={}; labelloc=t;\n  node [shape=box, style=filled, fillcolor=white];\n",
      dot_string(title));
  std::vector<int> shown_as(graph.tasks.size());
  for (int number = 0; number < std::ssize(mapping.stages); ++number) {
    const Stage& stage = mapping.stages[number];
    text += fmt::format(
        "  subgraph cluster_{} {{\n    label={}; labeljust=l; style=filled; fillcolor={};\n",
        number, dot_string(heading(mapping, number)),
        number == mapping.bottleneck() ? "lightsalmon" : "gray92");
    for (const int first : distinct_tasks(graph, stage)) {
      const std::string& name = graph.tasks[first].name;
      double cycles = 0;
      for (const int task : stage.tasks) {
        if (graph.tasks[task].name != name) continue;
        shown_as[task] = first;
        cycles += graph.tasks[task].cycles;
      }
      text += fmt::format("    t{} [label={}];\n", first,
                          dot_string(fmt::format("{}\n{:.1f} cycles", name, cycles)));
    }
    text += "  }\n";
  }

  std::map<std::pair<int, int>, std::set<std::string>> edges;
  for (const Flow& flow : graph.flows) {
    for (const int to : flow.to) {
      if (shown_as[flow.from] == shown_as[to]) continue;
      std::set<std::string>& labels = edges[{shown_as[flow.from], shown_as[to]}];
      if (!flow.label.empty()) labels.insert(flow.label);
    }
  }
  for (const auto& [ends, labels] : edges) {
    const bool crosses = mapping.stage_of[ends.first] != mapping.stage_of[ends.second];
    text += fmt::format("  t{} -> t{} [label={}, color={}];\n", ends.first, ends.second,
                        dot_string(shortened({labels.begin(), labels.end()})),
                        crosses ? "black" : "gray55");
  }
  return text + "}\n";
}

}  // namespace paag::mapping
