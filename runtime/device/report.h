// A run's statistics, for programs and for people.
#pragma once

#include <functional>
#include <string>

#include "isa/program.h"
#include "runtime/device/options.h"
#include "traces/measures.h"

namespace llvm::json {
class OStream;
}  // namespace llvm::json

namespace paag {

struct Report {
  using Section = std::function<void(llvm::json::OStream&)>;

  const Options& options;
  const Program& program;
  const RunResult& result;
  std::string_view engine;
  double host_seconds;
  Section more{};  // adds a library's own attributes

  // What --stats writes; docs/statistics.md describes it.
  std::string json() const;

  std::string summary() const;

  Cycle launch_cycles() const { return paag::launch_cycles(result.statistics); }
};

}  // namespace paag
