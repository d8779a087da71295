// Translated code for a row: its lanes are a vector, and it chooses groups as RowController does.
#include <map>

#include "sim/translate/cache_emitter.h"
#include "sim/translate/trace_emitter.h"

namespace paag {
namespace {

class SimdEmitter final : public TraceEmitter {
 public:
  using TraceEmitter::TraceEmitter;

 private:
  Value* row(size_t offset) {
    return at(load(ir_.getPtrTy(), at(frame_, offsetof(Frame, row))), offset);
  }
  Value* row_mask(size_t offset) { return load(ir_.getInt64Ty(), row(offset)); }
  Value* get(llvm::AllocaInst* variable) {
    return ir_.CreateLoad(variable->getAllocatedType(), variable);
  }
  Word splat(Value* scalar) { return math_.wrap(ir_.CreateVectorSplat(trace_.width, scalar)); }
  Word positions() { return math_.wrap(get(positions_)); }

  // The sign bit of each lane is all that a blend looks at.
  Truth group() { return math_.less_signed(math_.wrap(get(group_)), math_.word(0)); }
  Value* as_mask(Value* truths) {
    return ir_.CreateZExt(ir_.CreateBitCast(truths, ir_.getIntNTy(trace_.width)), ir_.getInt64Ty());
  }

  void set_group(Word positions, Value* lead) {
    ir_.CreateStore(positions, positions_);
    ir_.CreateStore(lead, lead_);
    ir_.CreateStore(ir_.CreateSExt(positions == splat(lead), word_type_), group_);
  }

  void emit_entry() override {
    positions_ = new_variable(word_type_);
    group_ = new_variable(word_type_);
    lead_ = new_variable(ir_.getInt32Ty());
    const Word positions = math_.wrap(load(word_type_, row(offsetof(RowState, positions))));
    set_group(positions, load(ir_.getInt32Ty(), row(offsetof(RowState, lead))));
  }

  void emit_return() override {
    store(get(positions_), row(offsetof(RowState, positions)));
    store(get(lead_), row(offsetof(RowState, lead)));
    Value* mask = lanes();
    store(mask, row(offsetof(RowState, group)));
  }

  // Those that issue, as a LaneMask.
  Value* lanes() { return as_mask(group()); }
  Value* in_any_lane(Truth truth) override {
    return ir_.CreateIsNotNull(as_mask(ir_.CreateAnd(truth.value, group().value)));
  }

  void store_register(Value* place, Word value) override {
    const Word old = math_.wrap(load(word_type_, place));
    store(math_.select(group(), value, old), place);
  }

  // (caches, now, group, addresses, values, frame) -> {hit, values}. All the trace's accesses of
  // one kind share it, since it grows with the row's width and would dominate the time to
  // translate.
  llvm::Function* access_function(uint32_t bytes, bool is_store) {
    llvm::Function*& function = access_functions_[{bytes, is_store}];
    if (function != nullptr) return function;
    auto* result = llvm::StructType::get(ir_.getInt1Ty(), word_type_);
    auto* type = llvm::FunctionType::get(
        result,
        {ir_.getPtrTy(), ir_.getInt64Ty(), word_type_, word_type_, word_type_, ir_.getPtrTy()},
        false);
    function = llvm::Function::Create(type, llvm::Function::InternalLinkage, "access",
                                      function_->getParent());
    function->setCallingConv(llvm::CallingConv::Fast);
    function->setDoesNotThrow();

    const IrMath::Builder::InsertPointGuard guard(ir_);
    const auto add_block = [&] { return llvm::BasicBlock::Create(ir_.getContext(), "", function); };
    ir_.SetInsertPoint(add_block());
    llvm::BasicBlock* hit = add_block();
    llvm::BasicBlock* miss = add_block();
    Value* issuing = math_.less_signed(math_.wrap(function->getArg(2)), math_.word(0));
    CacheAccess access(ir_, dcache_layout_, function->getArg(0), settings_.simd_width(),
                       function->getArg(3), bytes, issuing);
    Value* missing = as_mask(ir_.CreateAnd(access.misses(is_store).value, issuing));
    ir_.CreateCondBr(ir_.CreateIsNull(missing), hit, miss);

    Value* nothing = llvm::UndefValue::get(word_type_);
    ir_.SetInsertPoint(hit);
    access.note_use(function->getArg(1));
    if (code_.reaches_other_scratchpads()) access.close_scratchpad();
    if (is_store) access.store(function->getArg(4));
    std::array<Value*, 2> answer{ir_.getTrue(), is_store ? nothing : access.load().value};
    ir_.CreateAggregateRet(answer.data(), answer.size());
    ir_.SetInsertPoint(miss);
    store(missing, at(function->getArg(5), offsetof(Frame, missing)));
    answer = {ir_.getFalse(), nothing};
    ir_.CreateAggregateRet(answer.data(), answer.size());
    return function;
  }

