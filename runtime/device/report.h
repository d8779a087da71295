// A run's statistics, for programs and for people.
#pragma once

#include <functional>
#include <string>

#include "isa/program.h"
#include "runtime/device/options.h"
#include "sim/run.h"

namespace llvm::json {
class OStream;
}  // namespace llvm::json

namespace paag {

struct Report {
  const Options& options;
  const Program& program;
  const RunResult& result;
  std::string_view engine;
  double host_seconds;
  std::function<void(llvm::json::OStream&)> more{};  // adds a library's own attributes

  // What --stats writes; docs/statistics.md describes it.
  std::string json() const;

  std::string summary() const;

  // Partitions that run at once count once.
  Cycle launch_cycles() const;
};

}  // namespace paag
