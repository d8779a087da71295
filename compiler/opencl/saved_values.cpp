#include "compiler/opencl/saved_values.h"

#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/StackLifetime.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

#include "compiler/opencl/primitives.h"

namespace paag::opencl {
namespace {

using namespace llvm;

// A value that takes more instructions than this from the ids is cheaper to save and load.
constexpr int kMostRecomputed = 6;

class Saver {
 public:
  explicit Saver(Function& kernel) : kernel_(kernel) {}

  SavedValues run() {
    saved_.meetings = calls_in(kernel_, kMeetingPrefix);
    if (saved_.meetings.empty()) return saved_;
    for (CallInst* meeting : saved_.meetings) {
      BasicBlock* own = meeting->getParent()->splitBasicBlock(meeting);
      own->splitBasicBlock(meeting->getNextNode());
    }
    for (const auto& [number, meeting] : enumerate(saved_.meetings)) {
      numbers_[meeting->getParent()] = number;
      saved_.arrivals.push_back(meeting->getParent()->getSinglePredecessor());
    }
    find_what_varies();
    place_arrays();
    for (CallInst* meeting : saved_.meetings) pass_through_variables(*meeting);
    for (Instruction* inst : crossing_values()) recompute_at_uses(*inst);
    find_families();
    for (Instruction* inst : crossing_values()) make_cell(*inst);
    saved_.bytes = alignTo(saved_.bytes, alignment_);
    return std::move(saved_);
  }

 private:
  void find_what_varies() {
    Divergence divergence(kernel_);
    BlockSet meetings;
    for (const CallInst* meeting : saved_.meetings) meetings.insert(meeting->getParent());
    saved_.flow = divergence.flow_between(meetings);
    if (saved_.flow != Flow::Together) saved_.ended_offset = reserve(1, Align(1));
    for (Instruction& inst : instructions(kernel_)) {
      if (divergence.varies(inst)) varying_.insert(&inst);
    }
  }

  bool varies(const Instruction& inst) const {
    return saved_.flow == Flow::Unknown || varying_.contains(&inst);
  }

  uint32_t reserve(uint64_t bytes, Align alignment) {
    const uint32_t offset = alignTo(saved_.bytes, alignment);
    saved_.bytes = offset + bytes;
    alignment_ = std::max(alignment_, alignment);
    return offset;
  }

  void place_arrays() {
    SmallVector<const AllocaInst*> variables;
    for (Instruction& inst : kernel_.getEntryBlock()) {
      if (auto* variable = dyn_cast<AllocaInst>(&inst)) variables.push_back(variable);
    }
    StackLifetime lifetimes(kernel_, variables, StackLifetime::LivenessType::May);
    lifetimes.run();
    for (const AllocaInst* variable : variables) {
      const auto is_alive = [&](CallInst* at) { return lifetimes.isAliveAfter(variable, at); };
      if (none_of(saved_.meetings, is_alive)) continue;
      saved_.arrays.emplace_back(
          const_cast<AllocaInst*>(variable),
          reserve(*variable->getAllocationSize(kernel_.getDataLayout()), variable->getAlign()));
    }
    for (const auto& [array, offset] : saved_.arrays) {
      for (User* user : make_early_inc_range(array->users())) {
        if (auto* mark = cast<Instruction>(user); mark->isLifetimeStartOrEnd()) {
          mark->eraseFromParent();
        }
      }
    }
  }

  // All items give a meeting the same arguments, whether or not that can be proved.
  void pass_through_variables(CallInst& meeting) {
    BasicBlock* before = meeting.getParent()->getSinglePredecessor();
    for (Use& argument : meeting.args()) {
      if (isa<Constant>(argument)) continue;
      AllocaInst* variable = new_variable(kernel_, argument->getType());
      IRBuilder<>(before->getTerminator()).CreateStore(argument, variable);
      argument.set(IRBuilder<>(&meeting).CreateLoad(argument->getType(), variable));
      saved_.cells.push_back({variable, before, BitVector(saved_.meetings.size()), std::nullopt});
    }
    if (meeting.use_empty()) return;
    AllocaInst* result = new_variable(kernel_, meeting.getType());
    BasicBlock* after = meeting.getParent()->getSingleSuccessor();
    meeting.replaceAllUsesWith(
        IRBuilder<>(after, after->getFirstInsertionPt()).CreateLoad(meeting.getType(), result));
    IRBuilder<>(meeting.getNextNode()).CreateStore(&meeting, result);
  }

  static Instruction* place_of(const Use& use) {
    auto* join = dyn_cast<PHINode>(use.getUser());
    return join != nullptr ? join->getIncomingBlock(use)->getTerminator()
                           : cast<Instruction>(use.getUser());
  }

