#include "compiler/opencl/item_loops.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include <array>

#include "compiler/opencl/primitives.h"
#include "compiler/opencl/saved_values.h"

namespace paag::opencl {
namespace {

using namespace llvm;

// Stretches overlap, as when one enters a loop and another goes round it. So each is a copy of the
// blocks that it reaches, and the originals are dropped.
class Stretch {
 public:
  // It starts at `first`, which follows the meeting of the number `after`, if any.
  Stretch(const SavedValues& saved, BasicBlock& first, std::optional<unsigned> after)
      : saved_(saved),
        kernel_(*first.getParent()),
        after_(after),
        builder_(kernel_.getContext()),
        start_(new_block()) {
    df_iterator_default_set<BasicBlock*> seen;
    for (CallInst* meeting : saved.meetings) seen.insert(meeting->getParent());
    for (BasicBlock* block : depth_first_ext(&first, seen)) blocks_.insert(block);
    builder_.SetCurrentDebugLocation(kernel_.getEntryBlock().getTerminator()->getDebugLoc());
  }

  BasicBlock* start() const { return start_; }

  void build() {
    builder_.SetInsertPoint(start_);
    next_meeting_ = new_variable(kernel_, builder_.getInt32Ty());
    builder_.CreateStore(builder_.getInt32(kReturned), next_meeting_);
    std::vector<Value*> shared;
    for (const Cell& cell : saved_.cells) {
      shared.push_back(builder_.CreateLoad(cell.variable->getAllocatedType(), cell.variable));
      if (cell.offset || !sets(cell) || saved_.flow == Flow::Together) continue;
      AllocaInst* brought = new_variable(kernel_, shared.back()->getType());
      builder_.CreateStore(shared.back(), brought);
      brought_.emplace_back(cell.variable, brought);
    }
    open_loops();
    item_end_ = new_block();
    begin_item(shared);
    copy_blocks();
    builder_.SetInsertPoint(item_end_);
    close_loops();
    for (const auto& [cell, brought] : brought_) assign(cell, brought);
    go_to_next_meeting();
  }

 private:
  static constexpr uint32_t kReturned = ~0U;

  BasicBlock* new_block() { return BasicBlock::Create(kernel_.getContext(), "", &kernel_); }

  void branch_if(Value* condition, BasicBlock* target) {
    BasicBlock* otherwise = new_block();
    builder_.CreateCondBr(condition, target, otherwise);
    builder_.SetInsertPoint(otherwise);
  }

  void assign(AllocaInst* to, AllocaInst* from) {
    builder_.CreateStore(builder_.CreateLoad(from->getAllocatedType(), from), to);
  }

  bool sets(const Cell& cell) const { return blocks_.contains(cell.set_in); }
  bool needs(const Cell& cell) const { return after_ && cell.live_after[*after_]; }

  Value* saved_at(uint32_t offset) {
    return builder_.CreateConstInBoundsGEP1_32(builder_.getInt8Ty(), item_memory_, offset);
  }

  void open_loops() {
    Value* memory =
        builder_.CreateIntToPtr(ask_value(builder_, OPENCL_SAVED_MEMORY), builder_.getPtrTy());
    Value* number = builder_.getInt32(0);
    for (const unsigned dimension : {2, 1, 0}) {
      counts_[dimension] = ask_value(builder_, OPENCL_ITEMS + dimension);
      BasicBlock* before = builder_.GetInsertBlock();
      builder_.SetInsertPoint(builder_.CreateBr(new_block())->getSuccessor(0));
      PHINode* index = indices_[dimension] = builder_.CreatePHI(builder_.getInt32Ty(), 2);
      index->addIncoming(builder_.getInt32(0), before);
      number = builder_.CreateAdd(builder_.CreateMul(number, counts_[dimension]), index);
      item_[dimension] = index;
    }
    item_[0] = builder_.CreateNUWMul(item_[0], ask_value(builder_, OPENCL_STEP));
    item_memory_ = builder_.CreateInBoundsGEP(
        builder_.getInt8Ty(), memory, builder_.CreateMul(number, builder_.getInt32(saved_.bytes)));
  }

  void close_loops() {
    for (const unsigned dimension : {0, 1, 2}) {
      PHINode* index = indices_[dimension];
      Value* next = builder_.CreateNUWAdd(index, builder_.getInt32(1));
      index->addIncoming(next, builder_.GetInsertBlock());
      branch_if(builder_.CreateICmpNE(next, counts_[dimension]), index->getParent());
    }
  }

  // `shared` has the cells' values from before the loops.
  void begin_item(const std::vector<Value*>& shared) {
    if (saved_.ended_offset && after_) {
      branch_if(builder_.CreateLoad(builder_.getInt1Ty(), saved_at(*saved_.ended_offset)),
                item_end_);
    } else if (saved_.ended_offset) {
      builder_.CreateStore(builder_.getFalse(), saved_at(*saved_.ended_offset));
    }
    for (const auto& [array, offset] : saved_.arrays) copies_[array] = saved_at(offset);
    for (const auto& [cell, before] : zip(saved_.cells, shared)) {
      Value* value = needs(cell) ? before : PoisonValue::get(before->getType());
      if (cell.offset && needs(cell)) {
        value = builder_.CreateAlignedLoad(before->getType(), saved_at(*cell.offset), Align(4));
      }
      if (cell.offset || sets(cell)) builder_.CreateStore(value, cell.variable);
    }
  }

