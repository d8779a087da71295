#include "compiler/backend/PaagRegisterInfo.h"

#include <llvm/CodeGen/MachineFrameInfo.h>

#include "compiler/backend/PaagSubtarget.h"

#define GET_REGINFO_TARGET_DESC
#include "asm/PaagGenRegisterInfo.inc"

namespace llvm {

PaagRegisterInfo::PaagRegisterInfo() : PaagGenRegisterInfo(Paag::LR), calleeSaved{Paag::LR} {
  for (const MCPhysReg reg : Paag::GPRRegClass) {
    const unsigned number = getEncodingValue(reg);
    if (number < getEncodingValue(Paag::R32) || number > getEncodingValue(Paag::FP)) continue;
    calleeSaved.push_back(reg);
  }
  for (const MCPhysReg reg : calleeSaved) preservedMask[reg / 32] |= 1U << (reg % 32);
  calleeSaved.push_back(0);
}

const MCPhysReg* PaagRegisterInfo::getCalleeSavedRegs(const MachineFunction* /*function*/) const {
  return calleeSaved.data();
}

const uint32_t* PaagRegisterInfo::getCallPreservedMask(const MachineFunction& /*function*/,
                                                       CallingConv::ID /*convention*/) const {
  return preservedMask.data();
}

BitVector PaagRegisterInfo::getReservedRegs(const MachineFunction& function) const {
  BitVector reserved(getNumRegs());
  for (const MCPhysReg reg : {Paag::ZERO, Paag::TP, Paag::SP, Paag::LR}) reserved.set(reg);
  for (const MCPhysReg channel : Paag::Channels) reserved.set(channel);
  reserved.set(Paag::FrameScratch);
  if (getFrameLowering(function)->hasFP(function)) reserved.set(Paag::FP);
  if (hasBasePointer(function)) reserved.set(Paag::BasePointer);
  return reserved;
}

Register PaagRegisterInfo::getFrameRegister(const MachineFunction& function) const {
  return getFrameLowering(function)->hasFP(function) ? Paag::FP : Paag::SP;
}

const TargetRegisterClass* PaagRegisterInfo::getPointerRegClass(const MachineFunction& /*function*/,
                                                                unsigned /*kind*/) const {
  return &Paag::GPRRegClass;
}

bool PaagRegisterInfo::hasBasePointer(const MachineFunction& function) const {
  return function.getFrameInfo().hasVarSizedObjects() && hasStackRealignment(function);
}

// A frame index only ever stands as the `a` of an instruction whose next operand is its offset.
bool PaagRegisterInfo::eliminateFrameIndex(MachineBasicBlock::iterator inst, int /*spAdjustment*/,
                                           unsigned operand, RegScavenger* /*scavenger*/) const {
  const MachineFunction& function = *inst->getMF();
  MachineOperand& object = inst->getOperand(operand);
  MachineOperand& displacement = inst->getOperand(operand + 1);

  Register base;
  const StackOffset place =
      getFrameLowering(function)->getFrameIndexReference(function, object.getIndex(), base);
  auto offset = static_cast<int32_t>(place.getFixed() + displacement.getImm());
  if (!isInt<14>(offset)) {
    const int32_t low = Paag::lowPart(offset);
    function.getSubtarget<PaagSubtarget>().getInstrInfo()->addConstant(
        *inst->getParent(), inst, inst->getDebugLoc(), Paag::FrameScratch, base, offset - low);
    base = Paag::FrameScratch;
    offset = low;
  }
  object.ChangeToRegister(base, /*isDef=*/false);
  displacement.setImm(offset);
  return false;
}

}  // namespace llvm
