#include "compiler/pipeline/marked_loop.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/InlineCost.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/LCSSA.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

#include "compiler/pipeline/pipelines.h"

namespace paag::pipeline {

using namespace llvm;

namespace {

constexpr StringLiteral kHintName = "llvm.loop.pipeline.initiationinterval";
constexpr StringLiteral kMarkName = "paag.pipeline";
constexpr size_t kMostFlattened = 2000;  // instructions
constexpr int kFlatteningRounds = 4;

// Unlike a hint, a call survives the optimiser, and keeps it from copying or splitting the loop.
void mark_loop(BasicBlock& latch, int pragma) {
  IRBuilder<> builder(latch.getTerminator());
  FunctionCallee mark =
      latch.getModule()->getOrInsertFunction(kMarkName, builder.getVoidTy(), builder.getInt32Ty());
  auto& function = *cast<Function>(mark.getCallee());
  function.setOnlyAccessesInaccessibleMemory();
  for (const auto kind : {Attribute::NoDuplicate, Attribute::NoMerge, Attribute::NoUnwind,
                          Attribute::WillReturn, Attribute::NoCallback, Attribute::NoSync}) {
    function.addFnAttr(kind);
  }
  builder.CreateCall(mark, builder.getInt32(pragma));
}

std::vector<CallInst*> marks_in(Function& function) {
  std::vector<CallInst*> marks;
  for (Instruction& inst : instructions(function)) {
    auto* call = dyn_cast<CallInst>(&inst);
    if (call != nullptr && call->getCalledOperand()->getName() == kMarkName) marks.push_back(call);
  }
  return marks;
}

// Outer loops first.
std::vector<MarkedLoop> marked_loops(Function& function, FunctionAnalysisManager& analyses) {
  const LoopInfo& loops = canonical_loops(function, analyses);
  std::vector<MarkedLoop> found;
  for (CallInst* mark : marks_in(function)) {
    if (Loop* loop = loops.getLoopFor(mark->getParent())) {
      found.push_back({loop,
                       static_cast<int>(cast<ConstantInt>(mark->getOperand(0))->getZExtValue()),
                       loop->getHeader()});
    }
  }
  std::ranges::stable_sort(found, {},
                           [](const MarkedLoop& each) { return each.loop->getLoopDepth(); });
  return found;
}

bool inline_calls(const Loop& loop) {
  size_t size = size_of(loop);
  std::vector<CallInst*> calls;
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& inst : *block) {
      auto* call = dyn_cast<CallInst>(&inst);
      Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
      if (callee == nullptr || callee->isDeclaration() || callee->isInterposable() ||
          callee == call->getFunction() || call->isNoInline() ||
          size + callee->getInstructionCount() > kMostFlattened ||
          !isInlineViable(*callee).isSuccess()) {
        continue;
      }
      size += callee->getInstructionCount();
      calls.push_back(call);
    }
  }
  for (CallInst* call : calls) {
    InlineFunctionInfo unused;
    InlineFunction(*call, unused, /*MergeAttributes=*/true);
  }
  return !calls.empty();
}

bool unroll_inner_loop(Loop& outer, FunctionAnalysisManager& analyses) {
  Function& function = *outer.getHeader()->getParent();
  ScalarEvolution& evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  const SmallVector<Loop*, 4> loops = outer.getLoopsInPreorder();
  for (Loop* inner : drop_begin(loops)) {
    const uint64_t trips = evolution.getSmallConstantTripCount(inner);
    if (trips != 0 && (hasUnrollTransformation(inner) & TM_Disable) == 0 &&
        size_of(outer) + (trips - 1) * size_of(*inner) <= kMostFlattened &&
        unroll_loop(*inner, trips, analyses)) {
      return true;
    }
  }
  return false;
}

// Else it would count as a way out of the loop.
void drop_impossible_default(SwitchInst& choice) {
  if (!choice.defaultDestUndefined() || choice.getNumCases() == 0) return;
  choice.getDefaultDest()->removePredecessor(choice.getParent());
  choice.setDefaultDest(choice.case_begin()->getCaseSuccessor());
  SwitchInstProfUpdateWrapper(choice).removeCase(choice.case_begin());
}

// Makes `sum + a + b + c` into `a + b + c + sum`, of which only the last step is a recurrence.
void shorten_reduction(PHINode& sum) {
  if (!sum.hasOneUse()) return;
  auto* first = cast<Instruction>(sum.user_back());
  if (!(isa<BinaryOperator>(first) && first->isAssociative()) && !isa<MinMaxIntrinsic>(first))
    return;
  std::vector<Instruction*> steps{first};
  while (steps.back()->hasOneUse()) {
    auto* next = cast<Instruction>(steps.back()->user_back());
    if (!next->isSameOperationAs(first) || !next->isAssociative() ||
        (isa<CallInst>(next) && next->operands().end()[-1] != first->operands().end()[-1])) {
      break;
    }
    steps.push_back(next);
  }
  if (steps.size() == 1) return;
  for (Instruction* step : steps) step->dropPoisonGeneratingFlags();
  const unsigned term = first->getOperand(0) == &sum ? 1 : 0;
  first->replaceAllUsesWith(first->getOperand(term));
  first->moveAfter(steps.back());
  steps.back()->replaceAllUsesWith(first);
  first->setOperand(term, steps.back());
}

