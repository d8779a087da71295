// Reads the axes of a sweep file.
#pragma once

#include "tools/paag-sweep/plan.h"
#include "tools/paag-sweep/section.h"

namespace paag::sweep {

// Adds the section's [axes], in the file's order. One replaces an earlier one of its name.
void read_axes(const Section& section, std::vector<Axis>& axes);

// What conditions and plots may name: the workloads' axes, and what follows from `pes`.
std::vector<Variable> variables_of(std::span<const Workload> workloads);

}  // namespace paag::sweep
