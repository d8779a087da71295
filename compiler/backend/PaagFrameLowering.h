// Stack frames. From high addresses to low:
//
//   arguments that did not fit the registers
//   <- sp on entry; fp, if there is one
//   the argument registers that a variadic function did not name
//   saved registers
//   locals and spills
//   <- the base pointer, if there is one
//   variable-sized objects
//   arguments of calls
//   <- sp
#pragma once

#include <llvm/CodeGen/TargetFrameLowering.h>

namespace llvm {

class PaagFrameLowering final : public TargetFrameLowering {
 public:
  PaagFrameLowering() : TargetFrameLowering(StackGrowsDown, Align(8), 0, Align(8)) {}

  void emitPrologue(MachineFunction& function, MachineBasicBlock& block) const override;
  void emitEpilogue(MachineFunction& function, MachineBasicBlock& block) const override;
  void resetCFIToInitialState(MachineBasicBlock& block) const override;
  void determineCalleeSaves(MachineFunction& function, BitVector& saved,
                            RegScavenger* scavenger) const override;
  bool spillCalleeSavedRegisters(MachineBasicBlock& block, MachineBasicBlock::iterator before,
                                 ArrayRef<CalleeSavedInfo> saved,
                                 const TargetRegisterInfo* registers) const override;
  bool restoreCalleeSavedRegisters(MachineBasicBlock& block, MachineBasicBlock::iterator before,
                                   MutableArrayRef<CalleeSavedInfo> saved,
                                   const TargetRegisterInfo* registers) const override;
  MachineBasicBlock::iterator eliminateCallFramePseudoInstr(
      MachineFunction& function, MachineBasicBlock& block,
      MachineBasicBlock::iterator pseudo) const override;
  StackOffset getFrameIndexReference(const MachineFunction& function, int object,
                                     Register& base) const override;

  bool hasFP(const MachineFunction& function) const override;
  bool hasReservedCallFrame(const MachineFunction& function) const override;
  bool enableShrinkWrapping(const MachineFunction& function) const override;
};

}  // namespace llvm
