#include "compiler/pipeline/outline.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include "compiler/pipeline/refusals.h"
#include "kernels/abi/machine.h"

namespace paag::pipeline {

using namespace llvm;

namespace {

// Every value in the context is aligned to a word and no more.
const Align kSlotAlignment(4);

// The largest scratchpad, and a pointer just past it.
constexpr uint32_t kScratchpadReach = 64 * 1024;

Value* slot(IRBuilder<>& builder, Value* context, uint64_t offset) {
  return builder.CreateConstInBoundsGEP1_32(builder.getInt8Ty(), context, offset);
}

AllocaInst* make_context(Function& function, uint64_t bytes) {
  IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().begin());
  return builder.CreateAlloca(ArrayType::get(builder.getInt32Ty(), bytes / 4), nullptr, "context");
}

// What each iteration adds to the variable, if that is always the same.
const SCEV* step_of(PHINode& variable, const Loop& loop, ScalarEvolution& evolution) {
  if (!evolution.isSCEVable(variable.getType())) return nullptr;
  const auto* series = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(&variable));
  if (series == nullptr || series->getLoop() != &loop || !series->isAffine()) return nullptr;
  const SCEV* step = series->getStepRecurrence(evolution);
  return is_known_before(loop, step, evolution) ? step : nullptr;
}

}  // namespace

std::optional<std::string> why_dependent(const Loop& loop, const MemoryUse& memory) {
  ScalarEvolution& evolution = memory.evolution();
  if (loop.getExitingBlock() != loop.getLoopLatch() ||
      !isa<BranchInst>(loop.getLoopLatch()->getTerminator()) ||
      !is_known_before(loop, evolution.getBackedgeTakenCount(&loop), evolution)) {
    return "the number of iterations is not known when it starts";
  }
  for (PHINode& variable : loop.getHeader()->phis()) {
    if (step_of(variable, loop, evolution) == nullptr) {
      return variable_name(variable, "a value") + " passes from one iteration to the next";
    }
  }
  for (const Conflict& conflict : memory.conflicts) {
    if (conflict.carried && conflict.room == nullptr) return memory.explain(conflict);
  }
  for (const Access& access : memory.accesses) {
    if (access.first_pe_only) {
      return line_of(*access.inst, loop) + " follows a pointer that may lead to the scratchpad";
    }
  }
  return std::nullopt;
}

Outline::Outline(Loop& loop, const MemoryUse& memory, bool shared,
                 FunctionAnalysisManager& analyses)
    : loop_(loop), memory_(memory), analyses_(analyses), parent_(*loop.getHeader()->getParent()) {
  IRBuilder<> types(parent_.getContext());
  function_ = Function::Create(
      FunctionType::get(types.getVoidTy(),
                        {types.getPtrTy(), types.getInt32Ty(), types.getInt32Ty()}, false),
      Function::InternalLinkage, parent_.getName() + ".loop", parent_.getParent());
  for (const Attribute attribute : parent_.getAttributes().getFnAttrs()) {
    if (attribute.isStringAttribute() || attribute.hasAttribute(Attribute::OptimizeForSize) ||
        attribute.hasAttribute(Attribute::NullPointerIsValid)) {
      function_->addFnAttr(attribute);
    }
  }
  function_->setDoesNotThrow();

  // Before the copy exists, since for a while it refers to the loop's function.
  std::vector<Value*> steps;
  if (shared) {
    ScalarEvolution& evolution = memory.evolution();
    last_iteration_ = expand(evolution.getBackedgeTakenCount(&loop));
    for (PHINode& variable : loop.getHeader()->phis())
      steps.push_back(expand(step_of(variable, loop, evolution)));
  }
  BasicBlock& entry = *BasicBlock::Create(parent_.getContext(), "", function_);
  copy_blocks(entry);
  if (shared) share_iterations(entry, steps);
  store_outputs(entry);
  for (BasicBlock& block : reverse(*function_)) {
    for (Instruction& inst : make_early_inc_range(reverse(block))) {
      if (isInstructionTriviallyDead(&inst)) inst.eraseFromParent();
    }
  }
  load_inputs(entry);
  move_source_lines();
}

