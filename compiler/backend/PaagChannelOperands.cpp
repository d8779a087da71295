// Turns RECEIVE and SEND into channel operands: of the instruction that uses or computes the word
// where possible, else of a move. No pass that moves or deletes instructions may follow.
//
// An instruction with two channel accesses makes neither until both can happen. That takes a word
// of buffering from the program, which could deadlock a ring of full channels, so it is the user's
// choice, unless the launch can be seen to be a plain chain.

#include <llvm/CodeGen/LiveRegUnits.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Target/TargetMachine.h>

#include "compiler/backend/PaagBackend.h"
#include "compiler/backend/PaagBuiltins.h"
#include "compiler/backend/PaagPasses.h"
#include "compiler/backend/PaagSubtarget.h"

namespace llvm {
namespace {

bool namesChannel(const MachineInstr& inst) {
  return any_of(inst.operands(), [](const MachineOperand& operand) {
    return operand.isReg() && is_contained(Paag::Channels, operand.getReg());
  });
}

// Whether an instruction only computes, loads or stores, so that no other PE can tell if a channel
// access came before or after it.
bool isPlain(const MachineInstr& inst) {
  const bool isAccess = inst.mayLoadOrStore();
  return !inst.isPseudo() && !inst.isInlineAsm() && !inst.isCall() && !inst.isTerminator() &&
         !inst.hasUnmodeledSideEffects() && !(isAccess && inst.hasOrderedMemoryRef());
}

// Whether the function runs only as the body of a launch on every PE, so no other code runs then.
bool isWholeLaunch(const Function& function) {
  return function.hasLocalLinkage() && all_of(function.uses(), [](const Use& use) {
           const auto* call = dyn_cast<CallInst>(use.getUser());
           return call != nullptr && use.getOperandNo() == 0 &&
                  call->getCalledOperand()->getName() == "paag_parallel";
         });
}

bool mayWaitForOthers(const Instruction& inst) {
  if (inst.isAtomic() || inst.isVolatile()) return true;
  const auto* call = dyn_cast<CallBase>(&inst);
  if (call == nullptr || isa<IntrinsicInst>(call)) return false;
  return call->isConvergent() ||
         !(call->hasFnAttr(Attribute::NoSync) || call->doesNotAccessMemory());
}

// In such a launch all words go one way, and workers wait for nothing else but the barrier of all.
// A sender then waits only for workers downstream, and they never for a slot that it would free.
bool isPlainChain(const Function& function) {
  if (!isWholeLaunch(function)) return false;
  std::optional<size_t> flow;
  for (const Instruction& inst : instructions(function)) {
    const auto* call = dyn_cast<CallBase>(&inst);
    const PaagBuiltin* builtin =
        call != nullptr ? findPaagBuiltin(call->getCalledOperand()->getName()) : nullptr;
    if (builtin == nullptr && mayWaitForOthers(inst)) return false;
    if (builtin == nullptr || builtin->kind == PaagBuiltin::Barrier) continue;
    const size_t side = find(Paag::Channels, builtin->channel) - Paag::Channels.begin();
    const size_t way = builtin->kind == PaagBuiltin::Send ? side : side ^ 2;
    if (std::exchange(flow, way).value_or(way) != way) return false;
  }
  return true;
}

Register channelOf(const MachineInstr& access) { return access.getOperand(1).getImm(); }

// A deadlock is reported at the channel access, unless a bad address could stop the instruction
// too.
void takeLine(MachineInstr& partner, const MachineInstr& access) {
  if (!partner.mayLoadOrStore()) partner.setDebugLoc(access.getDebugLoc());
}

class PaagChannelOperands final : public MachineFunctionPass {
 public:
  PaagChannelOperands() : MachineFunctionPass(id) {}

  StringRef getPassName() const override { return "Paag channel operands"; }

