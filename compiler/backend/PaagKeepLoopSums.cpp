// Keeps strength reduction from computing a loop's result twice.
//
// In `sum = sum * x + 2 * i`, strength reduction sees a use of `i` in the loop and another after
// it, and rebuilds the sum at each, which can take a second counter and a copy in every iteration.
// A freeze costs nothing, and leaves it one use.

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Pass.h>

#include "compiler/backend/PaagPasses.h"

namespace llvm {
namespace {

// Whether a value is a counter plus something else that changes in the loop, and outlives the loop.
bool isMixedResult(Instruction& inst, const Loop& loop, ScalarEvolution& evolution) {
  if (!isa<BinaryOperator>(inst) || !evolution.isSCEVable(inst.getType())) return false;
  if (all_of(inst.users(), [&](User* user) { return loop.contains(cast<Instruction>(user)); })) {
    return false;
  }
  const auto* sum = dyn_cast<SCEVAddExpr>(evolution.getSCEV(&inst));
  return sum != nullptr && any_of(sum->operands(), IsaPred<SCEVAddRecExpr>) &&
         !evolution.hasComputableLoopEvolution(sum, &loop);
}

class PaagKeepLoopSums final : public FunctionPass {
 public:
  PaagKeepLoopSums() : FunctionPass(id) {}

  StringRef getPassName() const override { return "Paag keep loop sums"; }

  void getAnalysisUsage(AnalysisUsage& usage) const override {
    usage.addRequired<LoopInfoWrapperPass>();
    usage.addRequired<ScalarEvolutionWrapperPass>();
    usage.setPreservesCFG();
  }

  bool runOnFunction(Function& function) override {
    const LoopInfo& loops = getAnalysis<LoopInfoWrapperPass>().getLoopInfo();
    ScalarEvolution& evolution = getAnalysis<ScalarEvolutionWrapperPass>().getSE();
    SmallVector<Instruction*> results;
    for (BasicBlock& block : function) {
      const Loop* loop = loops.getLoopFor(&block);
      if (loop == nullptr) continue;
      for (Instruction& inst : block) {
        if (isMixedResult(inst, *loop, evolution)) results.push_back(&inst);
      }
    }
    for (Instruction* result : results) {
      auto* frozen = new FreezeInst(result, "", std::next(result->getIterator()));
      result->replaceUsesWithIf(frozen, [&](const Use& use) { return use.getUser() != frozen; });
    }
    return !results.empty();
  }

 private:
  static inline char id;
};

}  // namespace

FunctionPass* createPaagKeepLoopSumsPass() { return new PaagKeepLoopSums(); }

}  // namespace llvm