  CacheAccess look_up(Word address, const Instruction& inst) override {
    return {ir_,     dcache_layout_,    dcache_, settings_.simd_width(),
            address, inst.access_bytes, group()};
  }

  Value* emit_access(Word address, const Instruction& inst, Value* value, uint32_t pause) override {
    llvm::CallInst* answer =
        ir_.CreateCall(access_function(inst.access_bytes, value != nullptr),
                       {dcache_, issue_cycle(), get(group_), address,
                        value ? value : llvm::UndefValue::get(word_type_), frame_});
    answer->setCallingConv(llvm::CallingConv::Fast);
    leave_if_missed(ir_.CreateNot(ir_.CreateExtractValue(answer, 0)), address, pause);
    return ir_.CreateExtractValue(answer, 1);
  }

  Value* call_service(size_t offset) {
    auto* type = llvm::FunctionType::get(
        ir_.getInt8Ty(), {ir_.getPtrTy(), ir_.getInt64Ty(), ir_.getInt64Ty(), ir_.getInt32Ty()},
        false);
    return ir_.CreateCall(type, load(ir_.getPtrTy(), at(frame_, offset)),
                          {frame_, issue_cycle(), lanes(), ir_.getInt32(pc())});
  }

  void open_channels(const Instruction& inst, uint32_t exit) override {
    leave_if(ir_.CreateIsNull(call_service(offsetof(Frame, open_channels))), exit);
    for (const uint32_t from : Lanes{inst.receives}) assume(kFirstChannel + from, nullptr);
  }

  void close_channels(const Instruction& inst, Word result) override {
    if (inst.sends != kNoDirection) store_register(register_place(kNoRegister), result);
    flush_registers();
    call_service(offsetof(Frame, close_channels));
  }

  void count_lanes(Value* runs) override {
    Value* place = counts(Trace::kLaneRuns);
    const Word before = math_.wrap(load(word_type_, place));
    store(before - math_.wrap(get(group_)) * splat(runs), place);
  }

  // No other lane may wait inside the loop, and its turning point must leave all as they are.
  Value* streak_limit(uint32_t instructions) override {
    const Truth inside = positions() - splat(get(lead_)) < math_.word(instructions);
    Value* alone = ir_.CreateICmpEQ(as_mask(inside), lanes());
    Value* deadline = ir_.CreateSelect(is_whole(), ir_.getInt64(kNever), row_deadline());
    Value* allowed = ir_.CreateAnd(alone, ir_.CreateNot(turn_changes_lanes()));
    return ir_.CreateSelect(allowed,
                            ir_.CreateBinaryIntrinsic(llvm::Intrinsic::umin, limit(), deadline),
                            ir_.getInt64(0));
  }

  void move_group(uint32_t instructions) override {
    ir_.CreateStore(ir_.CreateAdd(get(lead_), ir_.getInt32(instructions)), lead_);
    const Word steps = math_.wrap(get(group_)) & math_.word(instructions);
    ir_.CreateStore(positions() + steps, positions_);
  }

  Value* position_after_block() {
    return ir_.CreateAdd(get(lead_), ir_.getInt32(block().issue_cycles.size()));
  }

  void go_straight_on() {
    account(false);
    go_to(block().following, block().end(), block().pending_after);
  }

  // No other lane can come before a group that goes straight on, though some may join it.
  void emit_straight_on() override {
    count_lanes(ir_.getInt32(1));
    Value* lead = position_after_block();
    const Word moved = splat(lead);
    const Truth issuing = group();
    set_group(math_.select(issuing, moved, positions()), lead);
    go_straight_on();
  }

  Value* row_deadline() { return row_mask(offsetof(RowState, deadline)); }
  Value* is_whole() {
    Value* issuing = lanes();
    return ir_.CreateICmpEQ(issuing, row_mask(offsetof(RowState, ready)));
  }

  // Whether a turning point may wake lanes, whatever the cycle.
  Value* turn_changes_lanes() {
    Value* whole = is_whole();
    Value* parked = ir_.CreateSelect(whole, row_mask(offsetof(RowState, parked)), ir_.getInt64(0));
    return ir_.CreateIsNotNull(ir_.CreateOr(parked, row_mask(offsetof(RowState, blocked))));
  }

  void renew_deadline(Value* whole) {
    Value* renewed = ir_.CreateAdd(issue_cycle(), ir_.getInt64(settings_.simd_slice));
    Value* next = ir_.CreateSelect(whole, renewed, row_deadline());
    store(next, row(offsetof(RowState, deadline)));
  }
  void pass_turning_point() override { renew_deadline(is_whole()); }

