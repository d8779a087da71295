// An operand as the parser read it. The matcher that TableGen writes asks what it can be.
#pragma once

#include <llvm/MC/MCExpr.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCParser/MCParsedAsmOperand.h>
#include <llvm/Support/raw_ostream.h>

#include "asm/PaagMCExpr.h"
#include "asm/PaagMCParts.h"

namespace llvm {

// A lone word keeps all its meanings until the instruction chooses one, so that a C function may
// be named `east` and a constant `count`.
class PaagOperand final : public MCParsedAsmOperand {
 public:
  // A mnemonic or a bracket.
  PaagOperand(StringRef token, SMLoc start)
      : text(token), range(start, SMLoc::getFromPointer(start.getPointer() + token.size())) {}
  PaagOperand(StringRef text, SMRange range, const MCExpr* value, MCRegister reg)
      : text(text), range(range), value(value), reg(reg) {}

  SMLoc getStartLoc() const override { return range.Start; }
  SMLoc getEndLoc() const override { return range.End; }
  void print(raw_ostream& out) const override { out << text; }

  bool isToken() const override { return value == nullptr; }
  bool isImm() const override { return value != nullptr; }
  bool isReg() const override { return reg.isValid(); }
  bool isMem() const override { return false; }
  bool isSpecial() const { return isImm() && is_contained(Paag::SpecialNames, text); }
  bool isAddress() const { return isLabel() || isNumber<INT32_MIN, UINT32_MAX>(); }
  bool isLabel() const { return isImm() && !isa<MCConstantExpr, PaagMCExpr>(value); }

  template <int64_t Low, int64_t High>
  bool isNumber() const {
    const auto* number = dyn_cast_if_present<MCConstantExpr>(value);
    return number != nullptr && number->getValue() >= Low && number->getValue() <= High;
  }

  template <int64_t Low, int64_t High>
  bool isNumberOrHighPart() const {
    return isNumber<Low, High>() || isPart(PaagMCExpr::High);
  }

  template <int64_t Low, int64_t High>
  bool isNumberOrLowPart() const {
    return isNumber<Low, High>() || isPart(PaagMCExpr::Low) || isPart(PaagMCExpr::ThreadOffset);
  }

  StringRef getToken() const { return text; }
  MCRegister getReg() const override { return reg; }

  void addRegOperands(MCInst& inst, unsigned /*count*/) const {
    inst.addOperand(MCOperand::createReg(reg));
  }

  void addImmOperands(MCInst& inst, unsigned /*count*/) const {
    const auto* number = dyn_cast<MCConstantExpr>(value);
    inst.addOperand(number != nullptr ? MCOperand::createImm(number->getValue())
                                      : MCOperand::createExpr(value));
  }

  void addSpecialOperands(MCInst& inst, unsigned /*count*/) const {
    inst.addOperand(
        MCOperand::createImm(find(Paag::SpecialNames, text) - Paag::SpecialNames.begin()));
  }

 private:
  bool isPart(PaagMCExpr::Part wanted) const {
    const auto* part = dyn_cast_if_present<PaagMCExpr>(value);
    return part != nullptr && part->getPart() == wanted;
  }

  StringRef text;
  SMRange range;
  const MCExpr* value = nullptr;
  MCRegister reg;
};

}  // namespace llvm
