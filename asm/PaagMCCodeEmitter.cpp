// Turns an instruction into its word, and a symbolic operand into a fixup.

#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/EndianStream.h>

#include "asm/PaagEnums.h"
#include "asm/PaagMCExpr.h"
#include "asm/PaagMCParts.h"
#include "support/error.h"

namespace llvm {
namespace {

using paag::Relocation;

Relocation relocationFor(PaagMCExpr::Part part) {
  if (part == PaagMCExpr::High) return Relocation::High20;
  return part == PaagMCExpr::Low ? Relocation::Low14 : Relocation::Offset14;
}

// Gives the field's bits until the fixup is applied.
unsigned defer(const MCInst& inst, const MCOperand& operand, Relocation relocation,
               SmallVectorImpl<MCFixup>& fixups) {
  fixups.push_back(
      MCFixup::create(0, operand.getExpr(), Paag::fixupFor(relocation), inst.getLoc()));
  return 0;
}

class PaagMCCodeEmitter final : public MCCodeEmitter {
 public:
  explicit PaagMCCodeEmitter(const MCRegisterInfo& registers) : registers(registers) {}

  void encodeInstruction(const MCInst& inst, SmallVectorImpl<char>& bytes,
                         SmallVectorImpl<MCFixup>& fixups,
                         const MCSubtargetInfo& subtarget) const override {
    support::endian::write<uint32_t>(bytes, getBinaryCodeForInstr(inst, fixups, subtarget),
                                     endianness::little);
  }

 private:
  // TableGen writes this, and calls the two below.
  uint64_t getBinaryCodeForInstr(const MCInst& inst, SmallVectorImpl<MCFixup>& fixups,
                                 const MCSubtargetInfo& subtarget) const;

  unsigned getMachineOpValue(const MCInst& inst, const MCOperand& operand,
                             SmallVectorImpl<MCFixup>& fixups,
                             const MCSubtargetInfo& /*subtarget*/) const {
    if (operand.isReg()) return registers.getEncodingValue(operand.getReg());
    if (operand.isImm()) return operand.getImm();
    const auto* part = dyn_cast<PaagMCExpr>(operand.getExpr());
    PAAG_CHECK(part != nullptr);
    return defer(inst, operand, relocationFor(part->getPart()), fixups);
  }

  template <unsigned Bits>
  static unsigned encodeTarget(const MCInst& inst, unsigned index, SmallVectorImpl<MCFixup>& fixups,
                               const MCSubtargetInfo& /*subtarget*/) {
    const MCOperand& operand = inst.getOperand(index);
    if (operand.isImm()) return operand.getImm() / 4;
    return defer(inst, operand, Bits == 14 ? Relocation::Branch14 : Relocation::Jump26, fixups);
  }

  const MCRegisterInfo& registers;
};

}  // namespace

#include "asm/PaagGenMCCodeEmitter.inc"

void registerPaagCodeEmitter(Target& target) {
  TargetRegistry::RegisterMCCodeEmitter(
      target, [](const MCInstrInfo&, MCContext& context) -> MCCodeEmitter* {
        return new PaagMCCodeEmitter(*context.getRegisterInfo());
      });
}

}  // namespace llvm
