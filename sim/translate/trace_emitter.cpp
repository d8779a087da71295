#include "sim/translate/trace_emitter.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "sim/memory/instruction_cache.h"
#include "sim/translate/streak_emitter.h"
#include "sim/translate/trace_planner.h"

namespace paag {
namespace {

enum Argument : uint8_t { kFrame, kRegisters, kRuns, kStart };

llvm::Function* declare_function(llvm::Module& module, IrMath::Builder& ir) {
  auto* type = llvm::FunctionType::get(
      ir.getInt32Ty(), {ir.getPtrTy(), ir.getPtrTy(), ir.getPtrTy(), ir.getInt32Ty()}, false);
  auto* function = llvm::Function::Create(type, llvm::Function::ExternalLinkage, "trace", module);
  function->setDoesNotThrow();
  return function;
}

llvm::Type* word_type_of(const Trace& trace, IrMath::Builder& ir) {
  if (trace.mode == Mode::Mimd) return ir.getInt32Ty();
  return llvm::FixedVectorType::get(ir.getInt32Ty(), trace.width);
}

}  // namespace

TraceEmitter::TraceEmitter(llvm::Module& module, Trace& trace, const Code& code,
                           const Settings& settings)
    : trace_(trace),
      code_(code),
      settings_(settings),
      ir_(module.getContext()),
      word_type_(word_type_of(trace, ir_)),
      math_(ir_, word_type_),
      semantics_(math_),
      function_(declare_function(module, ir_)),
      frame_(function_->getArg(kFrame)),
      dcache_layout_(settings, code.uses_scratchpad()),
      timing_(settings) {}

llvm::Function* TraceEmitter::emit() {
  ir_.SetInsertPoint(new_block());
  now_ = new_variable(ir_.getInt64Ty());
  ir_.CreateStore(load(ir_.getInt64Ty(), at(frame_, offsetof(Frame, now))), now_);
  dcache_ = load(ir_.getPtrTy(), at(frame_, offsetof(Frame, dcache)));
  emit_entry();
  llvm::BasicBlock* never = new_block();
  starts_ = ir_.CreateSwitch(function_->getArg(kStart), never);
  ir_.SetInsertPoint(never);
  ir_.CreateUnreachable();

  ir_.SetInsertPoint(new_block());
  exit_number_ = ir_.CreatePHI(ir_.getInt32Ty(), 0);
  store(now(), at(frame_, offsetof(Frame, now)));
  emit_return();
  ir_.CreateRet(exit_number_);

  for (uint32_t number = 0; number < trace_.blocks.size(); ++number) {
    starts_->addCase(ir_.getInt32(number), heads_.emplace_back(new_block()));
  }
  for (const Streak& streak : trace_.streaks) {
    for (const uint32_t block : streak.blocks) joints_.try_emplace(block);
    joints_[streak.blocks.front()].look_ahead = new_block();
  }
  for (block_ = 0; block_ < trace_.blocks.size(); ++block_) emit_block();
  for (const Streak& streak : trace_.streaks) StreakEmitter(*this, streak).emit();
  add_shortcuts();

  llvm::DominatorTree dominators(*function_);
  llvm::PromoteMemToReg(variables_, dominators);
  return function_;
}

void TraceEmitter::emit_block() {
  heads_[block_]->moveAfter(&function_->back());
  ir_.SetInsertPoint(heads_[block_]);
  known_ = {};
  emit_head_check();
  Joints* joints = joints_.contains(block_) ? &joints_[block_] : nullptr;
  if (joints != nullptr && joints->look_ahead != nullptr)
    joints->body = add_joint(joints->look_ahead);
  for (index_ = 0; index_ < block().issue_cycles.size(); ++index_) {
    const Instruction& inst = code_.at(pc());
    if (inst.unit == Unit::Branch) {
      flush_registers();
      if (joints != nullptr) joints->branch = add_joint();
      return emit_branch(inst);
    }
    if (is_delegated(inst)) return delegate();
    emit_instruction(inst);
  }
  flush_registers();
  emit_straight_on();
}

// The interpreter takes over where the epoch ends within the block, or a fetch would miss.
void TraceEmitter::emit_head_check() {
  const uint32_t exit = trace_.exits.size();
  trace_.exits.push_back({Exit::Interpret, block().pc, 0, 0, 0, {}, block().pending, {}, {}});
  Value* end = ir_.CreateAdd(now(), ir_.getInt64(block().most_cycles()));
  leave_if(ir_.CreateICmpUGT(end, limit()), exit);
  check_lines(block().pc, block().end(), [&](Value* held) { leave_if(ir_.CreateNot(held), exit); });
}

void TraceEmitter::check_lines(Address begin, Address end,
                               llvm::function_ref<void(Value* held)> check) {
  if (begin == end) return;
  const uint32_t shift = std::countr_zero(settings_.memory_line_bytes);
  const uint32_t last = InstructionCache::line_number(end - 1, shift);
  Value* held = load(ir_.getPtrTy(), at(frame_, offsetof(Frame, held_lines)));
  for (uint32_t line = InstructionCache::line_number(begin, shift); line <= last;) {
    const uint32_t count = std::bit_floor(std::min(last + 1 - line, 4U));
    Value* all_held =
        ir_.getIntN(8 * count, 0x01010101U * InstructionCache::kHeld >> (32 - 8 * count));
    check(ir_.CreateICmpEQ(load(all_held->getType(), at(held, line)), all_held));
    line += count;
  }
}

// Goes on at a place that other code may enter too, straight or by way of `before`.
llvm::BasicBlock* TraceEmitter::add_joint(llvm::BasicBlock* before) {
  llvm::BasicBlock* joint = new_block();
  ir_.CreateBr(before != nullptr ? before : joint);
  ir_.SetInsertPoint(joint);
  known_ = {};
  return joint;
}

void TraceEmitter::delegate() {
  leave(delegations_[block_] = add_exit(Exit::Delegate));
  trace_.exits.back().resume = block_;
  trace_.exits.push_back(
      {Exit::Issued, block().end(), 0, 0, block().following, {}, block().pending_after, {}, {}});
}

void TraceEmitter::add_shortcuts() {
  for (const auto& [block, exit] : delegations_) {
    const auto next = delegations_.find(trace_.blocks[block].following);
    if (next != delegations_.end() && trace_.exits[next->second].offset == 0)
      trace_.exits[exit + 1].shortcut = static_cast<int32_t>(next->second - (exit + 1));
  }
}

void TraceEmitter::emit_instruction(const Instruction& inst) {
  const bool may_wait = inst.accesses_cache() || inst.uses_channels();
  if (may_wait || inst.checks_stack()) flush_registers();
  // SIMD lanes that wait for a channel step aside, which only the interpreter does.
  const bool resumable = inst.accesses_cache() || trace_.mode == Mode::Mimd;
  uint32_t exit = 0;
  if (may_wait) exit = resumable ? add_resumable_exit(inst) : add_exit(Exit::Interpret);
  if (may_wait && joints_.contains(block_)) joints_[block_].pauses[index_] = exit;
  if (inst.uses_channels()) open_channels(inst, exit);
  emit_operation(inst, exit);
}

void TraceEmitter::emit_operation(const Instruction& inst, uint32_t exit) {
  Word result = math_.word(0);
  if (inst.accesses_cache()) {
    const Word a = operand_a(inst);
    const Word address = a + operand_b(inst);
    if (inst.unit == Unit::Store) {
      emit_access(address, inst, read(inst.c), exit);
    } else {
      result = extended(inst, math_.wrap(emit_access(address, inst, nullptr, exit)));
    }
  } else {
    result = compute(inst);
  }
  if (inst.checks_stack()) {
    Value* size = load(ir_.getInt32Ty(), at(frame_, offsetof(Frame, stack_size)));
    if (word_type_->isVectorTy()) size = ir_.CreateVectorSplat(trace_.width, size);
    leave_if(in_any_lane(math_.wrap(size) < result - read(kStackFloorRow)),
             add_exit(Exit::Interpret));
  }
  write(inst.d, result);
  if (inst.uses_channels()) close_channels(inst, result);
}

TraceEmitter::Word TraceEmitter::compute(const Instruction& inst) {
  const Word a = operand_a(inst);
  const Word b = operand_b(inst);
  return semantics_.result(inst.op, a, b, read(inst.c));
}

TraceEmitter::Truth TraceEmitter::condition(const Instruction& inst) {
  const Word a = operand_a(inst);
  return semantics_.holds(inst.op, a, operand_b(inst));
}

TraceEmitter::Word TraceEmitter::extended(const Instruction& load, Word value) {
  return load.op == Op::LoadSigned ? semantics_.extend_signed(value, load.access_bytes) : value;
}

TraceEmitter::Value* TraceEmitter::register_place(Register number) {
  return at(function_->getArg(kRegisters), size_t{number} * trace_.width * kWordBytes);
}

TraceEmitter::Word TraceEmitter::read(Register number) {
  if (number == kZero) return math_.word(0);
  if (known_[number] == nullptr) known_[number] = load(word_type_, register_place(number));
  return math_.wrap(known_[number]);
}

TraceEmitter::Word TraceEmitter::operand_b(const Instruction& inst) {
  if (inst.b == kZero) return math_.word(inst.immediate);
  return inst.scale == 0 ? read(inst.b) : read(inst.b) << math_.word(inst.scale);
}

void TraceEmitter::write(Register number, Word value) {
  if (number == kNoRegister) return;
  known_[number] = value;
  if (!llvm::is_contained(unstored_, number)) unstored_.push_back(number);
}

void TraceEmitter::flush_registers() {
  for (const Register number : std::exchange(unstored_, {})) {
    store_register(register_place(number), read(number));
  }
}

void TraceEmitter::write_link(const Instruction& inst) {
  if (inst.op == Op::Call) store_register(register_place(kLinkRegister), math_.word(block().end()));
}

uint32_t TraceEmitter::add_exit(Exit::Kind kind) {
  trace_.exits.push_back(exit_before(code_, timing_, trace_, block_, index_, kind));
  return trace_.exits.size() - 1;
}

uint32_t TraceEmitter::add_resumable_exit(const Instruction& inst) {
  const uint32_t exit = add_exit(inst.uses_channels() ? Exit::Channel : Exit::Miss);
  llvm::BasicBlock* resume = add_joint();
  // A streak can start with the line that has come, but not with one that is open for one access.
  llvm::BasicBlock* look_ahead = joints_.contains(block_) ? joints_[block_].look_ahead : nullptr;
  if (index_ == 0 && look_ahead != nullptr && !code_.reaches_other_scratchpads())
    resume = look_ahead;
  trace_.exits[exit].resume = starts_->getNumCases();
  starts_->addCase(ir_.getInt32(starts_->getNumCases()), resume);
  return exit;
}

void TraceEmitter::go_on_unless(Value* condition, llvm::BasicBlock* elsewhere) {
  llvm::BasicBlock* onward = new_block();
  ir_.CreateCondBr(condition, elsewhere, onward,
                   llvm::MDBuilder(ir_.getContext()).createUnlikelyBranchWeights());
  ir_.SetInsertPoint(onward);
}

void TraceEmitter::leave_if(Value* condition, uint32_t exit) {
  exit_number_->addIncoming(ir_.getInt32(exit), ir_.GetInsertBlock());
  go_on_unless(condition, exit_number_->getParent());
}

void TraceEmitter::leave_if_missed(Value* condition, Word address, uint32_t exit) {
  if (missed_exit_ == nullptr) {
    const IrMath::Builder::InsertPointGuard guard(ir_);
    ir_.SetInsertPoint(new_block());
    missed_exit_ = ir_.CreatePHI(ir_.getInt32Ty(), 0);
    missed_address_ = ir_.CreatePHI(word_type_, 0);
    store(missed_address_, register_place(kMissedRow));
    exit_number_->addIncoming(missed_exit_, ir_.GetInsertBlock());
    ir_.CreateBr(exit_number_->getParent());
  }
  missed_exit_->addIncoming(ir_.getInt32(exit), ir_.GetInsertBlock());
  missed_address_->addIncoming(address, ir_.GetInsertBlock());
  go_on_unless(condition, missed_exit_->getParent());
}

void TraceEmitter::leave(uint32_t exit) {
  exit_number_->addIncoming(ir_.getInt32(exit), ir_.GetInsertBlock());
  ir_.CreateBr(exit_number_->getParent());
}

llvm::BasicBlock* TraceEmitter::leaving_block(uint32_t exit) {
  const IrMath::Builder::InsertPointGuard guard(ir_);
  llvm::BasicBlock* leaving = new_block();
  ir_.SetInsertPoint(leaving);
  leave(exit);
  return leaving;
}

TraceEmitter::Value* TraceEmitter::counts(uint32_t which) {
  return at(function_->getArg(kRuns),
            (size_t{block_} * trace_.counts_per_block() + which) * sizeof(uint32_t));
}

void TraceEmitter::account(bool redirected, Value* runs) {
  Value* count = counts(redirected ? Trace::kRedirectedRuns : Trace::kStraightRuns);
  store(ir_.CreateAdd(load(ir_.getInt32Ty(), count), ir_.CreateTrunc(runs, ir_.getInt32Ty())),
        count);
  Value* cycles = ir_.getInt64(redirected ? block().most_cycles() : block().cycles);
  ir_.CreateStore(ir_.CreateAdd(now(), ir_.CreateMul(runs, cycles)), now_);
}

void TraceEmitter::go_to(uint32_t target, Address pc, const Scoreboard::Pending& pending) {
  if (target != kNoBlock) {
    ir_.CreateBr(heads_[target]);
    return;
  }
  trace_.exits.push_back({Exit::Onward, pc, 0, 0, 0, {}, pending, {}, {}});
  leave(trace_.exits.size() - 1);
}

TraceEmitter::Value* TraceEmitter::load(llvm::Type* type, Value* place) {
  return ir_.CreateAlignedLoad(type, place, llvm::Align(1));
}

void TraceEmitter::store(Value* value, Value* place) {
  ir_.CreateAlignedStore(value, place, llvm::Align(1));
}

llvm::BasicBlock* TraceEmitter::new_block() {
  return llvm::BasicBlock::Create(ir_.getContext(), "", function_);
}

llvm::AllocaInst* TraceEmitter::new_variable(llvm::Type* type) {
  return variables_.emplace_back(ir_.CreateAlloca(type));
}

}  // namespace paag
