// Which registers the allocator may use, and how instructions reach stack objects.
#pragma once

#include <llvm/CodeGen/TargetRegisterInfo.h>

#include <array>

#include "asm/PaagEnums.h"

#define GET_REGINFO_HEADER
#include "asm/PaagGenRegisterInfo.inc"

namespace llvm {

namespace Paag {

inline constexpr std::array<MCPhysReg, 4> Channels{NORTH, EAST, SOUTH, WEST};

// Never allocated: it holds frame offsets that are too large for an immediate.
inline constexpr MCPhysReg FrameScratch = R31;

// Points at the locals of a frame that is both over-aligned and of variable size.
inline constexpr MCPhysReg BasePointer = R55;

}  // namespace Paag

class PaagRegisterInfo final : public PaagGenRegisterInfo {
 public:
  PaagRegisterInfo();

  const MCPhysReg* getCalleeSavedRegs(const MachineFunction* function) const override;
  const uint32_t* getCallPreservedMask(const MachineFunction& function,
                                       CallingConv::ID convention) const override;
  BitVector getReservedRegs(const MachineFunction& function) const override;
  Register getFrameRegister(const MachineFunction& function) const override;
  const TargetRegisterClass* getPointerRegClass(const MachineFunction& function,
                                                unsigned kind) const override;
  bool eliminateFrameIndex(MachineBasicBlock::iterator inst, int spAdjustment, unsigned operand,
                           RegScavenger* scavenger) const override;

  bool hasBasePointer(const MachineFunction& function) const;

 private:
  SmallVector<MCPhysReg, 32> calleeSaved;  // ends with 0
  std::array<uint32_t, (Paag::NUM_TARGET_REGS + 31) / 32> preservedMask{};
};

}  // namespace llvm
