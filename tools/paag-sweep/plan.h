// What a sweep file asks for. docs/sweeps.md describes the format.
#pragma once

#include <cstdint>

#include "tools/paag-sweep/condition.h"

namespace paag::sweep {

inline constexpr size_t kLargestSweepFile = size_t{256} * 1024;
inline constexpr size_t kMostRuns = 100'000;

struct Axis {
  enum class Kind : uint8_t {
    Option,     // a run option of that name
    Setting,    // for --set
    Flags,      // cflags
    Define,     // define.NAME
    Parameter,  // param.NAME, which only fills in {param.NAME}
  };

  std::string name;
  Kind kind;
  Words values;

  bool is_numeric() const {
    return std::ranges::all_of(values,
                               [](const auto& value) { return as_number(value).has_value(); });
  }
};

// All its words may hold a {NAME}, and its paths start from the sweep file's folder.
struct Workload {
  enum class Kind : uint8_t { Elf, Source, Suite, Command };

  std::string name;
  Kind kind = Kind::Elf;
  Words program;  // the file, the sources, the suite's name or the command
  Words arguments;
  Words options;  // the sweep's, then its own
  Words cflags;
  Words inputs;
  std::string standard_input;
  bool recompile = false;  // for each point's machine
  bool keep = false;       // each run's files
  double items = 0;        // of work in a run; 0 if unknown
  double timeout = 0;      // seconds; 0 for none
  std::vector<Axis> axes;  // the sweep's, then its own
  std::vector<Condition> constraints;
  bool has_own_points = false;
};

struct PlotRequest {
  std::string name;
  std::string title{};
  Words workloads{};  // empty for all
  std::optional<Condition> where{};
  std::string x;
  std::string y;
  Words series{};
  std::string x_label{};
  std::string y_label{};
  bool log_x = false;
  bool log_y = false;
  double y_mark = 0;   // a dashed line there, unless it is 0
  bool front = false;  // all points, and a line through the Pareto front of x and y
};

struct Plan {
  enum class Method : uint8_t { Grid, Sample, Search };

  std::string title;
  std::vector<Workload> workloads;
  Words axis_names;  // of all workloads
  Words objectives{"cycles", "joules", "area_mm2"};
  Method method = Method::Grid;
  size_t count = 0;  // a sample's points for each workload; a search's runs in all
  size_t batch = 0;  // the machines that a search tries at once
  uint64_t seed = 1;
  Words slurm_options;
  size_t slurm_tasks = 100;
  std::vector<PlotRequest> plots;
};

// Opens no file. Throws InputError, naming the line.
Plan read_plan(std::string_view text, std::string_view file_name);

}  // namespace paag::sweep
