#include "compiler/backend/PaagFrameLowering.h"

#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/MC/MCDwarf.h>
#include <llvm/Target/TargetMachine.h>

#include "compiler/backend/PaagBackend.h"
#include "compiler/backend/PaagSubtarget.h"

namespace llvm {
namespace {

const PaagRegisterInfo& registersOf(const MachineFunction& function) {
  return *function.getSubtarget<PaagSubtarget>().getRegisterInfo();
}

// Writes a prologue or an epilogue, and the call-frame information that follows each step.
class FrameBuilder {
 public:
  FrameBuilder(MachineBasicBlock& block, MachineBasicBlock::iterator before,
               MachineInstr::MIFlag flag)
      : block(block),
        function(*block.getParent()),
        instructions(*function.getSubtarget<PaagSubtarget>().getInstrInfo()),
        before(before),
        flag(flag) {
    if (flag == MachineInstr::FrameDestroy) location = block.findDebugLoc(before);
  }

  void add(Register to, Register from, int32_t amount) {
    instructions.addConstant(block, before, location, to, from, amount, flag);
  }

  void alignStack(Align alignment) {
    add(Paag::FrameScratch, Paag::ZERO, -static_cast<int32_t>(alignment.value()));
    build(Paag::AND).addDef(Paag::SP).addReg(Paag::SP).addReg(Paag::FrameScratch);
  }

  void save(const CalleeSavedInfo& slot) {
    // The function may read the same register, as it does lr for its return address.
    const bool kill = !function.getRegInfo().isLiveIn(slot.getReg());
    instructions.storeRegToStackSlot(block, before, slot.getReg(), kill, slot.getFrameIdx(),
                                     nullptr, nullptr, Register());
    std::prev(before)->setFlag(flag);
  }

  void restore(const CalleeSavedInfo& slot) {
    instructions.loadRegFromStackSlot(block, before, slot.getReg(), slot.getFrameIdx(), nullptr,
                                      nullptr, Register());
    std::prev(before)->setFlag(flag);
    std::prev(before)->setDebugLoc(location);
  }

  void describeFrameAddress(Register base, int32_t offset) {
    describe(MCCFIInstruction::cfiDefCfa(nullptr, dwarfNumber(base), offset));
  }

  void describeSaved() {
    const MachineFrameInfo& frame = function.getFrameInfo();
    for (const CalleeSavedInfo& slot : frame.getCalleeSavedInfo()) {
      describe(MCCFIInstruction::createOffset(nullptr, dwarfNumber(slot.getReg()),
                                              frame.getObjectOffset(slot.getFrameIdx())));
    }
  }

  void describeNoFrame() {
    describeFrameAddress(Paag::SP, 0);
    for (const CalleeSavedInfo& slot : function.getFrameInfo().getCalleeSavedInfo()) {
      describe(MCCFIInstruction::createRestore(nullptr, dwarfNumber(slot.getReg())));
    }
  }

 private:
  MachineInstrBuilder build(unsigned opcode) {
    return BuildMI(block, before, location, instructions.get(opcode)).setMIFlag(flag);
  }

  void describe(const MCCFIInstruction& step) {
    build(TargetOpcode::CFI_INSTRUCTION).addCFIIndex(function.addFrameInst(step));
  }

  unsigned dwarfNumber(Register reg) const {
    return registersOf(function).getDwarfRegNum(reg, /*isEH=*/false);
  }