  bool runOnMachineFunction(MachineFunction& function) override {
    registers = function.getSubtarget().getRegisterInfo();
    mayFuse = function.getFunction().hasFnAttribute(PaagFuseChannelsAttribute) ||
              isPlainChain(function.getFunction());
    const bool mayFold = function.getTarget().getOptLevel() != CodeGenOptLevel::None;

    SmallVector<MachineInstr*> receives;
    SmallVector<MachineInstr*> sends;
    for (MachineBasicBlock& block : function) {
      for (MachineInstr& inst : block) {
        if (inst.getOpcode() == Paag::RECEIVE) receives.push_back(&inst);
        if (inst.getOpcode() == Paag::SEND) sends.push_back(&inst);
      }
    }
    // The last first, so that an earlier receive can join the instruction that took a later one.
    for (MachineInstr* receive : reverse(receives)) {
      if (!mayFold || !foldReceive(*receive)) {
        insertMove(*receive, receive->getOperand(0).getReg(), channelOf(*receive));
      }
      receive->eraseFromParent();
    }
    for (MachineInstr* send : sends) {
      if (!mayFold || !foldSend(*send)) {
        insertMove(*send, channelOf(*send), send->getOperand(0).getReg());
      }
      send->eraseFromParent();
    }
    return !receives.empty() || !sends.empty();
  }

 private:
  static void insertMove(MachineInstr& access, Register to, Register from) {
    const TargetInstrInfo& instructions = *access.getMF()->getSubtarget().getInstrInfo();
    instructions.copyPhysReg(*access.getParent(), access, access.getDebugLoc(), to, from, false);
    if (access.getOperand(0).isUndef()) access.getPrevNode()->getOperand(1).setIsUndef();
  }

  bool isLiveAfter(const MachineInstr& inst, Register reg) const {
    const MachineBasicBlock& block = *inst.getParent();
    if (block.getParent()->getRegInfo().isReserved(reg)) return true;
    LiveRegUnits live(*registers);
    live.addLiveOuts(block);
    for (const MachineInstr* later = &block.back(); later != &inst; later = later->getPrevNode()) {
      if (!later->isDebugInstr()) live.stepBackward(*later);
    }
    return !live.available(reg);
  }

  // The nearest instruction in the direction of `step` that touches the word's register, if the
  // access may move there and join it.
  template <class Step>
  MachineInstr* findPartner(MachineInstr& access, Step step) const {
    const Register word = access.getOperand(0).getReg();
    for (MachineInstr* inst = step(&access); inst != nullptr; inst = step(inst)) {
      if (inst->isMetaInstruction()) continue;
      if (!isPlain(*inst)) return nullptr;
      if (inst->readsRegister(word, registers) || inst->modifiesRegister(word, registers)) {
        return mayFuse || !namesChannel(*inst) ? inst : nullptr;
      }
      if (namesChannel(*inst)) return nullptr;
    }
    return nullptr;
  }

  bool foldReceive(MachineInstr& receive) const {
    const Register word = receive.getOperand(0).getReg();
    MachineInstr* user = findPartner(receive, [](auto* inst) { return inst->getNextNode(); });
    // An instruction takes one word from a channel, however often it names it.
    if (user == nullptr || !user->readsRegister(word, registers) ||
        user->readsRegister(channelOf(receive), registers)) {
      return false;
    }
    if (!user->definesRegister(word, registers) && isLiveAfter(*user, word)) return false;
    for (MachineOperand& operand : user->all_uses()) {
      if (operand.getReg() == word) operand.setReg(channelOf(receive));
    }
    takeLine(*user, receive);
    return true;
  }

  bool foldSend(MachineInstr& send) const {
    const Register word = send.getOperand(0).getReg();
    MachineInstr* source = findPartner(send, [](auto* inst) { return inst->getPrevNode(); });
    if (source == nullptr || source->getNumExplicitDefs() != 1 ||
        source->getOperand(0).getReg() != word || isLiveAfter(send, word)) {
      return false;
    }
    source->getOperand(0).setReg(channelOf(send));
    takeLine(*source, send);
    return true;
  }

  static inline char id;
  const TargetRegisterInfo* registers = nullptr;
  bool mayFuse = false;
};

}  // namespace

FunctionPass* createPaagChannelOperandsPass() { return new PaagChannelOperands(); }

}  // namespace llvm