  void copy_blocks() {
    SmallVector<BasicBlock*> copies;
    for (BasicBlock* block : blocks_) {
      copies_[block] = copies.emplace_back(CloneBasicBlock(block, copies_, "", &kernel_));
    }
    builder_.CreateBr(copies.front());
    for (const auto& [number, meeting] : enumerate(saved_.meetings)) {
      if (!blocks_.contains(saved_.arrivals[number])) continue;
      copies_[meeting->getParent()] = arrive_at(number);
      reached_.push_back(number);
    }
    for (BasicBlock* copy : copies) {
      for (PHINode& join : copy->phis()) {
        join.removeIncomingValueIf(
            [&](unsigned i) { return !blocks_.contains(join.getIncomingBlock(i)); }, false);
      }
    }
    remapInstructionsInBlocks(copies, copies_);
    for (BasicBlock* copy : copies) {
      for (Instruction& inst : make_early_inc_range(*copy)) {
        if (callee_of(inst) == kItemFunction) {
          replace(inst, item_[question_of(cast<CallInst>(inst))]);
        } else if (isa<ReturnInst>(inst)) {
          end_item(inst);
        }
      }
    }
  }

  void end_item(Instruction& end) {
    builder_.SetInsertPoint(end.getParent(), end.getIterator());
    if (saved_.ended_offset) {
      builder_.CreateStore(builder_.getTrue(), saved_at(*saved_.ended_offset));
    } else {
      builder_.CreateStore(builder_.getInt32(kReturned), next_meeting_);
    }
    builder_.CreateBr(item_end_);
    end.eraseFromParent();
  }

  BasicBlock* arrive_at(unsigned number) {
    BasicBlock* arrival = new_block();
    builder_.SetInsertPoint(arrival);
    if (saved_.flow == Flow::Unknown) trap_if_others_wait_elsewhere(number);
    for (const auto& [cell, brought] : brought_) assign(brought, cell);
    for (const Cell& cell : saved_.cells) {
      if (!cell.offset || !cell.live_after[number] || !sets(cell)) continue;
      builder_.CreateAlignedStore(
          builder_.CreateLoad(cell.variable->getAllocatedType(), cell.variable),
          saved_at(*cell.offset), Align(4));
    }
    builder_.CreateStore(builder_.getInt32(number), next_meeting_);
    builder_.CreateBr(item_end_);
    return arrival;
  }

  void trap_if_others_wait_elsewhere(unsigned number) {
    IRBuilder<> trap(new_block());
    trap.SetCurrentDebugLocation(saved_.meetings[number]->getDebugLoc());
    trap.CreateIntrinsic(Intrinsic::trap, {}, {})->setCannotMerge();
    trap.CreateUnreachable();
    Value* others = builder_.CreateLoad(builder_.getInt32Ty(), next_meeting_);
    branch_if(builder_.CreateAnd(builder_.CreateICmpNE(others, builder_.getInt32(number)),
                                 builder_.CreateICmpNE(others, builder_.getInt32(kReturned))),
              trap.GetInsertBlock());
  }

  void go_to_next_meeting() {
    Value* next = builder_.CreateLoad(builder_.getInt32Ty(), next_meeting_);
    for (const unsigned number : reached_) {
      branch_if(builder_.CreateICmpEQ(next, builder_.getInt32(number)),
                saved_.meetings[number]->getParent());
    }
    builder_.CreateRetVoid();
  }

  const SavedValues& saved_;
  Function& kernel_;
  std::optional<unsigned> after_;
  IRBuilder<> builder_;
  BasicBlock* start_;
  SmallSetVector<BasicBlock*, 16> blocks_;
  ValueToValueMapTy copies_;
  std::vector<unsigned> reached_;  // the meetings at which it can end

  // The last item leaves the shared cells as all would. Where it may have returned, each has a
  // second variable, for the value of the last item that came to a meeting.
  std::vector<std::pair<AllocaInst*, AllocaInst*>> brought_;

  std::array<Value*, 3> counts_{};
  std::array<PHINode*, 3> indices_{};
  std::array<Value*, 3> item_{};
  Value* item_memory_ = nullptr;
  AllocaInst* next_meeting_ = nullptr;
  BasicBlock* item_end_ = nullptr;
};

// Leaves the entry block only the variables.
void split_entry(Function& kernel) {
  BasicBlock& entry = kernel.getEntryBlock();
  BasicBlock* code = entry.splitBasicBlock(entry.begin());
  for (Instruction& inst : make_early_inc_range(*code)) {
    if (isa<AllocaInst>(inst)) inst.moveBefore(entry.getTerminator());
  }
  if (DISubprogram* scope = kernel.getSubprogram()) {
    entry.getTerminator()->setDebugLoc(
        DILocation::get(kernel.getContext(), scope->getLine(), 0, scope));
  }
}

}  // namespace

uint32_t make_item_loops(Function& kernel) {
  removeUnreachableBlocks(kernel);
  split_entry(kernel);
  const SavedValues saved = save_values_across_meetings(kernel);

  const auto put_stretch_after = [&](BasicBlock& block, std::optional<unsigned> meeting) {
    Stretch stretch(saved, *block.getSingleSuccessor(), meeting);
    stretch.build();
    block.getTerminator()->setSuccessor(0, stretch.start());
  };
  put_stretch_after(kernel.getEntryBlock(), std::nullopt);
  for (const auto& [number, meeting] : enumerate(saved.meetings)) {
    put_stretch_after(*meeting->getParent(), number);
  }
  EliminateUnreachableBlocks(kernel);
  for (const auto& [array, offset] : saved.arrays) array->eraseFromParent();
  return saved.bytes;
}

}  // namespace paag::opencl
