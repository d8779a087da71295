// Hands machine instructions to the MC layer, which prints or encodes them.

#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/MachineInstr.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/TargetRegistry.h>

#include "asm/PaagInstPrinter.h"
#include "asm/PaagMCExpr.h"
#include "compiler/backend/PaagInstrInfo.h"
#include "compiler/backend/PaagPasses.h"

namespace llvm {
namespace {

unsigned realOpcode(unsigned opcode) {
  switch (opcode) {
    case Paag::CALL_SYMBOL:
      return Paag::CALL;
    case Paag::TAIL_SYMBOL:
      return Paag::JUMP;
    case Paag::TAIL_REGISTER:
      return Paag::JUMPR;
    default:
      return opcode;
  }
}

class PaagAsmPrinter final : public AsmPrinter {
 public:
  PaagAsmPrinter(TargetMachine& machine, std::unique_ptr<MCStreamer> streamer)
      : AsmPrinter(machine, std::move(streamer)) {}

  StringRef getPassName() const override { return "Paag assembly printer"; }

  void emitInstruction(const MachineInstr* inst) override {
    MCInst lowered;
    lowered.setOpcode(realOpcode(inst->getOpcode()));
    for (const MachineOperand& operand : inst->explicit_operands()) {
      if (operand.isReg()) {
        lowered.addOperand(MCOperand::createReg(operand.getReg()));
      } else if (operand.isImm()) {
        lowered.addOperand(MCOperand::createImm(operand.getImm()));
      } else {
        lowered.addOperand(MCOperand::createExpr(lowerSymbolic(operand)));
      }
    }
    EmitToStreamer(*OutStreamer, lowered);
  }

  // This and the next give true if the operand of an inline assembly cannot be printed.
  bool PrintAsmOperand(const MachineInstr* inst, unsigned index, const char* modifier,
                       raw_ostream& out) override {
    if (!StringRef(modifier).empty())
      return AsmPrinter::PrintAsmOperand(inst, index, modifier, out);
    const MachineOperand& operand = inst->getOperand(index);
    if (operand.isReg()) {
      out << PaagInstPrinter::getRegisterName(operand.getReg());
    } else if (operand.isImm()) {
      out << operand.getImm();
    } else {
      lowerSymbolic(operand)->print(out, MAI);
    }
    return false;
  }

  bool PrintAsmMemoryOperand(const MachineInstr* inst, unsigned index, const char* modifier,
                             raw_ostream& out) override {
    if (!StringRef(modifier).empty() || !inst->getOperand(index).isReg()) return true;
    out << '[' << PaagInstPrinter::getRegisterName(inst->getOperand(index).getReg()) << ']';
    return false;
  }

 private:
  MCSymbol* symbolOf(const MachineOperand& operand) {
    if (operand.isMBB()) return operand.getMBB()->getSymbol();
    if (operand.isGlobal()) return getSymbol(operand.getGlobal());
    if (operand.isSymbol()) return GetExternalSymbolSymbol(operand.getSymbolName());
    if (operand.isBlockAddress()) return GetBlockAddressSymbol(operand.getBlockAddress());
    if (operand.isJTI()) return GetJTISymbol(operand.getIndex());
    if (operand.isCPI()) return GetCPISymbol(operand.getIndex());
    return operand.getMCSymbol();
  }

  const MCExpr* lowerSymbolic(const MachineOperand& operand) {
    const MCExpr* expr = MCSymbolRefExpr::create(symbolOf(operand), OutContext);
    if (!operand.isMBB() && !operand.isJTI() && operand.getOffset() != 0) {
      expr = MCBinaryExpr::createAdd(expr, MCConstantExpr::create(operand.getOffset(), OutContext),
                                     OutContext);
    }
    if (operand.getTargetFlags() == Paag::WholeAddress) return expr;
    const bool high = operand.getTargetFlags() == Paag::HighAddress;
    return PaagMCExpr::create(high ? PaagMCExpr::High : PaagMCExpr::Low, expr, OutContext);
  }
};

}  // namespace

void registerPaagAsmPrinter(Target& target) {
  const RegisterAsmPrinter<PaagAsmPrinter> registration(target);
}

}  // namespace llvm
