// Prints instructions in the syntax that the parser reads.
#pragma once

#include <llvm/MC/MCInstPrinter.h>

namespace llvm {

class PaagInstPrinter final : public MCInstPrinter {
 public:
  using MCInstPrinter::MCInstPrinter;

  void printInst(const MCInst* inst, uint64_t address, StringRef annotation,
                 const MCSubtargetInfo& subtarget, raw_ostream& out) override;
  void printRegName(raw_ostream& out, MCRegister reg) const override;

  // TableGen writes these.
  static const char* getRegisterName(MCRegister reg);
  std::pair<const char*, uint64_t> getMnemonic(const MCInst* inst) override;

 private:
  void printInstruction(const MCInst* inst, uint64_t address, raw_ostream& out);
  bool printAliasInstr(const MCInst* inst, uint64_t address, raw_ostream& out);
  void printCustomAliasOperand(const MCInst* inst, uint64_t address, unsigned index,
                               unsigned method, raw_ostream& out);

  void printOperand(const MCInst* inst, unsigned index, raw_ostream& out);
  void printTarget(const MCInst* inst, uint64_t address, unsigned index, raw_ostream& out);
  static void printSpecial(const MCInst* inst, unsigned index, raw_ostream& out);
};

}  // namespace llvm
