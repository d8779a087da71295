// Translated code for one PE: plain branches, and data cache hits inline.
#include "sim/memory/data_cache.h"
#include "sim/translate/trace_emitter.h"

namespace paag {
namespace {

class MimdEmitter final : public TraceEmitter {
 public:
  using TraceEmitter::TraceEmitter;

 private:
  using Header = DataCacheLayout::Header;

  void emit_entry() override {
    dcache_ = load(ir_.getPtrTy(), at(frame_, offsetof(Frame, dcache)));
  }

  Value* lanes() override { return ir_.getInt64(1); }
  Value* in_any_lane(Truth truth) override { return truth; }
  void store_register(Value* place, Word value) override { store(value, place); }

  // DataCache::can_load or can_store, and then DataCache::use.
  Value* find_data(Word address, uint32_t bytes, size_t tag_offset, uint32_t pause) {
    const Word tag = address & math_.word(layout_.tag_mask(bytes));
    const Word index = (tag * math_.word(layout_.hash_factor)) >> math_.word(layout_.hash_shift);
    const auto step = [&](Value* base, Value* count, uint32_t size) {
      return ir_.CreateGEP(ir_.getIntNTy(8 * size), base, ir_.CreateZExt(count, ir_.getInt64Ty()));
    };
    constexpr uint32_t kHintBytes = sizeof(DataCacheLayout::Hint);
    Value* hint = load(ir_.getIntNTy(8 * kHintBytes), step(dcache_, index, kHintBytes));
    Value* line = step(dcache_, hint, DataCacheLayout::kHintUnit);
    const auto field = [&](Value* base, size_t offset) {
      return at(base, layout_.lines_offset + offset);
    };
    leave_if(ir_.CreateICmpNE(load(word_type_, field(line, tag_offset)), tag), pause);
    store(issue_cycle(), field(line, offsetof(Header, last_use)));
    return field(step(line, address & math_.word(layout_.shape.line_bytes - 1), 1), sizeof(Header));
  }

  Word emit_load(const Instruction& inst, Word address, uint32_t pause) override {
    Value* data = find_data(address, inst.access_bytes, offsetof(Header, loadable), pause);
    return math_.wrap(ir_.CreateZExt(load(ir_.getIntNTy(8 * inst.access_bytes), data), word_type_));
  }

  void emit_store(const Instruction& inst, Word address, Word value, uint32_t pause) override {
    Value* data = find_data(address, inst.access_bytes, offsetof(Header, storable), pause);
    llvm::Type* type = ir_.getIntNTy(8 * inst.access_bytes);
    store(ir_.CreateTrunc(value, type), data);
    store(llvm::Constant::getAllOnesValue(type), at(data, layout_.shape.line_bytes));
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

  DataCacheLayout layout_{settings_};
  Value* dcache_ = nullptr;
};

}  // namespace

llvm::Function* emit_mimd(llvm::Module& module, Trace& trace, const Code& code,
                          const Settings& settings) {
  return MimdEmitter(module, trace, code, settings).emit();
}

}  // namespace paag
