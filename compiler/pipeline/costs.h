// Estimates of what an iteration of a loop costs, task by task.
#pragma once

#include "compiler/pipeline/dependences.h"
#include "config/settings.h"
#include "mapping/mapping.h"

namespace paag::pipeline {

// Task for task that of `dependences`, which must outlive it.
mapping::Graph cost_graph(const Outline& outline, const MemoryUse& memory,
                          const Dependences& dependences, const Settings& machine,
                          llvm::FunctionAnalysisManager& analyses);

}  // namespace paag::pipeline
