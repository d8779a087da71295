#include "tools/paag-sweep/plan.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <filesystem>

#include "support/toml.h"
#include "tools/paag-sweep/axes.h"
#include "tools/paag-sweep/measures.h"
#include "tools/paag-sweep/space.h"

namespace paag::sweep {
namespace {

constexpr int kSweepFileVersion = 1;
constexpr size_t kMostWorkloads = 100;
constexpr size_t kMostPlots = 100;
constexpr size_t kMostConstraints = 32;
constexpr size_t kLargestSearch = 10'000;

// In the order of Workload::Kind.
constexpr std::array kProgramKeys{"elf", "source", "suite", "command"};

void read_program(const Section& section, Workload& workload) {
  const auto is_given = [&](const char* key) { return section.find(key) != nullptr; };
  if (std::ranges::count_if(kProgramKeys, is_given) != 1) {
    section.refuse("", "a workload needs exactly one of elf, source, suite and command");
  }
  const auto* key = std::ranges::find_if(kProgramKeys, is_given);
  workload.kind = static_cast<Workload::Kind>(key - kProgramKeys.begin());
  workload.program = workload.kind == Workload::Kind::Command  ? section.words(*key)
                     : workload.kind == Workload::Kind::Source ? section.list(*key)
                                                               : Words{section.text(*key)};
  if (workload.program.empty() || workload.program.front().empty()) {
    section.refuse(*key, fmt::format("{} is empty", *key));
  }
  for (const char* compiling : {"cflags", "recompile"}) {
    if (!is_given(compiling) || workload.kind == Workload::Kind::Source) continue;
    section.refuse(compiling, fmt::format("{} needs a source, in place of {}", compiling, *key));
  }
}

// Refuses axes that would change nothing.
void check_axes_apply(const Workload& workload, const Words& placeholders) {
  const auto has_option = [&](const std::string& name) {
    return std::ranges::any_of(workload.options, [&](llvm::StringRef word) {
      return word.split('=').first == "--" + name;
    });
  };
  const bool has_pes =
      has_option("pes") || std::ranges::count(workload.axes, "pes", &Axis::name) != 0;
  for (const Axis& axis : workload.axes) {
    const bool compiles = axis.kind == Axis::Kind::Flags || axis.kind == Axis::Kind::Define;
    if (compiles && workload.kind != Workload::Kind::Source) {
      throw InputError(
          "it has no source for the axis {} to change; give it one, or move the axis "
          "to another's [workload.axes]",
          axis.name);
    }
    if (axis.kind == Axis::Kind::Parameter && !contains(placeholders, axis.name)) {
      throw InputError(
          "it never uses {{{}}}; use it, or move the axis to another's "
          "[workload.axes]",
          axis.name);
    }
    if (axis.kind == Axis::Kind::Option && axis.name != "config" && has_option(axis.name)) {
      throw InputError("{} is both an axis and among its options; drop one", axis.name);
    }
    if (has_pes && (axis.name == "array.rows" || axis.name == "array.cols")) {
      throw InputError("pes would override the axis {}; drop one", axis.name);
    }
  }
  for (const char* option : {"stats", "debug", "help", "version", "print-config"}) {
    if (!has_option(option)) continue;
    throw InputError("--{} is no option for a sweep; keep = true keeps each run's files", option);
  }
}

// The names in braces. Refuses what looks like an axis but is none.
Words placeholders_of(const Workload& workload) {
  Words used;
  Words known;
  for (const Axis& axis : workload.axes) known.push_back(axis.name);
  const Lookup note = [&](std::string_view name) {
    if (!contains(known, name) && (name.starts_with("param.") || name.starts_with("define."))) {
      throw InputError("{{{}}} is no axis{}", name, hint(name, known, "add it under [axes]"));
    }
    used.emplace_back(name);
    return std::nullopt;
  };
  for (const Words* words : {&workload.program, &workload.arguments, &workload.options,
                             &workload.cflags, &workload.inputs}) {
    for (const std::string& word : *words) fill_in(word, note);
  }
  fill_in(workload.standard_input, note);
  return used;
}

Workload read_workload(const Section& section, Workload workload) {
  read_program(section, workload);
  workload.name = section.text("name");
  if (workload.name.empty()) workload.name = std::filesystem::path(workload.program[0]).stem();
  workload.arguments = section.words("arguments");
  append(workload.options, section.words("options"));
  workload.cflags = section.words("cflags");
  workload.inputs = section.list("inputs");
  workload.standard_input = section.text("stdin");
  workload.recompile = section.flag("recompile");
  workload.items = section.positive("items", 0);
  workload.timeout = section.positive("timeout", workload.timeout);
  workload.has_own_points =
      section.find("axes") != nullptr || section.find("constraints") != nullptr;
  read_axes(section, workload.axes);
  workload.keep = section.flag("keep");
  try {
    const Words placeholders = placeholders_of(workload);
    workload.keep |= contains(placeholders, "out");
    check_axes_apply(workload, placeholders);
    const Space countable(workload);
  } catch (const InputError& error) {
    section.refuse("", fmt::format("workload '{}': {}", workload.name, error.what()));
  }
  return workload;
}

std::vector<Condition> read_constraints(const Section& section,
                                        std::span<const Variable> variables) {
  const Words texts = section.list("constraints");
  return section.at("constraints", [&] {
    if (texts.size() > kMostConstraints) {
      throw InputError("a list may have {} constraints", kMostConstraints);
    }
    std::vector<Condition> constraints;
    for (const std::string& text : texts) constraints.emplace_back(text, variables);
    return constraints;
  });
}

void read_method(const Section& top, Plan& plan) {
  const auto read_seed = [&](const Section& section) {
    plan.seed = section.whole("seed", 0, std::numeric_limits<int64_t>::max(), 1);
  };
  const auto workloads = static_cast<int64_t>(plan.workloads.size());
  if (const toml::node* node = top.find("sample")) {
    if (top.find("search") != nullptr) top.refuse("search", "give [sample] or [search], not both");
    const Section sample(*node, "[sample]", {"points", "seed"});
    plan.method = Plan::Method::Sample;
    plan.count = sample.whole("points", 1, kMostRuns / workloads);
    read_seed(sample);
  } else if (const toml::node* node = top.find("search")) {
    const Section search(*node, "[search]", {"budget", "batch", "seed"});
    plan.method = Plan::Method::Search;
    plan.count = search.whole("budget", workloads, kLargestSearch);
    plan.batch = search.whole("batch", 1, 1000, std::max<int64_t>(8, plan.count / workloads / 25));
    read_seed(search);
    if (std::ranges::any_of(plan.workloads, &Workload::has_own_points)) {
      top.refuse("search",
                 "a search tries each machine on all workloads, so none may have axes or "
                 "constraints of its own");
    }
  }
}

PlotRequest read_plot(const Section& section, const Plan& plan,
                      std::span<const Variable> variables) {
  PlotRequest plot{.name = section.text("name"),
                   .title = section.text("title"),
                   .workloads = section.list("workloads"),
                   .x = section.text("x"),
                   .y = section.text("y"),
                   .series = section.list("series"),
                   .x_label = section.text("x_label"),
                   .y_label = section.text("y_label"),
                   .log_x = section.flag("log_x"),
                   .log_y = section.flag("log_y"),
                   .y_mark = section.positive("y_mark", 0),
                   .front = section.flag("front")};
  const auto suits_a_file = [](char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; };
  if (plot.name.empty() || plot.name.size() > 100 ||
      !std::ranges::all_of(plot.name, suits_a_file) ||
      std::ranges::count(plan.plots, plot.name, &PlotRequest::name) != 0) {
    section.refuse("name", "a plot needs a name of its own, of up to 100 letters, digits, - and _");
  }
  if (plot.x.empty() || plot.y.empty()) section.refuse("", "a plot needs the columns x and y");
  Words names{"workload"};
  for (const Variable& variable : variables) names.push_back(variable.name);
  section.at("x", [&] { check_measure(plot.x, plot.front ? Words{} : names); });
  section.at("y", [&] { check_measure(plot.y); });
  const auto check_among = [&](const char* key, const Words& given, const Words& known) {
    for (const std::string& name : given) {
      if (contains(known, name)) continue;
      section.refuse(
          key, fmt::format("{} cannot have '{}'{}", key, name,
                           hint(name, known, fmt::format("it takes {}", fmt::join(known, ", ")))));
    }
  };
  check_among("series", plot.series, names);
  names.clear();
  for (const Workload& workload : plan.workloads) names.push_back(workload.name);
  check_among("workloads", plot.workloads, names);
  if (section.find("where") != nullptr) {
    section.at("where", [&] { plot.where.emplace(section.text("where"), variables); });
  }
  return plot;
}

Plan read_document(const toml::table& document) {
  if (const toml::node* version = document.get("version");
      version != nullptr && version->value_exact<int64_t>() != kSweepFileVersion) {
    at_line_of(*version, [] {
      throw InputError("this release reads only sweep files of version {}", kSweepFileVersion);
    });
  }
  const Section top(document, "a sweep file",
                    {"version", "title", "options", "timeout", "constraints", "objectives",
                     "workload", "axes", "sample", "search", "slurm", "plot"});
  // TOML takes a key under a [table] for a part of it, which surprises.
  for (const char* key : {"constraints", "objectives", "options", "timeout"}) {
    if (const toml::node* stray = document["axes"][key].node()) {
      at_line_of(*stray, [&] { throw InputError("move {} above the file's first [table]", key); });
    }
  }
  Plan plan;
  plan.title = top.text("title");
  Workload common;
  common.options = top.words("options");
  common.timeout = top.positive("timeout", 0);
  read_axes(top, common.axes);

  const std::vector<Section> sections = top.sections(
      "workload",
      {"name", "elf", "source", "suite", "command", "arguments", "options", "cflags", "recompile",
       "inputs", "stdin", "items", "timeout", "keep", "axes", "constraints"},
      kMostWorkloads);
  if (sections.empty())
    top.refuse("", R"(there is nothing to run; add a [[workload]] with elf = "FILE")");
  Variable names{.name = "workload", .is_number = false};
  for (const Section& section : sections) {
    const Workload& workload = plan.workloads.emplace_back(read_workload(section, common));
    if (contains(names.values, workload.name)) {
      section.refuse("name", fmt::format("two workloads have the name '{}'", workload.name));
    }
    names.values.push_back(workload.name);
    for (const Axis& axis : workload.axes) {
      if (!contains(plan.axis_names, axis.name)) plan.axis_names.push_back(axis.name);
    }
  }
  read_method(top, plan);

  std::vector<Variable> variables = variables_of(plan.workloads);
  if (plan.method != Plan::Method::Search) variables.push_back(names);
  const std::vector<Condition> shared = read_constraints(top, variables);
  for (size_t i = 0; i < sections.size(); ++i) {
    Workload& workload = plan.workloads[i];
    workload.constraints = read_constraints(sections[i], variables_of({&workload, 1}));
    workload.constraints.insert(workload.constraints.end(), shared.begin(), shared.end());
  }

  if (top.find("objectives") != nullptr) plan.objectives = top.list("objectives");
  top.at("objectives", [&] {
    if (plan.objectives.empty() || plan.objectives.size() > 6)
      throw InputError("give from 1 to 6 objectives");
    for (const std::string& name : plan.objectives) check_measure(name);
    if (contains(plan.objectives, "speedup")) {
      throw InputError("speedup depends on other rows, so it is no objective; use launch_cycles");
    }
  });
  if (const toml::node* node = top.find("slurm")) {
    const Section slurm(*node, "[slurm]", {"options", "tasks"});
    plan.slurm_options = slurm.words("options");
    plan.slurm_tasks = slurm.whole("tasks", 1, kMostRuns, plan.slurm_tasks);
  }
  for (const Section& section :
       top.sections("plot",
                    {"name", "title", "workloads", "where", "x", "y", "series", "x_label",
                     "y_label", "log_x", "log_y", "y_mark", "front"},
                    kMostPlots)) {
    plan.plots.push_back(read_plot(section, plan, variables));
  }
  return plan;
}

}  // namespace

Plan read_plan(std::string_view text, std::string_view file_name) {
  if (text.size() > kLargestSweepFile) {
    throw InputError("'{}' is larger than {} bytes", file_name, kLargestSweepFile);
  }
  const toml::table document = parse_toml(text, file_name);
  try {
    Plan plan = read_document(document);
    if (plan.title.empty()) plan.title = std::filesystem::path(file_name).filename();
    return plan;
  } catch (const PlacedError& error) {
    throw InputError("{}:{}", file_name, error.what());
  }
}

}  // namespace paag::sweep
