#include "compiler/backend/PaagInstrInfo.h"

#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/Target/TargetMachine.h>

#include "compiler/backend/PaagRegisterInfo.h"

#define GET_INSTRINFO_CTOR_DTOR
#include "asm/PaagGenInstrInfo.inc"

namespace llvm {
namespace {

constexpr int InstructionBytes = 4;

constexpr std::array<std::pair<unsigned, unsigned>, 6> OppositeBranches{{
    {Paag::BEQ, Paag::BNE},
    {Paag::BLT, Paag::BGE},
    {Paag::BLTU, Paag::BGEU},
    {Paag::BEQI, Paag::BNEI},
    {Paag::BLTI, Paag::BGEI},
    {Paag::BLTUI, Paag::BGEUI},
}};

bool isDirectBranch(const MachineInstr& inst) {
  return inst.isConditionalBranch() || inst.isUnconditionalBranch();
}

void addSlot(const MachineInstrBuilder& access, int slot, MachineMemOperand::Flags direction) {
  MachineFunction& function = *access->getMF();
  access.addFrameIndex(slot).addImm(0).addMemOperand(
      function.getMachineMemOperand(MachinePointerInfo::getFixedStack(function, slot), direction, 4,
                                    function.getFrameInfo().getObjectAlign(slot)));
}

Register wholeSlotAccess(const MachineInstr& inst, unsigned opcode, int& slot) {
  if (inst.getOpcode() != opcode || !inst.getOperand(1).isFI()) return {};
  if (inst.getOperand(2).getImm() != 0) return {};
  slot = inst.getOperand(1).getIndex();
  return inst.getOperand(0).getReg();
}

}  // namespace

void PaagInstrInfo::addConstant(MachineBasicBlock& block, MachineBasicBlock::iterator before,
                                const DebugLoc& location, Register to, Register from,
                                int32_t amount, MachineInstr::MIFlag flag) const {
  const auto build = [&](unsigned opcode, Register result) {
    return BuildMI(block, before, location, get(opcode), result).setMIFlag(flag);
  };
  if (isInt<14>(amount)) {
    if (amount != 0 || to != from) build(Paag::ADDI, to).addReg(from).addImm(amount);
    return;
  }
  const Register scratch = Paag::FrameScratch;
  if (isInt<20>(amount)) {
    build(Paag::MOVI, scratch).addImm(amount);
  } else {
    build(Paag::MOVHI, scratch).addImm(Paag::highPart(amount));
    if (const int32_t low = Paag::lowPart(amount)) {
      build(Paag::ADDI, scratch).addReg(scratch).addImm(low);
    }
  }
  build(Paag::ADD, to).addReg(from).addReg(scratch);
}

void PaagInstrInfo::copyPhysReg(MachineBasicBlock& block, MachineBasicBlock::iterator before,
                                const DebugLoc& location, MCRegister to, MCRegister from,
                                bool kill) const {
  BuildMI(block, before, location, get(Paag::ADD), to)
      .addReg(from, getKillRegState(kill))
      .addReg(Paag::ZERO);
}

bool PaagInstrInfo::expandPostRAPseudo(MachineInstr& inst) const {
  if (inst.getOpcode() != Paag::MOVE_WORD) return false;
  const Register word = inst.getOperand(0).getReg();
  BuildMI(*inst.getParent(), inst, inst.getDebugLoc(), get(Paag::MOVHI), word)
      .add(inst.getOperand(1));
  inst.setDesc(get(Paag::ADDI));
  inst.getOperand(1).ChangeToRegister(word, /*isDef=*/false);
  return true;
}

std::optional<DestSourcePair> PaagInstrInfo::isCopyInstrImpl(const MachineInstr& inst) const {
  if (inst.getOpcode() != Paag::ADD || inst.getOperand(2).getReg() != Paag::ZERO) return {};
  if (is_contained(Paag::Channels, inst.getOperand(0).getReg()) ||
      is_contained(Paag::Channels, inst.getOperand(1).getReg())) {
    return {};
  }
  return DestSourcePair(inst.getOperand(0), inst.getOperand(1));
}

bool PaagInstrInfo::isAsCheapAsAMove(const MachineInstr& inst) const {
  return inst.getOpcode() == Paag::MOVI || inst.isAsCheapAsAMove();
}

// A move that only feeds a join would get a block of its own, and the other path a jump over it.
bool PaagInstrInfo::shouldSink(const MachineInstr& inst) const {
  if (!inst.isCopy() && !isAsCheapAsAMove(inst)) return true;
  const Register result = inst.getOperand(0).getReg();
  return !result.isVirtual() || none_of(inst.getMF()->getRegInfo().use_nodbg_instructions(result),
                                        [](const MachineInstr& user) { return user.isPHI(); });
}

void PaagInstrInfo::storeRegToStackSlot(MachineBasicBlock& block,
                                        MachineBasicBlock::iterator before, Register reg, bool kill,
                                        int slot, const TargetRegisterClass* /*regClass*/,
                                        const TargetRegisterInfo* /*registers*/,
                                        Register /*virtualReg*/) const {
  addSlot(BuildMI(block, before, DebugLoc(), get(Paag::STW)).addReg(reg, getKillRegState(kill)),
          slot, MachineMemOperand::MOStore);
}

void PaagInstrInfo::loadRegFromStackSlot(MachineBasicBlock& block,
                                         MachineBasicBlock::iterator before, Register reg, int slot,
                                         const TargetRegisterClass* /*regClass*/,
                                         const TargetRegisterInfo* /*registers*/,
                                         Register /*virtualReg*/) const {
  addSlot(BuildMI(block, before, DebugLoc(), get(Paag::LDW), reg), slot, MachineMemOperand::MOLoad);
}

Register PaagInstrInfo::isLoadFromStackSlot(const MachineInstr& inst, int& slot) const {
  return wholeSlotAccess(inst, Paag::LDW, slot);
}

Register PaagInstrInfo::isStoreToStackSlot(const MachineInstr& inst, int& slot) const {
  return wholeSlotAccess(inst, Paag::STW, slot);
}

// Gives false if it understands how the block ends.
bool PaagInstrInfo::analyzeBranch(MachineBasicBlock& block, MachineBasicBlock*& taken,
                                  MachineBasicBlock*& otherwise,
                                  SmallVectorImpl<MachineOperand>& condition,
                                  bool /*mayModify*/) const {
  taken = otherwise = nullptr;
  condition.clear();
  for (const MachineInstr& inst : block.terminators()) {
    if (inst.isDebugInstr()) continue;
    const bool afterJump = condition.empty() ? taken != nullptr : otherwise != nullptr;
    if (afterJump || !isDirectBranch(inst)) return true;
    if (inst.isUnconditionalBranch()) {
      (taken == nullptr ? taken : otherwise) = getBranchDestBlock(inst);
      continue;
    }
    if (taken != nullptr) return true;
    taken = getBranchDestBlock(inst);
    condition.append(
        {MachineOperand::CreateImm(inst.getOpcode()), inst.getOperand(0), inst.getOperand(1)});
  }
  return false;
}

unsigned PaagInstrInfo::insertBranch(MachineBasicBlock& block, MachineBasicBlock* taken,
                                     MachineBasicBlock* otherwise,
                                     ArrayRef<MachineOperand> condition, const DebugLoc& location,
                                     int* bytesAdded) const {
  int count = 0;
  if (!condition.empty()) {
    BuildMI(&block, location, get(condition[0].getImm())).add(condition.drop_front()).addMBB(taken);
    ++count;
  }
  if (MachineBasicBlock* target = condition.empty() ? taken : otherwise) {
    BuildMI(&block, location, get(Paag::JUMP)).addMBB(target);
    ++count;
  }
  if (bytesAdded != nullptr) *bytesAdded = count * InstructionBytes;
  return count;
}

unsigned PaagInstrInfo::removeBranch(MachineBasicBlock& block, int* bytesRemoved) const {
  int count = 0;
  for (MachineInstr& inst : make_early_inc_range(block.terminators())) {
    if (!isDirectBranch(inst)) continue;
    inst.eraseFromParent();
    ++count;
  }
  if (bytesRemoved != nullptr) *bytesRemoved = count * InstructionBytes;
  return count;
}

bool PaagInstrInfo::reverseBranchCondition(SmallVectorImpl<MachineOperand>& condition) const {
  const int64_t opcode = condition[0].getImm();
  for (const auto& [one, other] : OppositeBranches) {
    if (opcode == one || opcode == other) condition[0].setImm(opcode == one ? other : one);
  }
  return false;
}

MachineBasicBlock* PaagInstrInfo::getBranchDestBlock(const MachineInstr& branch) const {
  return branch.getOperand(branch.getNumExplicitOperands() - 1).getMBB();
}

// A jump reaches further than code can extend.
bool PaagInstrInfo::isBranchOffsetInRange(unsigned opcode, int64_t offset) const {
  return opcode == Paag::JUMP || isInt<14>(offset / InstructionBytes);
}

unsigned PaagInstrInfo::getInstSizeInBytes(const MachineInstr& inst) const {
  if (inst.isInlineAsm()) {
    return getInlineAsmLength(inst.getOperand(0).getSymbolName(),
                              *inst.getMF()->getTarget().getMCAsmInfo());
  }
  return inst.isMetaInstruction() ? 0 : InstructionBytes;
}

}  // namespace llvm
