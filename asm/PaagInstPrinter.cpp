#include "asm/PaagInstPrinter.h"

#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCExpr.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/Support/raw_ostream.h>

#include "asm/PaagEnums.h"
#include "asm/PaagMCParts.h"

namespace llvm {

#define PRINT_ALIAS_INSTR
#include "asm/PaagGenAsmWriter.inc"

void PaagInstPrinter::printInst(const MCInst* inst, uint64_t address, StringRef annotation,
                                const MCSubtargetInfo& /*subtarget*/, raw_ostream& out) {
  if (!printAliasInstr(inst, address, out)) printInstruction(inst, address, out);
  printAnnotation(out, annotation);
}

void PaagInstPrinter::printRegName(raw_ostream& out, MCRegister reg) const {
  out << getRegisterName(reg);
}

void PaagInstPrinter::printOperand(const MCInst* inst, unsigned index, raw_ostream& out) {
  const MCOperand& operand = inst->getOperand(index);
  if (operand.isReg()) {
    printRegName(out, operand.getReg());
  } else if (operand.isImm()) {
    out << operand.getImm();
  } else {
    operand.getExpr()->print(out, &MAI);
  }
}

void PaagInstPrinter::printTarget(const MCInst* inst, uint64_t /*address*/, unsigned index,
                                  raw_ostream& out) {
  const MCOperand& operand = inst->getOperand(index);
  if (operand.isImm()) out << (operand.getImm() < 0 ? "." : ".+");
  printOperand(inst, index, out);
}

void PaagInstPrinter::printSpecial(const MCInst* inst, unsigned index, raw_ostream& out) {
  out << Paag::SpecialNames.at(inst->getOperand(index).getImm());
}

}  // namespace llvm
