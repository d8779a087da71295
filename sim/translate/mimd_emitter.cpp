// Translated code for one PE: plain branches, and data cache hits inline.
#include "sim/translate/cache_emitter.h"
#include "sim/translate/trace_emitter.h"

namespace paag {
namespace {

class MimdEmitter final : public TraceEmitter {
 public:
  using TraceEmitter::TraceEmitter;

 private:
  Value* lanes() override { return ir_.getInt64(1); }
  Value* in_any_lane(Truth truth) override { return truth; }
  void store_register(Value* place, Word value) override { store(value, place); }

  Value* emit_access(Word address, uint32_t bytes, Value* value, uint32_t pause) override {
    CacheAccess access(ir_, dcache_layout_, dcache_, 1, address, bytes, nullptr);
    leave_if(access.misses(value != nullptr), pause);
    if (value == nullptr) return access.load(issue_cycle());
    access.store(value, issue_cycle());
    return nullptr;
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
      const Word a = operand_a(inst);
      ir_.CreateCondBr(semantics_.holds(inst.op, a, operand_b(inst)), taken, not_taken);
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