  BitVector meetings_crossed_by(const Instruction& inst) const {
    BitVector crossed(saved_.meetings.size());
    df_iterator_default_set<BasicBlock*> seen;
    seen.insert(const_cast<BasicBlock*>(inst.getParent()));
    for (const Use& use : inst.uses()) {
      for (const BasicBlock* block : inverse_depth_first_ext(place_of(use)->getParent(), seen)) {
        if (const auto found = numbers_.find(block); found != numbers_.end()) {
          crossed.set(found->second);
        }
      }
    }
    return crossed;
  }

  // Users come before what they use.
  std::vector<Instruction*> crossing_values() const {
    std::vector<Instruction*> values;
    for (BasicBlock* block : post_order(&kernel_)) {
      for (Instruction& inst : reverse(*block)) {
        if (!isa<AllocaInst>(inst) && meetings_crossed_by(inst).any()) values.push_back(&inst);
      }
    }
    return values;
  }

  Instruction* as_varying_result(Value* value) const {
    auto* inst = dyn_cast<Instruction>(value);
    return inst != nullptr && !isa<AllocaInst>(inst) && varies(*inst) ? inst : nullptr;
  }

  bool can_recompute(Value* value, int& budget) const {
    Instruction* inst = as_varying_result(value);
    if (inst == nullptr || is_contained({kItemFunction, kValueFunction}, callee_of(*inst))) {
      return true;
    }
    const bool is_cheap =
        isa<BinaryOperator, CastInst, GetElementPtrInst, CmpInst, SelectInst, MinMaxIntrinsic>(
            inst) &&
        !inst->isIntDivRem() && inst->getOpcode() != Instruction::FDiv;
    --budget;
    return is_cheap && budget >= 0 &&
           all_of(inst->operands(), [&](Value* operand) { return can_recompute(operand, budget); });
  }

  Value* recompute(Value* value, Instruction* before) {
    Instruction* inst = as_varying_result(value);
    if (inst == nullptr) return value;
    Instruction* copy = inst->clone();
    copy->insertBefore(before);
    for (Use& operand : copy->operands()) operand.set(recompute(operand, copy));
    varying_.insert(copy);
    return copy;
  }

  void recompute_at_uses(Instruction& inst) {
    int budget = kMostRecomputed;
    if (!varies(inst) || !can_recompute(&inst, budget)) return;
    DenseMap<Instruction*, Value*> copies;  // a phi needs one value for each predecessor
    for (Use& use : make_early_inc_range(inst.uses())) {
      Instruction* place = place_of(use);
      if (place->getParent() == inst.getParent()) continue;
      Value*& copy = copies[place];
      if (copy == nullptr) copy = recompute(&inst, place);
      use.set(copy);
    }
  }

  // The values that a variable of the source takes are joined by phis.
  void find_families() {
    for (Instruction& inst : instructions(kernel_)) {
      if (!isa<PHINode>(inst)) continue;
      for (Value* incoming : inst.operands()) {
        if (isa<Instruction>(incoming)) families_.unionSets(&inst, incoming);
      }
    }
  }

  // Those of a family that cross different meetings share a place, and so need no copying.
  uint32_t offset_for(const Instruction& inst, const BitVector& crossed) {
    auto& places = places_[families_.getOrInsertLeaderValue(&inst)];
    for (auto& [offset, taken] : places) {
      if (taken.anyCommon(crossed)) continue;
      taken |= crossed;
      return offset;
    }
    const uint64_t bytes = kernel_.getDataLayout().getTypeStoreSize(inst.getType());
    return places.emplace_back(reserve(bytes, Align(4)), crossed).first;
  }

  void make_cell(Instruction& inst) {
    Cell cell{nullptr, inst.getParent(), meetings_crossed_by(inst), std::nullopt};
    if (varies(inst)) cell.offset = offset_for(inst, cell.live_after);
    cell.variable = DemoteRegToStack(inst);
    saved_.cells.push_back(std::move(cell));
  }

  Function& kernel_;
  SavedValues saved_;
  DenseMap<const BasicBlock*, unsigned> numbers_;  // of the meetings
  DenseSet<const Instruction*> varying_;
  EquivalenceClasses<const Value*> families_;
  DenseMap<const Value*, std::vector<std::pair<uint32_t, BitVector>>> places_;  // by family
  Align alignment_{4};
};

}  // namespace

SavedValues save_values_across_meetings(Function& kernel) { return Saver(kernel).run(); }

}  // namespace paag::opencl