  // RowController::turn, as far as it leaves all lanes as they are.
  void emit_turn(uint32_t exit) {
    Value* now = issue_cycle();
    Value* whole = is_whole();
    Value* is_late = ir_.CreateICmpUGE(now, row_deadline());
    Value* any_parked = ir_.CreateIsNotNull(row_mask(offsetof(RowState, parked)));
    leave_if(ir_.CreateSelect(whole, any_parked, is_late), exit);
    leave_if(ir_.CreateIsNotNull(row_mask(offsetof(RowState, blocked))), exit);
    renew_deadline(whole);
  }

  // Lanes may wait only where a block can pick them up, so all must go to one known target.
  Value* known_target(const Instruction& inst, uint32_t exit) {
    const Word targets = operand_a(inst);
    Value* first_lane = ir_.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, lanes(), ir_.getTrue());
    Value* target = ir_.CreateExtractElement(targets, first_lane);
    leave_if(in_any_lane(!(targets == splat(target))), exit);
    llvm::BasicBlock* known = new_block();
    auto* cases = ir_.CreateSwitch(target, leaving_block(exit));
    for (const uint32_t number : block().targets) {
      cases->addCase(ir_.getInt32(trace_.blocks[number].pc), known);
    }
    ir_.SetInsertPoint(known);
    return target;
  }

  void emit_branch(const Instruction& inst) override {
    Value* target = ir_.getInt32(inst.target);
    if (inst.is_turning_point(pc())) {
      const uint32_t exit = add_exit(Exit::Interpret);
      if (inst.indirect) target = known_target(inst, exit);
      emit_turn(exit);
    }
    Value* depth = ir_.CreateAdd(get(lead_), ir_.getInt32(position::depth_change(inst.op)));
    depth = ir_.CreateAnd(depth, position::kDepthBits);
    Word moved = splat(ir_.CreateOr(depth, ir_.CreateLShr(target, std::countr_zero(kWordBytes))));
    if (inst.is_conditional()) {
      const Truth taken = condition(inst);
      moved = math_.select(taken, moved, splat(position_after_block()));
    }
    write_link(inst);
    count_lanes(ir_.getInt32(1));
    const Truth issuing = group();
    const Word next = math_.select(issuing, moved, positions());
    const Word parked = math_.wrap(load(word_type_, row(offsetof(RowState, parked_words))));
    set_group(next, ir_.CreateIntMinReduce(next | parked));
    go_to_lead();
  }

  Value* lead_word() { return ir_.CreateAnd(get(lead_), position::kPcBits); }
  Value* lead_is_at(Address pc) {
    return ir_.CreateICmpEQ(lead_word(), ir_.getInt32(pc / kWordBytes));
  }

  void go_to_lead() {
    llvm::BasicBlock* straight = new_block();
    llvm::BasicBlock* redirected = new_block();
    ir_.CreateCondBr(lead_is_at(block().end()), straight, redirected);
    ir_.SetInsertPoint(straight);
    go_straight_on();
    ir_.SetInsertPoint(redirected);
    account(true);
    if (block().targets.size() == 1) {
      const uint32_t target = block().targets.front();
      llvm::BasicBlock* elsewhere = new_block();
      ir_.CreateCondBr(lead_is_at(trace_.blocks[target].pc), heads_[target], elsewhere);
      ir_.SetInsertPoint(elsewhere);
    }
    ir_.CreateBr(any_head());
  }

  // Goes to whichever block starts at the lead with an empty scoreboard.
  llvm::BasicBlock* any_head() {
    if (any_head_ != nullptr) return any_head_;
    const IrMath::Builder::InsertPointGuard guard(ir_);
    ir_.SetInsertPoint(any_head_ = new_block());
    llvm::BasicBlock* outside = new_block();
    auto* heads = ir_.CreateSwitch(lead_word(), outside);
    for (size_t number = 0; number < trace_.blocks.size(); ++number) {
      const Block& head = trace_.blocks[number];
      if (head.pending.empty()) heads->addCase(ir_.getInt32(head.pc / kWordBytes), heads_[number]);
    }
    ir_.SetInsertPoint(outside);
    go_to(kNoBlock, 0, {});
    return any_head_;
  }

  // As in RowState; during a block they are those of its start.
  llvm::AllocaInst* positions_ = nullptr;
  llvm::AllocaInst* lead_ = nullptr;
  llvm::AllocaInst* group_ = nullptr;  // all ones in the lanes that issue
  llvm::BasicBlock* any_head_ = nullptr;
  std::map<std::pair<uint32_t, bool>, llvm::Function*> access_functions_;
};

}  // namespace

llvm::Function* emit_simd(llvm::Module& module, Trace& trace, const Code& code,
                          const Settings& settings) {
  return SimdEmitter(module, trace, code, settings).emit();
}

}  // namespace paag
