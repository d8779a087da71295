// Finding the loops that the pragma marks, and getting them ready to be cut.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/PassManager.h>

#include <vector>

namespace paag::pipeline {

// The function's loops, put in simplified and LCSSA form.
llvm::LoopInfo& canonical_loops(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);

size_t size_of(const llvm::Loop& loop);

// Whether it could. If `times` is its trip count, the loop is gone.
bool unroll_loop(llvm::Loop& loop, unsigned times, llvm::FunctionAnalysisManager& analyses);

bool has_marked_loop(llvm::Function& function);

// Inlines the calls and unrolls the short loops inside marked loops, so that cuts can fall there.
void flatten_marked_loops(llvm::Function& function, llvm::FunctionAnalysisManager& analyses,
                          llvm::FunctionPassManager& simplify);

struct MarkedLoop {
  llvm::Loop* loop;
  int pragma;
  llvm::BasicBlock* header;  // to find it by when the function changes; other blocks may go
};

// Gives them, outer ones first, and takes their marks off.
std::vector<MarkedLoop> take_marked_loops(llvm::Function& function,
                                          llvm::FunctionAnalysisManager& analyses);

}  // namespace paag::pipeline
