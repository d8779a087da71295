// A run's statistics, for programs and for people.
#pragma once

#include <string>

#include "isa/program.h"
#include "runtime/device/options.h"
#include "sim/run.h"

namespace paag {

struct Report {
  const Options& options;
  const Program& program;
  const RunResult& result;
  std::string_view engine;
  double host_seconds;

  // What --stats writes; docs/statistics.md describes it.
  std::string json() const;

  std::string summary() const;

  Cycle launch_cycles() const;
};

}  // namespace paag
