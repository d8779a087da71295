#include "compiler/backend/PaagSubtarget.h"

#include <llvm/CodeGen/ScheduleDAG.h>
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