  MachineBasicBlock& block;
  MachineFunction& function;
  const PaagInstrInfo& instructions;
  MachineBasicBlock::iterator before;
  MachineInstr::MIFlag flag;
  DebugLoc location;
};

int32_t frameBytes(const MachineFunction& function) {
  return static_cast<int32_t>(function.getFrameInfo().getStackSize());
}

}  // namespace

void PaagFrameLowering::emitPrologue(MachineFunction& function, MachineBasicBlock& block) const {
  const MachineFrameInfo& frame = function.getFrameInfo();
  if (!isInt<32>(static_cast<int64_t>(frame.getStackSize()))) {
    const Function& source = function.getFunction();
    source.getContext().diagnose(DiagnosticInfoUnsupported(
        source, "the local variables take 2 GiB or more; make them smaller or use malloc"));
  }
  const int32_t bytes = frameBytes(function);
  if (bytes == 0) return;

  FrameBuilder builder(block, block.begin(), MachineInstr::FrameSetup);
  builder.add(Paag::SP, Paag::SP, -bytes);
  builder.describeFrameAddress(Paag::SP, bytes);
  for (const CalleeSavedInfo& slot : frame.getCalleeSavedInfo()) builder.save(slot);
  builder.describeSaved();
  if (!hasFP(function)) return;

  builder.add(Paag::FP, Paag::SP, bytes);
  builder.describeFrameAddress(Paag::FP, 0);
  if (registersOf(function).hasStackRealignment(function)) builder.alignStack(frame.getMaxAlign());
  if (registersOf(function).hasBasePointer(function)) builder.add(Paag::BasePointer, Paag::SP, 0);
}

void PaagFrameLowering::emitEpilogue(MachineFunction& function, MachineBasicBlock& block) const {
  const int32_t bytes = frameBytes(function);
  if (bytes == 0) return;

  FrameBuilder builder(block, block.getFirstTerminator(), MachineInstr::FrameDestroy);
  if (hasFP(function)) {
    builder.add(Paag::SP, Paag::FP, -bytes);
    builder.describeFrameAddress(Paag::SP, bytes);
  }
  for (const CalleeSavedInfo& slot : function.getFrameInfo().getCalleeSavedInfo()) {
    builder.restore(slot);
  }
  builder.add(Paag::SP, Paag::SP, bytes);
  builder.describeNoFrame();
}

void PaagFrameLowering::resetCFIToInitialState(MachineBasicBlock& block) const {
  FrameBuilder(block, block.begin(), MachineInstr::NoFlags).describeNoFrame();
}

// The prologue and the epilogue save and restore, since they know the order of the steps.
bool PaagFrameLowering::spillCalleeSavedRegisters(MachineBasicBlock& /*block*/,
                                                  MachineBasicBlock::iterator /*before*/,
                                                  ArrayRef<CalleeSavedInfo> /*saved*/,
                                                  const TargetRegisterInfo* /*registers*/) const {
  return true;
}

bool PaagFrameLowering::restoreCalleeSavedRegisters(MachineBasicBlock& /*block*/,
                                                    MachineBasicBlock::iterator /*before*/,
                                                    MutableArrayRef<CalleeSavedInfo> /*saved*/,
                                                    const TargetRegisterInfo* /*registers*/) const {
  return true;
}

void PaagFrameLowering::determineCalleeSaves(MachineFunction& function, BitVector& saved,
                                             RegScavenger* scavenger) const {
  TargetFrameLowering::determineCalleeSaves(function, saved, scavenger);
  if (function.getFunction().hasFnAttribute(PaagEndsWorkerAttribute)) saved.reset();
  // Even around a call that never returns: the report of an abort walks the stack.
  if (function.getFrameInfo().hasCalls()) saved.set(Paag::LR);
  if (hasFP(function)) saved.set(Paag::FP);
  if (registersOf(function).hasBasePointer(function)) saved.set(Paag::BasePointer);
}

MachineBasicBlock::iterator PaagFrameLowering::eliminateCallFramePseudoInstr(
    MachineFunction& function, MachineBasicBlock& block, MachineBasicBlock::iterator pseudo) const {
  if (!hasReservedCallFrame(function)) {
    const int32_t bytes = alignSPAdjust(static_cast<int32_t>(pseudo->getOperand(0).getImm()));
    function.getSubtarget<PaagSubtarget>().getInstrInfo()->addConstant(
        block, pseudo, pseudo->getDebugLoc(), Paag::SP, Paag::SP,
        pseudo->getOpcode() == Paag::ADJCALLSTACKDOWN ? -bytes : bytes);
  }
  return block.erase(pseudo);
}

StackOffset PaagFrameLowering::getFrameIndexReference(const MachineFunction& function, int object,
                                                      Register& base) const {
  const MachineFrameInfo& frame = function.getFrameInfo();
  const bool isSavedRegister = any_of(
      frame.getCalleeSavedInfo(), [&](const auto& slot) { return slot.getFrameIdx() == object; });

  if (isSavedRegister) {
    base = Paag::SP;  // only the prologue and the epilogue use these
  } else if (registersOf(function).hasStackRealignment(function) &&
             !frame.isFixedObjectIndex(object)) {
    base = frame.hasVarSizedObjects() ? Paag::BasePointer : MCPhysReg{Paag::SP};
  } else {
    base = registersOf(function).getFrameRegister(function);
  }
  return StackOffset::getFixed(frame.getObjectOffset(object) +
                               (base == Paag::FP ? 0 : frameBytes(function)));
}

bool PaagFrameLowering::hasFP(const MachineFunction& function) const {
  const MachineFrameInfo& frame = function.getFrameInfo();
  return frame.hasVarSizedObjects() || frame.isFrameAddressTaken() ||
         registersOf(function).hasStackRealignment(function) ||
         function.getTarget().Options.DisableFramePointerElim(function);
}

bool PaagFrameLowering::hasReservedCallFrame(const MachineFunction& function) const {
  return !function.getFrameInfo().hasVarSizedObjects();
}

bool PaagFrameLowering::enableShrinkWrapping(const MachineFunction& function) const {
  return !function.getFunction().hasOptNone() && !hasFP(function);
}

}  // namespace llvm
