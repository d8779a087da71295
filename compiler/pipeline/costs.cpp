#include "compiler/pipeline/costs.h"

#include <llvm/Analysis/BlockFrequencyInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include <cmath>

#include "compiler/backend/PaagBuiltins.h"
#include "compiler/pipeline/refusals.h"

namespace paag::pipeline {

using namespace llvm;

namespace {

constexpr double kUnknownTrips = 8;
constexpr double kLastingRegisters = 50;  // the rest hold values on their way
constexpr double kLibraryCall = 70;       // such as sinf, or a sum of doubles

// Cycles in which the PE does nothing else, and after them until the result can be used.
struct Cost {
  double busy = 1;
  double wait = 0;
};

double words_in(Type* type, const DataLayout& layout) {
  return type->isSized() ? std::ceil(layout.getTypeStoreSize(type) / 4.0) : 1;
}

// Whether the code generator makes it part of the instructions that use it, or of the one before.
bool is_folded(const Instruction& inst) {
  using namespace PatternMatch;
  if (isa<PHINode, FreezeInst, TruncInst, PtrToIntInst, IntToPtrInst, BitCastInst, ExtractValueInst,
          InsertValueInst>(inst)) {
    return true;
  }
  if (isa<ZExtInst, SExtInst>(inst)) return isa<LoadInst, CmpInst>(inst.getOperand(0));
  if (isa<GetElementPtrInst>(inst)) return all_of(inst.users(), IsaPred<LoadInst, StoreInst>);
  if (isa<ICmpInst>(inst)) return all_of(inst.users(), IsaPred<BranchInst>);
  if (inst.getOpcode() == Instruction::FNeg) return all_of(inst.users(), IsaPred<IntrinsicInst>);
  const auto scaled =
      m_CombineOr(m_Mul(m_Value(), m_Value()),
                  m_Shl(m_Value(), m_SpecificInt_ICMP(CmpInst::ICMP_ULE, APInt(32, 3))));
  return inst.getType()->isIntegerTy(32) && match(&inst, m_c_Add(m_OneUse(scaled), m_Value()));
}

class Estimator {
 public:
  Estimator(const Outline& outline, const MemoryUse& memory, const Dependences& dependences,
            const Settings& machine, FunctionAnalysisManager& analyses)
      : dependences_(dependences), machine_(machine), layout_(outline.function().getDataLayout()) {
    weigh_blocks(outline.function(), analyses);
    for (const BasicBlock& block : outline.function()) {
      for (const Instruction& inst : block) costs_[&inst] = cost_of(inst);
    }
    add_misses(outline, memory);
  }

  double cycles(const Instruction& inst) const { return runs(inst) * costs_.at(&inst).busy; }

  // A word that is passed on takes an instruction; the first and the last are often operands.
  double cycles_to_pass(const Instruction& value) const {
    return runs(value) * words_in(value.getType(), layout_);
  }

  // A count and a taken branch, about every other iteration since short stages are unrolled.
  double loop_cycles() const { return (2 + machine_.pe_branch_penalty) / 2.0; }

  // A block takes at least as long as its longest chain of operations, and its branches take time.
  double stalls(std::span<const int> tasks) const {
    MapVector<const BasicBlock*, Cost> blocks;
    DenseMap<const Value*, double> ready;
    for (const int task : tasks) {
      for (const Instruction* inst : dependences_.tasks()[task].instructions) {
        double start = 0;
        for (const Value* operand : inst->operands()) {
          const auto* source = dyn_cast<Instruction>(operand);
          if (source != nullptr && source->getParent() == inst->getParent() &&
              !isa<PHINode>(inst)) {
            start = std::max(start, ready.lookup(source));
          }
        }
        const Cost cost = costs_.at(inst);
        ready[inst] = start + cost.busy + cost.wait;
        Cost& block = blocks.insert({inst->getParent(), {0, 0}}).first->second;
        block.busy += cost.busy;
        block.wait = std::max(block.wait, ready[inst]);
      }
    }
    double total = spills(tasks);
    Instructions branches;
    for (const auto& [block, cost] : blocks) {
      total += runs_.at(block) * std::max(0.0, cost.wait - cost.busy - machine_.pe_branch_penalty);
      for (Instruction* branch : dependences_.deciders(block)) branches.insert(branch);
    }
    for (const Instruction* branch : branches) {
      if (branch->getParent() == dependences_.loop().getLoopLatch()) continue;
      total += runs(*branch) * (1 + machine_.pe_branch_penalty);
    }
    return total;
  }

