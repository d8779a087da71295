// Turns the marked loops of a module into pipelines.
#pragma once

#include <llvm/IR/PassManager.h>

#include <span>
#include <string>
#include <vector>

#include "config/settings.h"

namespace paag::pipeline {

inline constexpr int kMostStages = 64;

// The loop of pragma n has this plus n as its initiation interval, a hint that clang knows how
// to attach and that nothing else on this target reads.
inline constexpr int kFirstHint = 0x5041'0000;

// Marks the loops that have such a hint, before the optimiser can lose it.
void mark_loops(llvm::Module& module, llvm::ModuleAnalysisManager& analyses, int pragmas);

struct Outcome {
  int pragma = 0;
  bool pipelined = false;
  std::string summary;  // or why not
  std::vector<std::string> notes;
  std::string dot;  // empty if there is nothing to draw
};

// `stages` is what each pragma asks for. Each loop stays as well, for when its pipeline cannot run.
std::vector<Outcome> make_pipelines(llvm::Module& module, llvm::ModuleAnalysisManager& analyses,
                                    llvm::FunctionPassManager& simplify,
                                    std::span<const int> stages, const Settings& machine);

}  // namespace paag::pipeline