Outline::~Outline() {
  analyses_.clear(*function_, "");
  function_->eraseFromParent();
}

Instruction* Outline::copy_of(const Instruction* original) const {
  return cast_or_null<Instruction>(copies_.lookup(original));
}

Value* Outline::expand(const SCEV* value) const {
  return SCEVExpander(memory_.evolution(), parent_.getDataLayout(), "")
      .expandCodeFor(value, nullptr, loop_.getLoopPreheader()->getTerminator());
}

// In an order in which a value comes before its uses.
void Outline::copy_blocks(BasicBlock& entry) {
  copies_[loop_.getLoopPreheader()] = &entry;
  SmallVector<BasicBlock*> blocks;
  for (BasicBlock* block : ReversePostOrderTraversal(&parent_)) {
    if (!loop_.contains(block)) continue;
    blocks.push_back(CloneBasicBlock(block, copies_, "", function_));
    copies_[block] = blocks.back();
    for (BasicBlock* next : SmallSetVector<BasicBlock*, 4>(succ_begin(block), succ_end(block))) {
      if (!loop_.contains(next)) exits_.push_back({block, next});
    }
  }

  IRBuilder<>(&entry).CreateBr(blocks.front());
  for (Instruction& inst : instructions(*function_)) inst.dropDbgRecords();
  remapInstructionsInBlocks(blocks, copies_);
}

void Outline::share_iterations(BasicBlock& entry, ArrayRef<Value*> steps) {
  Value* first = function_->getArg(1);
  IRBuilder<> builder(entry.getTerminator());
  for (const auto& [original, step] : zip_equal(loop_.getHeader()->phis(), steps)) {
    auto& variable = *cast<PHINode>(copy_of(&original));
    Value* start = variable.getIncomingValueForBlock(&entry);
    Value* skipped = builder.CreateMul(builder.CreateZExtOrTrunc(first, step->getType()), step);
    variable.setIncomingValueForBlock(&entry, start->getType()->isPointerTy()
                                                  ? builder.CreatePtrAdd(start, skipped)
                                                  : builder.CreateAdd(start, skipped));
  }

  BasicBlock* header = entry.getSingleSuccessor();
  auto& branch = *cast<BranchInst>(copy_of(loop_.getLoopLatch()->getTerminator()));
  PHINode* iteration = IRBuilder<>(header, header->begin()).CreatePHI(first->getType(), 2);
  builder.SetInsertPoint(&branch);
  iteration->addIncoming(first, &entry);
  iteration->addIncoming(builder.CreateAdd(iteration, builder.getInt32(1)), branch.getParent());
  if (branch.getSuccessor(0) != header) branch.swapSuccessors();
  branch.setCondition(builder.CreateICmpNE(iteration, function_->getArg(2)));
}

uint64_t Outline::offset_of(Value* value) {
  if (offsets_.insert({value, context_bytes_}).second) {
    context_bytes_ +=
        alignTo(parent_.getDataLayout().getTypeStoreSize(value->getType()), kSlotAlignment);
  }
  return offsets_[value];
}

void Outline::store_outputs(BasicBlock& entry) {
  const auto outputs_at = [&](const Exit& exit) {
    SmallSetVector<Instruction*, 8> outputs;
    for (const PHINode& use : exit.to->phis()) {
      Value* value = use.getIncomingValueForBlock(exit.from);
      if (!loop_.isLoopInvariant(value)) outputs.insert(cast<Instruction>(value));
    }
    return outputs;
  };
  IRBuilder<> builder(entry.getTerminator());
  Value* context = function_->getArg(0);
  if (last_iteration_ != nullptr) {
    // Only the copy with the last iteration has results; the others write theirs aside.
    for (Instruction* output : outputs_at(exits_[0])) offset_of(output);
    Value* last = function_->getArg(2);
    context = builder.CreateSelect(
        builder.CreateICmpEQ(last, builder.CreateZExtOrTrunc(last_iteration_, last->getType())),
        context, make_context(*function_, context_bytes_));
  }
  BasicBlock* end = BasicBlock::Create(parent_.getContext(), "", function_);
  IRBuilder<>(end).CreateRetVoid();
  for (const auto& [number, exit] : enumerate(exits_)) {
    builder.SetInsertPoint(BasicBlock::Create(parent_.getContext(), "", function_, end));
    copy_of(exit.from->getTerminator())->replaceSuccessorWith(exit.to, builder.GetInsertBlock());
    if (exits_.size() > 1) builder.CreateStore(builder.getInt32(number), context);
    for (Instruction* output : outputs_at(exit)) {
      builder.CreateAlignedStore(copy_of(output), slot(builder, context, offset_of(output)),
                                 kSlotAlignment);
    }
    builder.CreateBr(end);
  }
}

