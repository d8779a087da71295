// What LLVM's machine passes ask about instructions: copies, spills and branches.
#pragma once

#include <llvm/CodeGen/TargetInstrInfo.h>

#include "asm/PaagEnums.h"

#define GET_INSTRINFO_HEADER
#include "asm/PaagGenInstrInfo.inc"

namespace llvm {

namespace Paag {

// The target flags of a symbolic operand.
enum AddressPart : uint8_t { WholeAddress, HighAddress, LowAddress };

// A word is movhi's operand, shifted, plus the low part.
constexpr int32_t highPart(int32_t word) {
  return static_cast<int32_t>(static_cast<uint32_t>(word) >> 12);
}
constexpr int32_t lowPart(int32_t word) { return word & 0xfff; }

}  // namespace Paag

// A branch condition is three operands: the opcode, as a number, and the two values compared.
class PaagInstrInfo final : public PaagGenInstrInfo {
 public:
  PaagInstrInfo() : PaagGenInstrInfo(Paag::ADJCALLSTACKDOWN, Paag::ADJCALLSTACKUP) {}

  // Writes `to` once, so that it may be sp. A large amount passes through Paag::FrameScratch.
  void addConstant(MachineBasicBlock& block, MachineBasicBlock::iterator before,
                   const DebugLoc& location, Register to, Register from, int32_t amount,
                   MachineInstr::MIFlag flag = MachineInstr::NoFlags) const;

  void copyPhysReg(MachineBasicBlock& block, MachineBasicBlock::iterator before,
                   const DebugLoc& location, MCRegister to, MCRegister from,
                   bool kill) const override;
  void storeRegToStackSlot(MachineBasicBlock& block, MachineBasicBlock::iterator before,
                           Register reg, bool kill, int slot, const TargetRegisterClass* regClass,
                           const TargetRegisterInfo* registers, Register virtualReg) const override;
  void loadRegFromStackSlot(MachineBasicBlock& block, MachineBasicBlock::iterator before,
                            Register reg, int slot, const TargetRegisterClass* regClass,
                            const TargetRegisterInfo* registers,
                            Register virtualReg) const override;
  Register isLoadFromStackSlot(const MachineInstr& inst, int& slot) const override;
  Register isStoreToStackSlot(const MachineInstr& inst, int& slot) const override;
  bool isAsCheapAsAMove(const MachineInstr& inst) const override;
  bool shouldSink(const MachineInstr& inst) const override;

  bool analyzeBranch(MachineBasicBlock& block, MachineBasicBlock*& taken,
                     MachineBasicBlock*& otherwise, SmallVectorImpl<MachineOperand>& condition,
                     bool mayModify) const override;
  unsigned insertBranch(MachineBasicBlock& block, MachineBasicBlock* taken,
                        MachineBasicBlock* otherwise, ArrayRef<MachineOperand> condition,
                        const DebugLoc& location, int* bytesAdded) const override;
  unsigned removeBranch(MachineBasicBlock& block, int* bytesRemoved) const override;
  bool reverseBranchCondition(SmallVectorImpl<MachineOperand>& condition) const override;
  MachineBasicBlock* getBranchDestBlock(const MachineInstr& branch) const override;
  bool isBranchOffsetInRange(unsigned opcode, int64_t offset) const override;
  unsigned getInstSizeInBytes(const MachineInstr& inst) const override;

 protected:
  bool expandPostRAPseudo(MachineInstr& inst) const override;
  std::optional<DestSourcePair> isCopyInstrImpl(const MachineInstr& inst) const override;
};

}  // namespace llvm
