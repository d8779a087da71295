// Emits a streak: a second copy of a loop, which first looks ahead to see how many rounds cannot
// run into the epoch's end or take a followed access out of its line, and then makes them with
// none of those checks and with the registers in the host's.
//
// It leaves for the blocks' own code, before a branch, or by their exits. With no side exits, it
// brings the register file, the clock, the counts and the lines' ages up to date only then.
#pragma once

#include <deque>

#include "sim/translate/cache_emitter.h"
#include "sim/translate/trace_emitter.h"

namespace paag {

class StreakEmitter {
 public:
  StreakEmitter(TraceEmitter& emitter, const Streak& streak);

  void emit();

 private:
  using Value = llvm::Value;

  // Visits each instruction with its stride, and calls `between` after each block but the last.
  template <class Visit, class Between>
  void walk(Visit visit, Between between);

  void require(Value* condition);
  Value* look_ahead();
  Value* follow(const Instruction& inst, int32_t stride);
  void enter_loop();
  void emit_instruction(const Instruction& inst, std::optional<int32_t> stride);
  void stay_if(Value* condition, llvm::BasicBlock* otherwise);
  Value* any_lane_goes(bool taken);
  void pass_block(bool is_last);
  void close_loop(Value* last_round);
  void catch_up();

  TraceEmitter& emitter_;
  IrMath::Builder& ir_;
  const Streak& streak_;
  uint32_t head_;
  std::deque<CacheAccess> accesses_;
  std::map<std::tuple<Value*, Value*, uint8_t, uint32_t, uint8_t>, CacheAccess*> by_address_;
  std::map<Address, CacheAccess*> followed_;  // by PC
  std::map<Register, llvm::PHINode*> carried_;
  llvm::PHINode* round_ = nullptr;  // from 0
};

}  // namespace paag