void Outline::load_inputs(BasicBlock& entry) {
  IRBuilder<> builder(&entry, entry.begin());
  DenseMap<Value*, Value*> loaded;
  for (Instruction& inst : instructions(*function_)) {
    for (Use& use : inst.operands()) {
      const auto* argument = dyn_cast<Argument>(use);
      const auto* source = dyn_cast<Instruction>(use);
      if ((argument == nullptr || argument->getParent() != &parent_) &&
          (source == nullptr || source->getFunction() != &parent_)) {
        continue;
      }
      Value*& load = loaded[use];
      if (load == nullptr) {
        load = builder.CreateAlignedLoad(
            use->getType(), slot(builder, function_->getArg(0), offset_of(use)), kSlotAlignment);
      }
      use.set(load);
    }
  }
}

// A fault in a stage names its source line.
void Outline::move_source_lines() {
  DISubprogram* outer = parent_.getSubprogram();
  if (outer == nullptr) {
    stripDebugInfo(*function_);
    return;
  }
  DIBuilder builder(*parent_.getParent(), false, outer->getUnit());
  DISubprogram* scope = builder.createFunction(
      outer->getUnit(), outer->getName(), "", outer->getFile(), outer->getLine(),
      builder.createSubroutineType(builder.getOrCreateTypeArray({})), outer->getLine(),
      DINode::FlagArtificial, DISubprogram::toSPFlags(true, true, true));
  builder.finalizeSubprogram(scope);
  function_->setSubprogram(scope);
  DenseMap<const MDNode*, MDNode*> moved;
  const auto move = [&](const DebugLoc& place) {
    return DebugLoc::replaceInlinedAtSubprogram(place, *scope, parent_.getContext(), moved);
  };
  for (Instruction& inst : instructions(*function_)) {
    if (inst.getDebugLoc()) inst.setDebugLoc(move(inst.getDebugLoc()));
    inst.setMetadata(LLVMContext::MD_DIAssignID, nullptr);
    updateLoopMetadataDebugLocations(inst, [&](Metadata* hint) -> Metadata* {
      auto* place = dyn_cast<DILocation>(hint);
      return place != nullptr ? move(place).get() : hint;
    });
  }
}

Value* Outline::check_assumptions() const {
  IRBuilder<> builder(loop_.getLoopPreheader()->getTerminator());
  Value* all_hold = builder.getTrue();
  const auto require = [&](Value* holds) {
    all_hold = builder.CreateAnd(builder.CreateFreeze(holds), all_hold);
  };
  for (Value* pointer : memory_.not_in_scratchpad) {
    Value* offset = builder.CreateSub(builder.CreatePtrToInt(pointer, builder.getInt32Ty()),
                                      builder.getInt32(PAAG_SCRATCHPAD_BASE));
    require(builder.CreateICmpUGT(offset, builder.getInt32(kScratchpadReach)));
  }
  std::vector<std::pair<Value*, Value*>> bounds;
  for (const Extent& extent : memory_.extents) {
    Value* base = builder.CreatePtrToInt(extent.base, builder.getInt64Ty());
    Value* low = builder.CreateAdd(base, expand(extent.low));
    Value* high = builder.CreateAdd(base, expand(extent.high));
    require(builder.CreateICmpULE(builder.CreateOr(low, high), builder.getInt64(UINT32_MAX)));
    bounds.emplace_back(builder.CreateTrunc(low, builder.getInt32Ty()),
                        builder.CreateTrunc(high, builder.getInt32Ty()));
  }
  for (const auto& [one, other] : memory_.apart) {
    require(builder.CreateOr(builder.CreateICmpULE(bounds[one].second, bounds[other].first),
                             builder.CreateICmpULE(bounds[other].second, bounds[one].first)));
  }
  if (last_iteration_ != nullptr && last_iteration_->getType()->getIntegerBitWidth() >= 32) {
    require(builder.CreateICmpULT(last_iteration_,
                                  ConstantInt::get(last_iteration_->getType(), UINT32_MAX)));
  }
  return all_hold;
}