 private:
  double runs(const Instruction& inst) const { return runs_.at(inst.getParent()); }

  // Inputs and carried values for which there is no register are loaded, and the latter stored.
  double spills(std::span<const int> tasks) const {
    const Loop& loop = dependences_.loop();
    SmallPtrSet<const Value*, 32> lasting;
    double carried = 0;
    for (const int task : tasks) {
      for (const Instruction* inst : dependences_.tasks()[task].instructions) {
        if (isa<PHINode>(inst)) {
          carried += inst->getParent() == loop.getHeader() ? 1 : 0;
          continue;
        }
        for (const Value* operand : inst->operands()) {
          if (isa<Instruction, ConstantFP>(operand) && loop.isLoopInvariant(operand))
            lasting.insert(operand);
        }
      }
    }
    return std::max(0.0, lasting.size() + carried - kLastingRegisters) +
           std::max(0.0, carried - kLastingRegisters);
  }

  // How often each block runs in an iteration.
  void weigh_blocks(Function& function, FunctionAnalysisManager& analyses) {
    const BlockFrequencyInfo& frequencies = analyses.getResult<BlockFrequencyAnalysis>(function);
    ScalarEvolution& evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
    const auto frequency = [&](const BasicBlock* block) {
      return std::max<double>(1, frequencies.getBlockFreq(block).getFrequency());
    };
    for (const BasicBlock& block : function) {
      const Loop* loop = analyses.getResult<LoopAnalysis>(function).getLoopFor(&block);
      double runs = loop == nullptr ? 0 : frequency(&block) / frequency(loop->getHeader());
      for (; loop != nullptr && !loop->isOutermost(); loop = loop->getParentLoop()) {
        const unsigned trips = evolution.getSmallConstantTripCount(loop);
        runs *= trips != 0 ? trips : kUnknownTrips;
        if (const BasicBlock* before = loop->getLoopPredecessor()) {
          runs *= frequency(before) / frequency(loop->getParentLoop()->getHeader());
        }
      }
      runs_[&block] = runs;
    }
  }

  Cost cost_of(const Instruction& inst) const {
    if (is_folded(inst)) return {0, 0};
    Type* type = isa<StoreInst, CmpInst>(inst) ? inst.getOperand(0)->getType() : inst.getType();
    const auto* vector = dyn_cast<FixedVectorType>(type);
    Cost cost = scalar_cost(inst, type->getScalarType());
    if (vector != nullptr) cost.busy *= vector->getNumElements();
    return cost;
  }

  Cost scalar_cost(const Instruction& inst, Type* type) const {
    const double words = words_in(type, layout_);
    const Cost floating{1, machine_.pe_float_latency - 1.0};
    const Cost multiply{words * words, machine_.pe_multiply_latency - 1.0};
    if (isa<LoadInst>(inst)) return {words, machine_.pe_load_latency - 1.0};
    if (isa<StoreInst, SelectInst>(inst)) return {words};
    if (type->isDoubleTy() ||
        (isa<CastInst>(inst) && inst.getOperand(0)->getType()->isDoubleTy())) {
      return {isa<CallInst>(inst) ? 2 * kLibraryCall : kLibraryCall};
    }
    switch (inst.getOpcode()) {
      case Instruction::Mul:
        return multiply;
      case Instruction::SDiv:
      case Instruction::UDiv:
      case Instruction::SRem:
      case Instruction::URem:
        if (words > 1) return {kLibraryCall};
        if (isa<Constant>(inst.getOperand(1))) return {4, multiply.wait};
        return {1.0 * machine_.pe_divide_latency};
      case Instruction::FDiv:
        return {1.0 * machine_.pe_float_divide_latency};
      case Instruction::FRem:
        return {kLibraryCall};
      case Instruction::FAdd:
      case Instruction::FSub:
      case Instruction::FMul:
      case Instruction::FPToSI:
      case Instruction::FPToUI:
      case Instruction::SIToFP:
      case Instruction::UIToFP:
        return floating;
      case Instruction::Call:
        return call_cost(cast<CallInst>(inst), floating);
      default:
        return {words * words};
    }
  }

