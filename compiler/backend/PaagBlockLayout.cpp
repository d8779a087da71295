// Orders a function's blocks so that SIMD lanes reconverge.
//
// The row controller runs the lanes at the lowest PC. Lanes that part meet again only if the block
// where their paths join lies after every block that leads to it. So the order is topological, but
// for back edges, and each loop is contiguous, which puts its exits after it. Where that leaves a
// choice, the likeliest successor comes next, since a taken branch costs cycles.

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/CodeGen/MachineBranchProbabilityInfo.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/MachineLoopInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>

#include "compiler/backend/PaagPasses.h"

namespace llvm {
namespace {

using Blocks = std::vector<MachineBasicBlock*>;

bool neverReturns(const MachineBasicBlock& block) {
  return block.succ_empty() && !block.isReturnBlock();
}

class TopologicalOrder {
 public:
  TopologicalOrder(MachineFunction& function, const MachineLoopInfo& loops,
                   const MachineBranchProbabilityInfo& probabilities)
      : loops(loops), probabilities(probabilities), ready{&function.front()} {
    for (MachineBasicBlock* block : ReversePostOrderTraversal(&function)) {
      rank.try_emplace(block, rank.size());
    }
    for (const auto& [block, unused] : rank) {
      for (const MachineBasicBlock* next : block->successors()) {
        if (isForward(block, next)) ++unplacedPredecessors[next];
      }
    }
    while (!ready.empty()) place(takeNext());
    for (MachineBasicBlock& block : function) {
      if (!rank.contains(&block)) order.push_back(&block);
    }
  }

  const Blocks& blocks() const { return order; }

 private:
  // Also in a cycle with several entries, where no edge is a back edge by dominance.
  bool isForward(const MachineBasicBlock* from, const MachineBasicBlock* to) const {
    return rank.lookup(from) < rank.lookup(to);
  }

  void place(MachineBasicBlock* block) {
    order.push_back(block);
    SmallVector<MachineBasicBlock*, 4> successors(block->successors());
    stable_sort(successors, [&](const MachineBasicBlock* one, const MachineBasicBlock* other) {
      const auto chance = probabilities.getEdgeProbability(block, one);
      const auto otherChance = probabilities.getEdgeProbability(block, other);
      return chance != otherChance ? chance < otherChance : one->getNumber() > other->getNumber();
    });
    for (MachineBasicBlock* next : successors) {
      if (!isForward(block, next) || --unplacedPredecessors[next] != 0) continue;
      ready.insert(neverReturns(*next) ? ready.begin() : ready.end(), next);
    }
  }

  // A loop that has unplaced blocks always has a ready one: that of the lowest rank.
  MachineBasicBlock* takeNext() {
    const MachineLoop* loop = order.empty() ? nullptr : loops.getLoopFor(order.back());
    auto next = ready.rbegin();
    for (; loop != nullptr; loop = loop->getParentLoop()) {
      const auto inside =
          find_if(reverse(ready), [&](MachineBasicBlock* block) { return loop->contains(block); });
      if (inside == ready.rend()) continue;
      next = inside;
      break;
    }
    MachineBasicBlock* block = *next;
    ready.erase(std::next(next).base());
    return block;
  }

  const MachineLoopInfo& loops;
  const MachineBranchProbabilityInfo& probabilities;
  DenseMap<const MachineBasicBlock*, unsigned> rank;  // in reverse post-order
  DenseMap<const MachineBasicBlock*, unsigned> unplacedPredecessors;
  Blocks ready;  // the preferred block is the last
  Blocks order;
};

class PaagBlockLayout final : public MachineFunctionPass {
 public:
  PaagBlockLayout() : MachineFunctionPass(id) {}

  StringRef getPassName() const override { return "Paag block layout"; }

  void getAnalysisUsage(AnalysisUsage& usage) const override {
    usage.addRequired<MachineLoopInfoWrapperPass>();
    usage.addRequired<MachineBranchProbabilityInfoWrapperPass>();
    MachineFunctionPass::getAnalysisUsage(usage);
  }

  bool runOnMachineFunction(MachineFunction& function) override {
    function.RenumberBlocks();
    const TopologicalOrder order(function, getAnalysis<MachineLoopInfoWrapperPass>().getLI(),
                                 getAnalysis<MachineBranchProbabilityInfoWrapperPass>().getMBPI());
    Blocks formerNext;
    for (MachineBasicBlock& block : function) formerNext.push_back(block.getNextNode());
    for (MachineBasicBlock* block : order.blocks()) function.splice(function.end(), block);

    for (MachineBasicBlock& block : function) {
      MachineBasicBlock* taken = nullptr;
      MachineBasicBlock* otherwise = nullptr;
      SmallVector<MachineOperand, 3> condition;
      if (!function.getSubtarget().getInstrInfo()->analyzeBranch(block, taken, otherwise,
                                                                 condition)) {
        block.updateTerminator(formerNext[block.getNumber()]);
      }
    }
    function.RenumberBlocks();
    return true;
  }

 private:
  static inline char id;
};

}  // namespace

FunctionPass* createPaagBlockLayoutPass() { return new PaagBlockLayout(); }

}  // namespace llvm