Value* Outline::most_copies(Value* last, uint32_t least_share) const {
  IRBuilder<> builder(loop_.getLoopPreheader()->getTerminator());
  Value* one = builder.getInt32(1);
  if (last_iteration_ == nullptr) return one;
  SmallSetVector<const SCEV*, 4> rooms;
  for (const Conflict& conflict : memory_.conflicts) {
    if (conflict.carried) rooms.insert(conflict.room);
  }
  Value* copies = builder.CreateAdd(builder.CreateUDiv(last, builder.getInt32(least_share)), one);
  for (const SCEV* room : rooms) {
    copies =
        builder.CreateSelect(builder.CreateFreeze(builder.CreateIsNeg(expand(room))), one, copies);
  }
  return copies;
}

void Outline::launch_before_loop(Constant& pipeline, uint32_t least_share) {
  Value* may_launch = check_assumptions();
  IRBuilder<> builder(loop_.getLoopPreheader()->getTerminator());
  Type* word = builder.getInt32Ty();
  Value* last = last_iteration_ != nullptr ? builder.CreateZExtOrTrunc(last_iteration_, word)
                                           : builder.getInt32(0);
  Value* copies = most_copies(last, least_share);
  BasicBlock* before = loop_.getLoopPreheader();
  BasicBlock* serial = before->splitBasicBlock(before->getTerminator());
  before->getTerminator()->eraseFromParent();
  const auto new_block = [&] {
    return BasicBlock::Create(parent_.getContext(), "", &parent_, serial);
  };
  BasicBlock* launch = new_block();
  builder.SetInsertPoint(before);
  builder.CreateCondBr(may_launch, launch, serial);

  builder.SetInsertPoint(launch);
  Value* context = make_context(parent_, context_bytes_);
  for (const auto& [value, offset] : offsets_) {
    if (!loop_.isLoopInvariant(value)) continue;
    builder.CreateAlignedStore(value, slot(builder, context, offset), kSlotAlignment);
  }
  Type* pointer = builder.getPtrTy();
  CallInst* ran = builder.CreateCall(parent_.getParent()->getOrInsertFunction(
                                         "__paag_run_pipeline", word, pointer, pointer, word, word),
                                     {&pipeline, context, last, copies});
  ran->setDoesNotThrow();
  BasicBlock* done = new_block();
  builder.CreateCondBr(builder.CreateIsNotNull(ran), done, serial);

  builder.SetInsertPoint(done);
  Value* number = exits_.size() > 1 ? static_cast<Value*>(builder.CreateLoad(word, context))
                                    : builder.getInt32(0);
  SwitchInst* choice = builder.CreateSwitch(number, new_block());
  for (const auto& [index, exit] : enumerate(exits_)) {
    builder.SetInsertPoint(index == 0 ? choice->getDefaultDest() : new_block());
    if (index > 0) choice->addCase(builder.getInt32(index), builder.GetInsertBlock());
    for (PHINode& use : exit.to->phis()) {
      Value* value = use.getIncomingValueForBlock(exit.from);
      if (!loop_.isLoopInvariant(value)) {
        value = builder.CreateAlignedLoad(value->getType(), slot(builder, context, offsets_[value]),
                                          kSlotAlignment);
      }
      use.addIncoming(value, builder.GetInsertBlock());
    }
    builder.CreateBr(exit.to);
  }
  parent_.removeFnAttr(Attribute::Memory);
  parent_.removeFnAttr(Attribute::NoSync);
  parent_.removeFnAttr(Attribute::NoRecurse);
}

}  // namespace paag::pipeline
