// The one kind of PE, as the owner of the code generator's parts.
#pragma once

#include <llvm/CodeGen/SelectionDAGTargetInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>

#include "compiler/backend/PaagFrameLowering.h"
#include "compiler/backend/PaagISelLowering.h"
#include "compiler/backend/PaagInstrInfo.h"
#include "compiler/backend/PaagRegisterInfo.h"

#define GET_SUBTARGETINFO_HEADER
#include "compiler/backend/PaagGenSubtargetInfo.inc"

namespace llvm {

class PaagSubtarget final : public PaagGenSubtargetInfo {
 public:
  explicit PaagSubtarget(const TargetMachine& machine);

  const PaagInstrInfo* getInstrInfo() const override { return &instructions; }
  const PaagRegisterInfo* getRegisterInfo() const override { return &registers; }
  const PaagFrameLowering* getFrameLowering() const override { return &frames; }
  const PaagTargetLowering* getTargetLowering() const override { return &lowering; }
  const SelectionDAGTargetInfo* getSelectionDAGInfo() const override { return &dagInfo; }

  bool enableMachineScheduler() const override { return true; }
  bool useAA() const override { return true; }
  void overrideSchedPolicy(MachineSchedPolicy& policy, unsigned regionSize) const override;
  void adjustSchedDependency(SUnit* def, int defOperand, SUnit* use, int useOperand,
                             SDep& dependency, const TargetSchedModel* model) const override;

 private:
  PaagInstrInfo instructions;
  PaagRegisterInfo registers;
  PaagFrameLowering frames;
  PaagTargetLowering lowering;
  SelectionDAGTargetInfo dagInfo;
};

}  // namespace llvm
