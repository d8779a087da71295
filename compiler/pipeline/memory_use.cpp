#include "compiler/pipeline/memory_use.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopIterator.h>
#include <llvm/Analysis/MustExecute.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include "asm/PaagTarget.h"
#include "compiler/pipeline/refusals.h"

namespace paag::pipeline {

using namespace llvm;

namespace {

// A wider bound comes from the index's type and not from the program, and would fail every check.
constexpr int64_t kWidestGuess = 1 << 28;

std::optional<int64_t> constant_of(const SCEV* value) {
  const auto* constant = dyn_cast<SCEVConstant>(value);
  return constant != nullptr ? constant->getAPInt().trySExtValue() : std::nullopt;
}

// The size of a global or a local variable, which no access through it leaves.
std::optional<int64_t> size_of_variable(const Value& base, const DataLayout& layout) {
  if (const auto* local = dyn_cast<AllocaInst>(&base)) return local->getAllocationSize(layout);
  const auto* global = dyn_cast<GlobalVariable>(&base);
  if (global == nullptr || global->isDeclaration() || global->isInterposable()) return std::nullopt;
  return layout.getTypeAllocSize(global->getValueType());
}

bool is_scratchpad_variable(const Value& pointer) {
  const auto* global = dyn_cast<GlobalVariable>(getUnderlyingObject(&pointer));
  return global != nullptr && isPaagScratchpadSection(global->getSection());
}

bool is_surely_shared(const Value& pointer) {
  const Value* object = getUnderlyingObject(&pointer);
  const auto* global = dyn_cast<GlobalVariable>(object);
  return isa<AllocaInst>(object) || (global != nullptr && global->hasExactDefinition() &&
                                     !global->hasSection() && !global->hasImplicitSection());
}

}  // namespace

bool is_known_before(const Loop& loop, const SCEV* value, ScalarEvolution& evolution) {
  return !isa<SCEVCouldNotCompute>(value) && evolution.isLoopInvariant(value, &loop) &&
         SCEVExpander(evolution, evolution.getDataLayout(), "")
             .isSafeToExpandAt(value, loop.getLoopPreheader()->getTerminator());
}

MemoryUse::MemoryUse(Loop& loop, FunctionAnalysisManager& analyses)
    : loop_(loop), function_(*loop.getHeader()->getParent()), analyses_(analyses) {
  SmallPtrSet<const Instruction*, 16> excluded;
  while (true) {
    hoist(excluded);
    evolution_ = std::make_unique<ScalarEvolution>(
        function_, analyses.getResult<TargetLibraryAnalysis>(function_),
        analyses.getResult<AssumptionAnalysis>(function_),
        analyses.getResult<DominatorTreeAnalysis>(function_),
        analyses.getResult<LoopAnalysis>(function_));
    find_accesses();
    find_conflicts();
    const size_t before = excluded.size();
    for (const Conflict& conflict : conflicts) {
      for (const int side : {conflict.one, conflict.other}) {
        if (is_hoisted(accesses[side].inst)) excluded.insert(accesses[side].inst);
      }
    }
    if (excluded.size() == before) return;
    undo_hoisting();
  }
}

MemoryUse::~MemoryUse() { undo_hoisting(); }

void MemoryUse::hoist(const SmallPtrSetImpl<const Instruction*>& excluded) {
  const DominatorTree& dominators = analyses_.getResult<DominatorTreeAnalysis>(function_);
  Instruction* before_loop = loop_.getLoopPreheader()->getTerminator();
  SmallVector<BasicBlock*> ends{loop_.getLoopLatch()};
  loop_.getExitingBlocks(ends);
  SmallPtrSet<const Value*, 16> guesses;  // no address may rest on one before it is checked
  LoopBlocksRPO blocks(&loop_);
  blocks.perform(&analyses_.getResult<LoopAnalysis>(function_));
  for (BasicBlock* block : blocks) {
    const bool always_runs =
        all_of(ends, [&](auto* end) { return dominators.dominates(block, end); });
    for (Instruction& inst : *block) {
      if (excluded.contains(&inst) || !loop_.hasLoopInvariantOperands(&inst)) continue;
      const bool is_load = isa<LoadInst>(inst);
      const bool uses_guess =
          any_of(inst.operands(), [&](Value* v) { return guesses.contains(v); });
      const bool is_harmless = isSafeToSpeculativelyExecute(&inst);
      if (is_load ? uses_guess || !(is_harmless || always_runs)
                  : !is_harmless || inst.mayReadOrWriteMemory() || inst.getType()->isVoidTy()) {
        continue;
      }
      Instruction* copy = inst.clone();
      copy->insertBefore(before_loop);
      copy->dropUBImplyingAttrsAndUnknownMetadata();
      copy->dropPoisonGeneratingFlags();
      copies_[&inst] = copy;
      if (is_load || uses_guess) guesses.insert(copy);
      for (Use& use : make_early_inc_range(inst.uses())) {
        redirected_.emplace_back(use.getUser(), use.getOperandNo(), &inst);
        use.set(copy);
      }
    }
  }
}

void MemoryUse::undo_hoisting() {
  evolution_.reset();
  for (const auto& [user, operand, original] : redirected_) user->setOperand(operand, original);
  for (const auto& [original, copy] : reverse(copies_)) {
    if (copy->use_empty()) copy->eraseFromParent();
  }
  redirected_.clear();
  copies_.clear();
}

void MemoryUse::find_accesses() {
  accesses.clear();
  not_in_scratchpad.clear();
  const auto add = [&](Instruction& inst, const MemoryLocation& place, bool writes) {
    Access access{&inst, const_cast<Value*>(place.Ptr), std::nullopt, writes};
    if (place.Size.hasValue()) access.size = place.Size.getValue().getFixedValue();
    trace(access);
    accesses.push_back(access);
  };
  for (BasicBlock* block : loop_.blocks()) {
    for (Instruction& inst : *block) {
      if (!inst.mayReadOrWriteMemory()) continue;
      const auto* call = dyn_cast<CallBase>(&inst);
      if (call == nullptr) {
        add(inst, MemoryLocation::get(&inst), inst.mayWriteToMemory());
        continue;
      }
      for (const auto& [index, argument] : enumerate(call->args())) {
        if (!argument->getType()->isPointerTy()) continue;
        add(inst, MemoryLocation::getForArgument(call, index, nullptr),
            call->mayWriteToMemory() && !call->onlyReadsMemory(index));
      }
    }
  }
}

void MemoryUse::trace(Access& access) {
  SmallSetVector<Value*, 8> sources;
  sources.insert(access.pointer);
  for (size_t next = 0; next < sources.size(); ++next) {
    Value* source = sources[next];
    if (!loop_.isLoopInvariant(source) && isa<GetElementPtrInst, PHINode, SelectInst>(source)) {
      for (Value* operand : cast<Instruction>(source)->operands()) {
        if (operand->getType()->isPointerTy()) sources.insert(operand);
      }
      continue;
    }
    if (isa<UndefValue>(source)) continue;
    access.roots.push_back(source);
    if (is_hoisted(access.inst)) continue;
    if (!loop_.isLoopInvariant(source) || isa<ConstantPointerNull>(source) ||
        is_scratchpad_variable(*source)) {
      access.first_pe_only = true;
    } else if (!is_surely_shared(*source)) {
      not_in_scratchpad.insert(source);
    }
  }
  const SCEV* address = evolution_->getSCEV(access.pointer);
  const auto* series = dyn_cast<SCEVAddRecExpr>(address);
  if (evolution_->isLoopInvariant(address, &loop_)) {
    access.stride = 0;
  } else if (series != nullptr && series->getLoop() == &loop_) {
    access.stride = constant_of(series->getStepRecurrence(*evolution_));
  }
}

// LLVM answers for one iteration, so it is asked only about whole objects.
bool MemoryUse::may_alias(const Access& one, const Access& other) const {
  AAResults& aliases = analyses_.getResult<AAManager>(function_);
  const auto is_opaque = [&](const Value* root) {
    return !loop_.isLoopInvariant(root) && !isa<LoadInst>(root);
  };
  for (const Value* a : one.roots) {
    for (const Value* b : other.roots) {
      if (is_opaque(a) || is_opaque(b)) return true;
      const auto first = MemoryLocation::getBeforeOrAfter(a, one.inst->getAAMetadata());
      const auto second = MemoryLocation::getBeforeOrAfter(b, other.inst->getAAMetadata());
      const bool is_constant = (!one.writes && !isModSet(aliases.getModRefInfoMask(first))) ||
                               (!other.writes && !isModSet(aliases.getModRefInfoMask(second)));
      if (!is_constant && !aliases.isNoAlias(first, second)) return true;
    }
  }
  return false;
}

// Exact for two accesses that move in step; else it takes the worst.
std::optional<Conflict> MemoryUse::compare(int one, int other) const {
  const Access& a = accesses[one];
  const Access& b = accesses[other];
  const std::optional<int64_t> distance = constant_of(
      evolution_->getMinusSCEV(evolution_->getSCEV(a.pointer), evolution_->getSCEV(b.pointer)));
  if (!distance || !a.size || !b.size) return Conflict{one, other, true, false};
  if (!a.stride || a.stride != b.stride) {
    const int64_t size = std::max(*distance + *a.size, *b.size) - std::min<int64_t>(*distance, 0);
    return Conflict{one, other, true, false,
                    room_between_iterations(evolution_->getSCEV(a.pointer), size)};
  }
  // They overlap if a comes k iterations after b, with low < k * stride < high.
  int64_t low = -*distance - *a.size;
  int64_t high = -*distance + *b.size;
  if (*a.stride == 0) {
    return low < 0 && high > 0 ? std::optional(Conflict{one, other, true, false}) : std::nullopt;
  }
  if (*a.stride < 0) low = -std::exchange(high, -low);
  const int64_t least = divideFloorSigned(low, std::abs(*a.stride)) + 1;
  const int64_t most = divideCeilSigned(high, std::abs(*a.stride)) - 1;
  if (least > most) return std::nullopt;

  const LoopInfo& loops = analyses_.getResult<LoopAnalysis>(function_);
  const bool is_overwrite = most <= 0 && isa<LoadInst>(a.inst) && isa<StoreInst>(b.inst) &&
                            loops.getLoopFor(a.inst->getParent()) == &loop_ &&
                            !mayContainIrreducibleControl(function_, &loops);
  return Conflict{one, other, least != 0 || most != 0, is_overwrite};
}

// From its first value to its last at most, or null.
const SCEV* MemoryUse::span_of(const SCEVAddRecExpr& series) const {
  ScalarEvolution& evolution = *evolution_;
  const SCEV* step = series.getStepRecurrence(evolution);
  const SCEV* count = evolution.getSymbolicMaxBackedgeTakenCount(series.getLoop());
  if (!is_known_before(loop_, step, evolution) || !is_known_before(loop_, count, evolution))
    return nullptr;
  // No more steps than that stay within the address space.
  count = evolution.getUMinFromMismatchedTypes(count, evolution.getConstant(wide_, UINT32_MAX));
  const SCEV* span = evolution.getMulExpr(evolution.getSignExtendExpr(step, wide_),
                                          evolution.getTruncateOrNoop(count, wide_));
  return std::abs(constant_of(span).value_or(0)) <= kWidestGuess ? span : nullptr;
}

// The stride less what one iteration covers, as of a row of an image; or null.
const SCEV* MemoryUse::room_between_iterations(const SCEV* address, int64_t size) const {
  ScalarEvolution& evolution = *evolution_;
  const SCEV* covered = evolution.getConstant(wide_, size);
  const auto* series = dyn_cast<SCEVAddRecExpr>(address);
  for (; series != nullptr && loop_.contains(series->getLoop());
       series = dyn_cast<SCEVAddRecExpr>(series->getStart())) {
    if (series->getLoop() == &loop_) {
      const SCEV* step = series->getStepRecurrence(evolution);
      if (!is_known_before(loop_, step, evolution)) return nullptr;
      const SCEV* room = evolution.getMinusSCEV(
          evolution.getAbsExpr(evolution.getSignExtendExpr(step, wide_), false), covered);
      return evolution.isKnownNegative(room) ? nullptr : room;
    }
    const SCEV* span = span_of(*series);
    if (span == nullptr) return nullptr;
    covered = evolution.getAddExpr(covered, evolution.getAbsExpr(span, false));
  }
  return nullptr;
}

// The least and the greatest value, over the whole loop.
std::optional<Extent> MemoryUse::range_of(const SCEV* offset) const {
  ScalarEvolution& evolution = *evolution_;
  if (is_known_before(loop_, offset, evolution)) {
    const SCEV* value = evolution.getSignExtendExpr(offset, wide_);
    return Extent{nullptr, value, value};
  }
  if (const auto* series = dyn_cast<SCEVAddRecExpr>(offset)) {
    const SCEV* span = span_of(*series);
    const std::optional<Extent> start = range_of(series->getStart());
    if (start && span != nullptr) {
      const SCEV* zero = evolution.getZero(wide_);
      return Extent{nullptr, evolution.getAddExpr(start->low, evolution.getSMinExpr(zero, span)),
                    evolution.getAddExpr(start->high, evolution.getSMaxExpr(zero, span))};
    }
  }
  const ConstantRange range = evolution.getSignedRange(offset);
  const APInt least = range.getSignedMin().sext(64);
  const APInt most = range.getSignedMax().sext(64);
  if ((most - least).sgt(kWidestGuess)) return std::nullopt;
  return Extent{nullptr, evolution.getConstant(least), evolution.getConstant(most)};
}

std::optional<Extent> MemoryUse::extent_of(const Access& access) const {
  const SCEV* address = evolution_->getSCEV(access.pointer);
  const auto* base = dyn_cast<SCEVUnknown>(evolution_->getPointerBase(address));
  if (base != nullptr && loop_.isLoopInvariant(base->getValue()) && access.size) {
    if (const auto range = range_of(evolution_->removePointerBase(address))) {
      return Extent{
          base->getValue(), range->low,
          evolution_->getAddExpr(range->high, evolution_->getConstant(wide_, *access.size))};
    }
  }
  if (access.roots.size() != 1 || access.first_pe_only) return std::nullopt;
  Value* variable = access.roots[0]->stripInBoundsOffsets();
  const std::optional<int64_t> size = size_of_variable(*variable, function_.getDataLayout());
  if (!size) return std::nullopt;
  return Extent{variable, evolution_->getZero(wide_), evolution_->getConstant(wide_, *size)};
}

void MemoryUse::find_conflicts() {
  conflicts.clear();
  extents.clear();
  apart.clear();
  const auto own =
      to_vector(map_range(accesses, [&](const Access& each) { return extent_of(each); }));
  // One extent for each base keeps the checks few.
  std::vector<int> merged_into(accesses.size(), -1);
  const auto merge = [&](int access) {
    if (merged_into[access] >= 0) return merged_into[access];
    const Extent& extent = *own[access];
    auto found = find_if(extents, [&](const Extent& known) { return known.base == extent.base; });
    if (found == extents.end()) found = extents.insert(found, extent);
    found->low = evolution_->getSMinExpr(found->low, extent.low);
    found->high = evolution_->getSMaxExpr(found->high, extent.high);
    return merged_into[access] = found - extents.begin();
  };
  const auto lies_before = [&](int one, int other) {
    return evolution_->isKnownNonNegative(
        evolution_->getMinusSCEV(own[other]->low, own[one]->high));
  };

  for (int store = 0; store < std::ssize(accesses); ++store) {
    if (!accesses[store].writes) continue;
    for (int other = 0; other < std::ssize(accesses); ++other) {
      if (accesses[other].writes && other > store) continue;
      if (other != store && !may_alias(accesses[other], accesses[store])) continue;
      const std::optional<Conflict> conflict = compare(other, store);
      if (!conflict) continue;
      if (own[store] && own[other]) {
        if (own[store]->base != own[other]->base) {
          apart.insert(std::minmax({merge(other), merge(store)}));
          continue;
        }
        if (lies_before(store, other) || lies_before(other, store)) continue;
      }
      conflicts.push_back(*conflict);
    }
  }
}

std::string MemoryUse::explain(const Conflict& conflict) const {
  const Access& access = accesses[conflict.one];
  const Access& store = accesses[conflict.other];
  const auto name = [](const Access& of) {
    if (of.roots.size() != 1) return std::string("a pointer");
    return variable_name(*getUnderlyingObject(of.roots[0]), "a pointer");
  };
  const std::string stores =
      fmt::format("{} writes through {}", line_of(*store.inst, loop_), name(store));
  if (conflict.one == conflict.other) return stores + ", perhaps to one place in two iterations";
  const std::string text = fmt::format("{} what {} may {}", stores, line_of(*access.inst, loop_),
                                       access.writes ? "write too" : "read");
  if (name(access) == name(store)) return text + (conflict.carried ? " in another iteration" : "");
  return fmt::format("{} through {} (if they never overlap, use restrict pointers)", text,
                     name(access));
}

}  // namespace paag::pipeline
