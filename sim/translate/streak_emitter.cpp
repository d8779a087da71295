#include "sim/translate/streak_emitter.h"

#include <llvm/IR/MDBuilder.h>

#include <bitset>

namespace paag {

using Stride = std::optional<int32_t>;

StreakEmitter::StreakEmitter(TraceEmitter& emitter, const Streak& streak)
    : emitter_(emitter), ir_(emitter.ir_), streak_(streak), head_(streak.blocks.front()) {}

template <class Visit, class Between>
void StreakEmitter::walk(Visit visit, Between between) {
  auto stride = streak_.strides.begin();
  for (const uint32_t block : streak_.blocks) {
    emitter_.block_ = block;
    for (size_t index = 0; index < emitter_.block().issue_cycles.size(); ++index) {
      emitter_.index_ = index;
      visit(emitter_.code_.at(emitter_.pc()), *stride++);
    }
    if (block != streak_.blocks.back()) between();
  }
}

void StreakEmitter::emit() {
  ir_.SetInsertPoint(emitter_.joints_[head_].look_ahead);
  Value* last_round = look_ahead();
  enter_loop();
  walk([&](const Instruction& inst, Stride stride) { emit_instruction(inst, stride); },
       [&] {
         if (!streak_.has_side_exits) return;
         if (emitter_.code_.at(emitter_.pc()).unit == Unit::Branch) {
           emitter_.flush_registers();
           stay_if(ir_.CreateNot(any_lane_goes(true)), emitter_.joints_[emitter_.block_].branch);
         }
         pass_block(false);
       });
  close_loop(last_round);
}

void StreakEmitter::stay_if(Value* condition, llvm::BasicBlock* otherwise) {
  llvm::BasicBlock* onward = emitter_.new_block();
  ir_.CreateCondBr(condition, onward, otherwise,
                   llvm::MDBuilder(ir_.getContext()).createBranchWeights(15, 1));
  ir_.SetInsertPoint(onward);
}

void StreakEmitter::require(Value* condition) { stay_if(condition, emitter_.joints_[head_].body); }

// Gives the number of the last round, or goes to the head's own code if not one can be made.
llvm::Value* StreakEmitter::look_ahead() {
  emitter_.known_ = {};
  Value* steps = nullptr;  // that the followed accesses can make within their lines
  walk(
      [&](const Instruction& inst, Stride stride) {
        if (!stride) return;
        if (!inst.accesses_cache()) return emitter_.assume(inst.d, emitter_.compute(inst));
        if (Value* left = follow(inst, *stride))
          steps = steps ? ir_.CreateBinaryIntrinsic(llvm::Intrinsic::umin, steps, left) : left;
      },
      [] {});

  const std::vector<Block>& blocks = emitter_.trace_.blocks;
  const Address end = emitter_.block().end();
  emitter_.check_lines(blocks[head_].end(), end, [&](Value* held) { require(held); });
  Value* limit = emitter_.streak_limit((end - blocks[head_].pc) / kWordBytes);
  Value* now = emitter_.now();
  Value* cycles = ir_.getInt64(streak_.cycles);
  if (steps == nullptr) {
    require(ir_.CreateICmpULE(ir_.CreateAdd(now, cycles), limit));
    return ir_.CreateUDiv(ir_.CreateSub(ir_.CreateSub(limit, now), cycles), cycles);
  }
  // The few rounds before the limit are not worth a division each time.
  if (steps->getType()->isVectorTy()) steps = ir_.CreateIntMinReduce(steps);
  steps = ir_.CreateZExt(steps, ir_.getInt64Ty());
  Value* after = ir_.CreateAdd(ir_.CreateAdd(now, cycles), ir_.CreateMul(steps, cycles));
  require(ir_.CreateICmpULE(after, limit));
  return steps;
}

// Requires a hit. Gives the steps left in the line, unless that adds nothing to what is known.
llvm::Value* StreakEmitter::follow(const Instruction& inst, int32_t stride) {
  CacheAccess*& access = by_address_[{emitter_.read(inst.a), emitter_.read(inst.b), inst.scale,
                                      inst.immediate, inst.access_bytes}];
  const bool is_new = access == nullptr;
  const IrMath::Word a = emitter_.operand_a(inst);
  const IrMath::Word address = a + emitter_.operand_b(inst);
  if (is_new) access = &accesses_.emplace_back(emitter_.look_up(address, inst));
  Value* misses = emitter_.in_any_lane(access->misses(inst.unit == Unit::Store));
  if (emitter_.trace_.mode == Mode::Mimd && emitter_.block_ == head_ && emitter_.index_ == 0) {
    emitter_.leave_if_missed(misses, address, emitter_.joints_[head_].pauses[0]);
  } else {
    require(ir_.CreateNot(misses));
  }
  followed_[emitter_.pc()] = access;
  return is_new ? access->follow(stride) : nullptr;
}

void StreakEmitter::enter_loop() {
  std::bitset<kRegisterRows> written;
  std::bitset<kRegisterRows> needed;
  walk(
      [&](const Instruction& inst, Stride /*stride*/) {
        for (const Register source : {inst.a, inst.b, inst.c})
          needed[source] = needed[source] || !written[source];
        written[inst.d] = true;
      },
      [] {});
  emitter_.known_ = {};
  for (Register number = 0; number < kNoRegister; ++number) {
    if (needed[number]) emitter_.read(number);
  }

  llvm::BasicBlock* before = ir_.GetInsertBlock();
  llvm::BasicBlock* loop = emitter_.new_block();
  ir_.CreateBr(loop);
  ir_.SetInsertPoint(loop);
  const auto carry = [&](Value* first) {
    llvm::PHINode* phi = ir_.CreatePHI(first->getType(), 2);
    phi->addIncoming(first, before);
    return phi;
  };
  round_ = carry(ir_.getInt64(0));
  for (Register number = 0; number < kNoRegister; ++number) {
    if (needed[number] && written[number])
      emitter_.assume(number, carried_[number] = carry(emitter_.read(number)));
  }
}

void StreakEmitter::emit_instruction(const Instruction& inst, Stride stride) {
  if (inst.unit == Unit::Branch) return;
  if (!inst.accesses_cache()) return emitter_.emit_operation(inst, 0);
  if (!stride) {
    emitter_.flush_registers();
    return emitter_.emit_operation(inst, emitter_.joints_[emitter_.block_].pauses[emitter_.index_]);
  }
  CacheAccess& access = *followed_[emitter_.pc()];
  Value* moved = ir_.CreateMul(round_, ir_.getInt64(*stride));
  if (streak_.has_side_exits) access.note_use(emitter_.issue_cycle());
  if (inst.unit == Unit::Store) return access.store(emitter_.read(inst.c), moved);
  emitter_.write(inst.d, emitter_.extended(inst, access.load(moved)));
}

// At the conditional branch that ends the block.
llvm::Value* StreakEmitter::any_lane_goes(bool taken) {
  const IrMath::Truth holds = emitter_.condition(emitter_.code_.at(emitter_.pc()));
  return emitter_.in_any_lane(taken ? holds : !holds);
}

void StreakEmitter::pass_block(bool is_last) {
  const Block& block = emitter_.block();
  const Address next = is_last ? emitter_.trace_.blocks[head_].pc : block.end();
  if (is_last) emitter_.pass_turning_point();
  emitter_.count_lanes(ir_.getInt32(1));
  emitter_.move_group(next / kWordBytes - block.pc / kWordBytes);
  emitter_.account(is_last);
}

void StreakEmitter::close_loop(Value* last_round) {
  llvm::BasicBlock* done = emitter_.new_block();
  if (streak_.has_side_exits) emitter_.flush_registers();
  if (emitter_.code_.at(emitter_.pc()).is_conditional())
    stay_if(ir_.CreateNot(any_lane_goes(false)), done);
  Value* next = ir_.CreateAdd(round_, ir_.getInt64(1));
  Value* more = ir_.CreateICmpULE(next, last_round);
  if (streak_.has_side_exits) {
    stay_if(more, done);
    pass_block(true);
    ir_.CreateBr(round_->getParent());
  } else {
    ir_.CreateCondBr(more, round_->getParent(), done);
  }
  round_->addIncoming(next, ir_.GetInsertBlock());
  for (const auto& [number, phi] : carried_)
    phi->addIncoming(emitter_.read(number), ir_.GetInsertBlock());

  done->moveAfter(ir_.GetInsertBlock());
  ir_.SetInsertPoint(done);
  if (!streak_.has_side_exits) catch_up();
  ir_.CreateBr(emitter_.joints_[streak_.blocks.back()].branch);
}

// With the whole rounds, and then with the last, up to its branch.
void StreakEmitter::catch_up() {
  emitter_.flush_registers();
  for (const uint32_t block : streak_.blocks) {
    emitter_.block_ = block;
    emitter_.count_lanes(ir_.CreateTrunc(round_, ir_.getInt32Ty()));
    emitter_.account(block == streak_.blocks.back(), round_);
  }
  walk(
      [&](const Instruction& inst, Stride /*stride*/) {
        if (inst.accesses_cache()) followed_[emitter_.pc()]->note_use(emitter_.issue_cycle());
      },
      [&] { pass_block(false); });
}

}  // namespace paag
