#include "compiler/opencl/column_loops.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>

#include "compiler/opencl/divergence.h"
#include "compiler/opencl/primitives.h"

namespace paag::opencl {
namespace {

using namespace llvm;

// Accesses this many bytes apart still share lines.
constexpr uint64_t kNearBytes = 16;

// The cache keeps the lines of this many turns until the next item wants them.
constexpr unsigned kShortLoop = 16;

bool is_near(const SCEV* distance) {
  const auto* bytes = dyn_cast<SCEVConstant>(distance);
  return bytes != nullptr && bytes->getAPInt().abs().ule(kNearBytes);
}

// The accesses that would then move along lines, less those that now do and would no longer.
int gain_of_keeping_step(const Loop& loop, ScalarEvolution& evolution,
                         ValueToSCEVMapTy& next_item) {
  int gain = 0;
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& access : *block) {
      if (!isa<LoadInst, StoreInst>(access) || getLoadStoreAddressSpace(&access) != kGlobal)
        continue;
      const auto* address =
          dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(getLoadStorePointerOperand(&access)));
      if (address == nullptr || address->getLoop() != &loop) continue;
      const SCEV* by_item = evolution.getMinusSCEV(
          SCEVParameterRewriter::rewrite(address, evolution, next_item), address);
      if (by_item->isZero()) continue;
      gain += int{is_near(by_item)} - int{is_near(address->getStepRecurrence(evolution))};
    }
  }
  return gain;
}

}  // namespace

bool keep_step_in_column_loops(Function& kernel) {
  Divergence divergence(kernel);
  ScalarEvolution& evolution = divergence.get<ScalarEvolutionAnalysis>();
  ValueToSCEVMapTy next_item;
  for (CallInst* item : calls_in(kernel, kItemFunction)) {
    if (question_of(*item) != 0) continue;
    next_item[item] =
        evolution.getAddExpr(evolution.getSCEV(item), evolution.getOne(item->getType()));
  }
  BlockSet meetings;
  for (const CallInst* meeting : calls_in(kernel, kMeetingPrefix))
    meetings.insert(meeting->getParent());

  bool walks_columns = false;
  bool walks_rows = false;
  for (const Loop* loop : divergence.get<LoopAnalysis>().getLoopsInPreorder()) {
    const unsigned most_turns = evolution.getSmallConstantMaxTripCount(loop);
    const auto has_meeting = [&](const BasicBlock* block) { return meetings.contains(block); };
    if (!loop->isInnermost() || (most_turns != 0 && most_turns <= kShortLoop) ||
        any_of(loop->blocks(), has_meeting)) {
      continue;
    }
    const int gain = gain_of_keeping_step(*loop, evolution, next_item);
    walks_rows |= gain < 0;
    if (gain <= 0) continue;
    walks_columns = true;
    BasicBlock* header = loop->getHeader();
    meetings.insert(header);
    if (divergence.flow_between(meetings) == Flow::Unknown) {
      meetings.erase(header);
      continue;
    }
    IRBuilder<> builder(header, header->getFirstInsertionPt());
    builder.CreateCall(
        kernel.getParent()->getOrInsertFunction(kBarrierFunction, builder.getVoidTy()));
  }
  return walks_rows && !walks_columns;
}

}  // namespace paag::opencl
