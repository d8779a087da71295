// The code of a pipeline's stages.
#pragma once

#include "compiler/pipeline/dependences.h"
#include "mapping/mapping.h"

namespace paag::pipeline {

struct StageMaker {
  const Outline& outline;
  const Dependences& dependences;
  llvm::FunctionAnalysisManager& analyses;
  llvm::FunctionPassManager& simplify;
  std::string name;
  bool shared;  // whether several copies may run

  // The paag_pipeline for the cut, with the one to take on a smaller array, if any.
  llvm::Constant* make(const mapping::Mapping& cut, llvm::Constant* fewer, bool unrolls) const;
};

}  // namespace paag::pipeline
