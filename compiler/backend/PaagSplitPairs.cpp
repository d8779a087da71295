// LLVM copies a structure of two words as one 64-bit number, and then cannot see that it has just
// read or written a member. This splits such accesses, which only their alignment gives away.

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>

#include "compiler/backend/PaagPasses.h"

namespace llvm {
namespace {

bool movesPair(Instruction& inst) {
  return isa<LoadInst, StoreInst>(inst) && !inst.isVolatile() && !inst.isAtomic() &&
         getLoadStoreType(&inst)->isIntegerTy(64) && getLoadStoreAlignment(&inst) == 4;
}

void split(Instruction& access) {
  IRBuilder<> builder(&access);
  Type* word = builder.getInt32Ty();
  Value* low = getLoadStorePointerOperand(&access);
  Value* high = builder.CreateConstInBoundsGEP1_32(word, low, 1);
  if (auto* store = dyn_cast<StoreInst>(&access)) {
    Value* pair = store->getValueOperand();
    builder.CreateStore(builder.CreateTrunc(pair, word), low);
    builder.CreateStore(builder.CreateTrunc(builder.CreateLShr(pair, 32), word), high);
  } else {
    Value* first = builder.CreateZExt(builder.CreateLoad(word, low), access.getType());
    Value* second = builder.CreateZExt(builder.CreateLoad(word, high), access.getType());
    access.replaceAllUsesWith(builder.CreateOr(first, builder.CreateShl(second, 32)));
  }
  access.eraseFromParent();
}

struct PaagSplitPairs : PassInfoMixin<PaagSplitPairs> {
  static PreservedAnalyses run(Function& function, FunctionAnalysisManager& /*analyses*/) {
    bool changed = false;
    for (Instruction& inst : make_early_inc_range(instructions(function))) {
      if (!movesPair(inst)) continue;
      split(inst);
      changed = true;
    }
    return changed ? PreservedAnalyses::allInSet<CFGAnalyses>() : PreservedAnalyses::all();
  }
};

}  // namespace

void addPaagSplitPairsPass(PassBuilder& builder) {
  builder.registerPeepholeEPCallback(
      [](FunctionPassManager& passes, OptimizationLevel) { passes.addPass(PaagSplitPairs()); });
}

}  // namespace llvm
