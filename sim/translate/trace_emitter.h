// Turns a planned trace into one LLVM function of type Trace::Function. What the modes share is
// here; control flow and memory access are in mimd_emitter.cpp and simd_emitter.cpp.
//
// Registers live in the sequencer's register file, and are up to date there at every exit. So an
// exit is a plain return, and any block, or any access that had to wait, can be entered again.
#pragma once

#include <llvm/IR/Module.h>

#include <array>
#include <map>

#include "config/settings.h"
#include "isa/semantics.h"
#include "sim/memory/data_cache.h"
#include "sim/pe/code.h"
#include "sim/translate/cache_emitter.h"
#include "sim/translate/ir_math.h"
#include "sim/translate/trace.h"

namespace paag {

// These fill in the trace's exits.
llvm::Function* emit_mimd(llvm::Module& module, Trace& trace, const Code& code,
                          const Settings& settings);
llvm::Function* emit_simd(llvm::Module& module, Trace& trace, const Code& code,
                          const Settings& settings);

class TraceEmitter {
 public:
  TraceEmitter(llvm::Module& module, Trace& trace, const Code& code, const Settings& settings);
  virtual ~TraceEmitter() = default;

  llvm::Function* emit();

 protected:
  using Word = IrMath::Word;
  using Truth = IrMath::Truth;
  using Value = llvm::Value;

  virtual void emit_entry() {}
  virtual void emit_return() {}

  virtual Value* in_any_lane(Truth truth) = 0;
  virtual void store_register(Value* place, Word value) = 0;

  // Leaves by `pause` unless it hits. `value` is null for a load, whose result it gives.
  virtual Value* emit_access(Word address, const Instruction& inst, Value* value,
                             uint32_t pause) = 0;

  // The first leaves by `exit` if the instruction has to wait, and else lets read() find the words.
  virtual void open_channels(const Instruction& inst, uint32_t exit) = 0;
  virtual void close_channels(const Instruction& inst, Word result) = 0;

  // These end the block, with the register file up to date.
  virtual void emit_branch(const Instruction& inst) = 0;
  virtual void emit_straight_on() = 0;

  // For a streak, whose group of lanes stays together.
  virtual CacheAccess look_up(Word address, const Instruction& inst) = 0;
  virtual Value* streak_limit(uint32_t /*instructions*/) { return limit(); }
  virtual void count_lanes(Value* /*runs*/) {}
  virtual void move_group(uint32_t /*instructions*/) {}
  virtual void pass_turning_point() {}

  const Block& block() const { return trace_.blocks[block_]; }
  Address pc() const { return block().pc_of(index_); }
  Word operand_a(const Instruction& inst) { return read(inst.a); }
  Word operand_b(const Instruction& inst);
  Truth condition(const Instruction& inst);
  Word read(Register number);
  void assume(Register number, Value* value) { known_[number] = value; }
  void write(Register number, Word value);
  void flush_registers();
  Value* register_place(Register number);
  void write_link(const Instruction& inst);

  Value* now() { return ir_.CreateLoad(ir_.getInt64Ty(), now_); }
  Value* limit() { return load(ir_.getInt64Ty(), at(frame_, offsetof(Frame, limit))); }

  // The cycle in which the instruction issues.
  Value* issue_cycle() { return ir_.CreateAdd(now(), ir_.getInt64(block().issue_cycles[index_])); }

  // An exit before the instruction. The register file must be up to date where it is taken.
  uint32_t add_exit(Exit::Kind kind);
  void leave_if(Value* condition, uint32_t exit);
  void leave_if_missed(Value* condition, Word address, uint32_t exit);
  void leave(uint32_t exit);
  llvm::BasicBlock* leaving_block(uint32_t exit);

  // Counts runs of the block and moves the clock past them.
  void account(bool redirected) { account(redirected, ir_.getInt64(1)); }
  void account(bool redirected, Value* runs);
  void go_to(uint32_t target, Address pc, const Scoreboard::Pending& pending);

  Value* at(Value* base, size_t offset) {
    return ir_.CreateConstGEP1_64(ir_.getInt8Ty(), base, offset);
  }
  Value* load(llvm::Type* type, Value* place);
  void store(Value* value, Value* place);
  Value* counts(uint32_t which);
  llvm::BasicBlock* new_block();
  llvm::AllocaInst* new_variable(llvm::Type* type);

  Trace& trace_;
  const Code& code_;
  const Settings& settings_;
  IrMath::Builder ir_;
  llvm::Type* word_type_;
  IrMath math_;
  Semantics<IrMath> semantics_;
  llvm::Function* function_;
  Value* frame_;
  Value* dcache_ = nullptr;
  DataCacheLayout dcache_layout_;
  PipelineTiming timing_;
  std::vector<llvm::BasicBlock*> heads_;

 private:
  friend class StreakEmitter;

  // Where a streak meets the own code of one of its blocks.
  struct Joints {
    llvm::BasicBlock* look_ahead = nullptr;  // of its first
    llvm::BasicBlock* body = nullptr;
    llvm::BasicBlock* branch = nullptr;
    std::map<size_t, uint32_t> pauses;  // by instruction
  };

  void emit_block();
  void emit_head_check();
  void check_lines(Address begin, Address end, llvm::function_ref<void(Value* held)> check);
  llvm::BasicBlock* add_joint(llvm::BasicBlock* before = nullptr);
  void delegate();
  void add_shortcuts();
  void emit_instruction(const Instruction& inst);
  void emit_operation(const Instruction& inst, uint32_t exit);
  Word compute(const Instruction& inst);
  Word extended(const Instruction& load, Word value);
  uint32_t add_resumable_exit(const Instruction& inst);
  void go_on_unless(Value* condition, llvm::BasicBlock* elsewhere);

  llvm::AllocaInst* now_ = nullptr;  // the cycle at which the block started
  llvm::SwitchInst* starts_ = nullptr;
  llvm::PHINode* exit_number_ = nullptr;
  llvm::PHINode* missed_exit_ = nullptr;
  llvm::PHINode* missed_address_ = nullptr;
  std::vector<llvm::AllocaInst*> variables_;
  std::map<uint32_t, Joints> joints_;         // by block
  std::map<uint32_t, uint32_t> delegations_;  // the exit of each delegated block
  uint32_t block_ = 0;
  size_t index_ = 0;
  std::array<Value*, kRegisterRows> known_{};
  std::vector<Register> unstored_;
};

}  // namespace paag
