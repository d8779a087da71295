// The costs by which LLVM's optimiser decides.
#pragma once

#include <llvm/CodeGen/BasicTTIImpl.h>

#include "compiler/backend/PaagBuiltins.h"
#include "compiler/backend/PaagSubtarget.h"

namespace llvm {

class PaagTTIImpl final : public BasicTTIImplBase<PaagTTIImpl> {
  using TTI = TargetTransformInfo;

 public:
  PaagTTIImpl(const TargetMachine& machine, const Function& function)
      : BasicTTIImplBase(&machine, function.getDataLayout()),
        subtarget(&machine.getSubtarget<PaagSubtarget>(function)),
        level(machine.getOptLevel()) {}

  const PaagSubtarget* getST() const { return subtarget; }
  const PaagTargetLowering* getTLI() const { return subtarget->getTargetLowering(); }

  // Class 1 is LLVM's class of vector registers.
  static unsigned getNumberOfRegisters(unsigned regClass) { return regClass == 1 ? 0 : 55; }

  static TTI::PopcntSupportKind getPopcntSupport(unsigned /*bits*/) {
    return TTI::PSK_FastHardware;
  }

  bool isLoweredToCall(const Function* callee) const {
    return findPaagBuiltin(callee->getName()) == nullptr &&
           !findPaagPackedOpcode(callee->getName()) && BasicTTIImplBase::isLoweredToCall(callee);
  }

  // Registers are plentiful and every instruction costs a cycle, so a loop's length counts first.
  static bool isNumRegsMajorCostOfLSR() { return false; }
  static bool isLSRCostLess(const TTI::LSRCost& one, const TTI::LSRCost& other) {
    const auto rank = [](const TTI::LSRCost& cost) {
      return std::tie(cost.Insns, cost.AddRecCost, cost.NumRegs, cost.NumIVMuls, cost.NumBaseAdds,
                      cost.ScaleCost, cost.ImmCost, cost.SetupCost);
    };
    return rank(one) < rank(other);
  }

  // A short loop spends much of its time on the taken branch. The instruction cache is small, so
  // only -O3 trades code for that.
  void getUnrollingPreferences(Loop* loop, ScalarEvolution& /*evolution*/,
                               TTI::UnrollingPreferences& unrolling,
                               OptimizationRemarkEmitter* /*remarks*/) const {
    if (level != CodeGenOptLevel::Aggressive || loop->getNumBlocks() != 1) return;
    unrolling.Partial = unrolling.Runtime = true;
    unrolling.PartialThreshold = 64;
    unrolling.MaxCount = unrolling.DefaultUnrollRuntimeCount = 4;
  }

 private:
  const PaagSubtarget* subtarget;
  CodeGenOptLevel level;
};

}  // namespace llvm