  Cost call_cost(const CallInst& call, Cost floating) const {
    const Function* callee = call.getCalledFunction();
    if (callee == nullptr || findPaagPackedOpcode(callee->getName())) return {};
    if (!callee->isDeclaration())
      return {2.0 * callee->getInstructionCount() + 2.0 * (1 + machine_.pe_branch_penalty)};
    switch (callee->getIntrinsicID()) {
      case Intrinsic::sqrt:
        return {1.0 * machine_.pe_float_divide_latency};
      case Intrinsic::fma:
      case Intrinsic::fmuladd:
      case Intrinsic::floor:
      case Intrinsic::ceil:
      case Intrinsic::trunc:
      case Intrinsic::rint:
        return floating;
      case Intrinsic::fabs:
      case Intrinsic::copysign:
      case Intrinsic::minnum:
      case Intrinsic::maxnum:
        return {};
      default:
        return {callee->isIntrinsic() && call.getType()->isIntOrIntVectorTy() ? 1 : kLibraryCall};
    }
  }

  // An array that the loop walks through comes from DRAM, line by line. All else is taken to hit.
  void add_misses(const Outline& outline, const MemoryUse& memory) {
    const double write_back = 2.0 * machine_.column_latency;
    const double read = write_back + machine_.bank_latency + machine_.dram_latency;
    std::vector<const Access*> streams;
    for (const Access& access : memory.accesses) {
      const Instruction* inst = outline.copy_of(access.inst);
      const auto is_same_stream = [&](const Access* known) {
        return known->roots == access.roots && known->stride == access.stride &&
               known->writes == access.writes;
      };
      if (inst == nullptr || !access.stride || any_of(streams, is_same_stream)) continue;
      streams.push_back(&access);
      const double lines = std::abs(*access.stride) / double(machine_.memory_line_bytes);
      costs_[inst].busy += std::min(1.0, lines) * (access.writes ? write_back : read);
    }
  }

  const Dependences& dependences_;
  const Settings& machine_;
  const DataLayout& layout_;
  DenseMap<const BasicBlock*, double> runs_;
  DenseMap<const Instruction*, Cost> costs_;
};

}  // namespace

mapping::Graph cost_graph(const Outline& outline, const MemoryUse& memory,
                          const Dependences& dependences, const Settings& machine,
                          FunctionAnalysisManager& analyses) {
  const auto estimator =
      std::make_shared<Estimator>(outline, memory, dependences, machine, analyses);
  mapping::Graph graph;
  graph.stage_cycles = estimator->loop_cycles();
  graph.relayed = true;
  graph.stalls = [estimator](std::span<const int> tasks) { return estimator->stalls(tasks); };

  MapVector<const Instruction*, std::vector<int>> users;
  std::vector<int> sources;
  for (int number = 0; number < std::ssize(dependences.tasks()); ++number) {
    const Task& task = dependences.tasks()[number];
    double cycles = 0;
    for (const Instruction* inst : task.instructions) cycles += estimator->cycles(*inst);
    graph.tasks.push_back({name_of_lines(task.lines), cycles});
    const Slice slice = dependences.slice({task.instructions.begin(), task.instructions.end()},
                                          [&](int other) { return other == number; });
    for (const Instruction* value : slice.received) users[value].push_back(number);
    if (number > 0 && slice.received.empty()) sources.push_back(number);
  }
  for (const auto& [value, tasks] : users) {
    graph.flows.push_back({dependences.task_of(value), tasks, estimator->cycles_to_pass(*value)});
  }
  if (dependences.is_anchored()) graph.flows.push_back({0, sources});
  return graph;
}

}  // namespace paag::pipeline
