// Translated code for one PE: plain branches, and data cache hits and channels inline.
#include "sim/translate/cache_emitter.h"
#include "sim/translate/trace_emitter.h"

namespace paag {
namespace {

class MimdEmitter final : public TraceEmitter {
 public:
  using TraceEmitter::TraceEmitter;

 private:
  Value* in_any_lane(Truth truth) override { return truth; }
  void store_register(Value* place, Word value) override { store(value, place); }

  CacheAccess look_up(Word address, const Instruction& inst) override {
    return {ir_, dcache_layout_, dcache_, 1, address, inst.access_bytes, nullptr};
  }

  Value* emit_access(Word address, const Instruction& inst, Value* value, uint32_t pause) override {
    CacheAccess access = look_up(address, inst);
    leave_if_missed(access.misses(value != nullptr), address, pause);
    access.note_use(issue_cycle());
    if (code_.reaches_other_scratchpads()) access.close_scratchpad();
    if (value == nullptr) return access.load();
    access.store(value);
    return nullptr;
  }

  using Slot = ChannelRing::Slot;

  Value* pointer(Value* base, size_t offset) { return load(ir_.getPtrTy(), at(base, offset)); }
  Value* ring(size_t rings, uint32_t side) { return pointer(frame_, rings + side * sizeof(void*)); }

  void leave_before(Value* slot, size_t cycle, uint32_t exit) {
    leave_if(ir_.CreateICmpUGT(load(ir_.getInt64Ty(), at(slot, cycle)), issue_cycle()), exit);
  }

  void open_channels(const Instruction& inst, uint32_t exit) override {
    trace_.receives |= inst.receives;
    for (const uint32_t from : Lanes{inst.receives}) {
      Value* slot = pointer(ring(offsetof(Frame, inbound), from), offsetof(ChannelRing, head));
      leave_before(slot, offsetof(Slot, readable_from), exit);
      assume(kFirstChannel + from, load(word_type_, at(slot, offsetof(Slot, word))));
    }
    if (inst.sends == kNoDirection) return;
    trace_.sends |= 1U << inst.sends;
    Value* out = ring(offsetof(Frame, outbound), inst.sends);
    leave_if(ir_.CreateIsNull(out), exit);
    leave_before(pointer(out, offsetof(ChannelRing, tail)), offsetof(Slot, writable_from), exit);
  }

  // Moves one end on, and gives the slot that it leaves to the other, `after` the issue.
  Value* hand_over(Value* ring, size_t end, size_t own_cycle, size_t other_cycle, uint32_t after) {
    Value* slot = pointer(ring, end);
    store(pointer(slot, offsetof(Slot, next)), at(ring, end));
    store(ir_.getInt64(kNever), at(slot, own_cycle));
    store(ir_.CreateAdd(issue_cycle(), ir_.getInt64(after + settings_.channel_latency)),
          at(slot, other_cycle));
    return slot;
  }

  // Channel::pop and Channel::push.
  void close_channels(const Instruction& inst, Word result) override {
    for (const uint32_t from : Lanes{inst.receives}) {
      hand_over(ring(offsetof(Frame, inbound), from), offsetof(ChannelRing, head),
                offsetof(Slot, readable_from), offsetof(Slot, writable_from), 0);
    }
    if (inst.sends == kNoDirection) return;
    Value* out = ring(offsetof(Frame, outbound), inst.sends);
    Value* slot = hand_over(out, offsetof(ChannelRing, tail), offsetof(Slot, writable_from),
                            offsetof(Slot, readable_from), timing_.latency(inst.unit));
    store(result, at(slot, offsetof(Slot, word)));
    Value* count = at(out, offsetof(ChannelRing, words_ever));
    store(ir_.CreateAdd(load(ir_.getInt64Ty(), count), ir_.getInt64(1)), count);
  }

  void emit_straight_on() override {
    account(false);
    go_to(block().following, block().end(), block().pending_after);
  }

  void emit_jump(const Instruction& inst, uint32_t target, Address pc) {
    write_link(inst);
    if (pc == block().end()) return emit_straight_on();
    account(true);
    go_to(target, pc, {});
  }

  void emit_branch(const Instruction& inst) override {
    if (inst.indirect) {
      auto* targets = ir_.CreateSwitch(operand_a(inst), leaving_block(add_exit(Exit::Interpret)));
      for (const uint32_t target : block().targets) {
        ir_.SetInsertPoint(new_block());
        targets->addCase(ir_.getInt32(trace_.blocks[target].pc), ir_.GetInsertBlock());
        emit_jump(inst, target, trace_.blocks[target].pc);
      }
      return;
    }
    if (inst.is_conditional()) {
      llvm::BasicBlock* taken = new_block();
      llvm::BasicBlock* not_taken = new_block();
      ir_.CreateCondBr(condition(inst), taken, not_taken);
      ir_.SetInsertPoint(not_taken);
      emit_straight_on();
      ir_.SetInsertPoint(taken);
    }
    emit_jump(inst, block().targets.empty() ? kNoBlock : block().targets.front(), inst.target);
  }
};

}  // namespace

llvm::Function* emit_mimd(llvm::Module& module, Trace& trace, const Code& code,
                          const Settings& settings) {
  return MimdEmitter(module, trace, code, settings).emit();
}

}  // namespace paag
