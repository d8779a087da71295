// Runs a workload on the model, or on the RTL beside it, and reports.
#pragma once

#include "tools/paag-workload/request.h"
#include "tools/run_tool.h"

namespace paag::workloads {

inline constexpr int kFailedCheckStatus = 1;

// Gives the exit status. Throws InputError.
int run_workload(const RunTool& tool, const Options& options, const Request& request);

}  // namespace paag::workloads
