#include "compiler/backend/PaagSubtarget.h"

#include <llvm/CodeGen/MachineScheduler.h>
#include <llvm/CodeGen/TargetSchedule.h>
#include <llvm/Target/TargetMachine.h>

#include "compiler/backend/PaagBackend.h"

#define GET_SUBTARGETINFO_MC_DESC
#define GET_SUBTARGETINFO_CTOR
#include "compiler/backend/PaagGenSubtargetInfo.inc"

namespace llvm {

PaagSubtarget::PaagSubtarget(const TargetMachine& machine)
    : PaagGenSubtargetInfo(machine.getTargetTriple(), "paag", "paag", ""),
      lowering(machine, registers) {}

// In the order of issue, the scheduler knows which operands are ready, and so what would stall.
void PaagSubtarget::overrideSchedPolicy(MachineSchedPolicy& policy, unsigned /*regionSize*/) const {
  policy.OnlyTopDown = true;
  policy.OnlyBottomUp = false;
}

void PaagSubtarget::adjustSchedDependency(SUnit* def, int /*defOperand*/, SUnit* /*use*/,
                                          int /*useOperand*/, SDep& dependency,
                                          const TargetSchedModel* model) const {
  if (model == nullptr || dependency.getKind() != SDep::Data || !def->isInstr()) return;
  const MachineInstr& inst = *def->getInstr();
  const MCSchedClassDesc* schedClass = model->resolveSchedClass(&inst);
  if (!schedClass->isValid() || schedClass->NumWriteProcResEntries == 0) return;

  const unsigned pipe = getWriteProcResBegin(schedClass)->ProcResourceIdx;
  const std::string attribute =
      std::string(PaagLatencyAttribute) + model->getProcResource(pipe)->Name;
  dependency.setLatency(inst.getMF()->getFunction().getFnAttributeAsParsedInteger(
      attribute, dependency.getLatency()));
}

}  // namespace llvm
