// Compares how two runs ended.
#pragma once

#include <optional>

#include "rtl_cosim/lockstep/checker.h"

namespace paag {

struct FinishedRun {
  const RunResult& result;
  const MainMemory& memory;
  const std::string& written;  // to the host
};

// The stop, every counter of every PE, launch and region, the output and memory.
std::optional<Difference> compare_results(const FinishedRun& rtl, const FinishedRun& model);

}  // namespace paag
