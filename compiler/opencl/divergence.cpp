#include "compiler/opencl/divergence.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/TargetTransformInfoImpl.h>
#include <llvm/Analysis/UniformityAnalysis.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/LCSSA.h>

#include "compiler/opencl/primitives.h"

namespace paag::opencl {
namespace {

using namespace llvm;

// Tells LLVM's analysis of GPU threads what differs between the items of a group. A load from an
// address that all share does not: a store by another item since the last barrier would be a race.
struct ItemDivergence : TargetTransformInfoImplCRTPBase<ItemDivergence> {
  explicit ItemDivergence(const DataLayout& layout) : TargetTransformInfoImplCRTPBase(layout) {}

  static bool hasBranchDivergence(const Function* /*function*/) { return true; }
  static bool isAlwaysUniform(const Value* value) {
    return callee_of(*value).starts_with(kMeetingPrefix);
  }
  static bool isSourceOfDivergence(const Value* value) {
    const auto* inst = dyn_cast<Instruction>(value);
    return inst != nullptr && !isAlwaysUniform(inst) && !inst->getType()->isVoidTy() &&
           (isa<AllocaInst>(inst) || callee_of(*inst) == kItemFunction || inst->mayWriteToMemory());
  }
};

// Whether a path from `first` comes to a meeting before `end`.
bool leads_to(const BlockSet& meetings, const BasicBlock* first, const BasicBlock* end) {
  df_iterator_default_set<const BasicBlock*> seen;
  seen.insert(end);
  return any_of(depth_first_ext(first, seen),
                [&](const BasicBlock* block) { return meetings.contains(block); });
}

}  // namespace

Divergence::Divergence(Function& kernel) : kernel_(kernel) {
  analyses_.registerPass([] {
    return TargetIRAnalysis([](const Function& function) {
      return TargetTransformInfo(ItemDivergence(function.getDataLayout()));
    });
  });
  PassBuilder().registerFunctionAnalyses(analyses_);
  analyses_.invalidate(kernel, LCSSAPass().run(kernel, analyses_));
}

bool Divergence::varies(const Value& value) {
  return get<UniformityInfoAnalysis>().isDivergent(&value);
}

Flow Divergence::flow_between(const BlockSet& meetings) {
  ReversePostOrderTraversal<const Function*> order(&kernel_);
  if (containsIrreducibleCFG<const BasicBlock*>(order, get<LoopAnalysis>())) return Flow::Unknown;
  Flow flow = Flow::Together;
  for (const BasicBlock& fork : kernel_) {
    if (!get<UniformityInfoAnalysis>().hasDivergentTerminator(fork)) continue;
    const auto ways_that_meet_before = [&](const BasicBlock* end) {
      return count_if(successors(&fork),
                      [&](const BasicBlock* way) { return leads_to(meetings, way, end); });
    };
    const BasicBlock* join = get<PostDominatorTreeAnalysis>().getNode(&fork)->getIDom()->getBlock();
    if (ways_that_meet_before(join) == 0) continue;
    if (ways_that_meet_before(nullptr) > 1) return Flow::Unknown;
    flow = Flow::SomeReturn;
  }
  return flow;
}

}  // namespace paag::opencl