// Hints that hold for one iteration, or in one frame, would mislead about a pipeline.
void drop_hints(const Loop& loop) {
  SmallPtrSet<const Metadata*, 8> local_scopes;
  SmallPtrSet<const Value*, 8> local_variables;
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& inst : make_early_inc_range(*block)) {
      if (auto* choice = dyn_cast<SwitchInst>(&inst)) drop_impossible_default(*choice);
      if (inst.isLifetimeStartOrEnd())
        local_variables.insert(getUnderlyingObject(inst.getOperand(1)));
      if (auto* scope = dyn_cast<NoAliasScopeDeclInst>(&inst)) {
        local_scopes.insert(scope->getScopeList()->getOperand(0));
      }
      if (isa<NoAliasScopeDeclInst, AssumeInst>(inst)) inst.eraseFromParent();
    }
  }
  for (Instruction& inst : make_early_inc_range(instructions(*loop.getHeader()->getParent()))) {
    if (const MDNode* scopes = inst.getMetadata(LLVMContext::MD_noalias)) {
      SmallVector<Metadata*> kept(scopes->operands());
      erase_if(kept, [&](const Metadata* scope) { return local_scopes.contains(scope); });
      inst.setMetadata(LLVMContext::MD_noalias, MDNode::get(inst.getContext(), kept));
    }
    if (inst.isLifetimeStartOrEnd() &&
        local_variables.contains(getUnderlyingObject(inst.getOperand(1)))) {
      inst.eraseFromParent();
    }
  }
}

}  // namespace

LoopInfo& canonical_loops(Function& function, FunctionAnalysisManager& analyses) {
  FunctionPassManager canonical;
  canonical.addPass(LoopSimplifyPass());
  canonical.addPass(LCSSAPass());
  canonical.run(function, analyses);
  return analyses.getResult<LoopAnalysis>(function);
}

size_t size_of(const Loop& loop) {
  size_t size = 0;
  for (const BasicBlock* block : loop.blocks()) size += block->sizeWithoutDebug();
  return size;
}

bool unroll_loop(Loop& loop, unsigned times, FunctionAnalysisManager& analyses) {
  Function& function = *loop.getHeader()->getParent();
  ScalarEvolution& evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  UnrollLoopOptions options{};
  options.Count = times;
  // The rest of the iterations get a loop of their own; failing that, each copy keeps its exits.
  options.Runtime = evolution.getSmallConstantTripMultiple(&loop) % times != 0;
  options.Force = options.AllowExpensiveTripCount = true;
  OptimizationRemarkEmitter remarks(&function);
  return UnrollLoop(&loop, options, &analyses.getResult<LoopAnalysis>(function), &evolution,
                    &analyses.getResult<DominatorTreeAnalysis>(function),
                    &analyses.getResult<AssumptionAnalysis>(function),
                    &analyses.getResult<TargetIRAnalysis>(function), &remarks,
                    /*PreserveLCSSA=*/true) != LoopUnrollResult::Unmodified;
}

void mark_loops(Module& module, ModuleAnalysisManager& module_analyses, int pragmas) {
  FunctionAnalysisManager& analyses =
      module_analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();
  const auto pragma_of = [&](const BasicBlock& block) -> std::optional<int> {
    const MDNode* hint =
        findOptionMDForLoopID(block.getTerminator()->getMetadata(LLVMContext::MD_loop), kHintName);
    if (hint == nullptr) return std::nullopt;
    const int64_t pragma =
        mdconst::extract<ConstantInt>(hint->getOperand(1))->getSExtValue() - kFirstHint;
    return pragma >= 0 && pragma < pragmas ? std::optional<int>(pragma) : std::nullopt;
  };
  for (Function& function : module) {
    if (none_of(function, pragma_of)) continue;
    analyses.invalidate(function, PreservedAnalyses::none());
    for (const Loop* loop : canonical_loops(function, analyses).getLoopsInPreorder()) {
      BasicBlock* latch = loop->getLoopLatch();
      if (latch != nullptr && pragma_of(*latch)) mark_loop(*latch, *pragma_of(*latch));
    }
  }
}

bool has_marked_loop(Function& function) { return !marks_in(function).empty(); }

void flatten_marked_loops(Function& function, FunctionAnalysisManager& analyses,
                          FunctionPassManager& simplify) {
  const auto flatten = [&](const MarkedLoop& marked) {
    if (inline_calls(*marked.loop)) return true;
    bool changed = false;
    while (unroll_inner_loop(*marked.loop, analyses)) changed = true;
    return changed;
  };
  for (size_t rounds = kFlatteningRounds * marked_loops(function, analyses).size(); rounds > 0;
       --rounds) {
    if (none_of(marked_loops(function, analyses), flatten)) return;
    analyses.invalidate(function, PreservedAnalyses::none());
    simplify.run(function, analyses);
  }
}

std::vector<MarkedLoop> take_marked_loops(Function& function, FunctionAnalysisManager& analyses) {
  analyses.invalidate(function, PreservedAnalyses::none());
  for (const MarkedLoop& marked : marked_loops(function, analyses)) {
    drop_hints(*marked.loop);
    for (PHINode& variable : marked.loop->getHeader()->phis()) shorten_reduction(variable);
  }
  analyses.invalidate(function, PreservedAnalyses::none());
  std::vector<MarkedLoop> loops = marked_loops(function, analyses);
  for (CallInst* mark : marks_in(function)) mark->eraseFromParent();
  return loops;
}

}  // namespace paag::pipeline
