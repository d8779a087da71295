// Turns a word back into an instruction.

#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDecoderOps.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/Endian.h>

#include "asm/PaagEnums.h"
#include "asm/PaagMCParts.h"

#define DEBUG_TYPE "paag-disassembler"

namespace llvm {

using DecodeStatus = MCDisassembler::DecodeStatus;

static DecodeStatus add(MCInst& inst, MCOperand operand) {
  inst.addOperand(operand);
  return MCDisassembler::Success;
}

// Every operand number names a register, and is its DWARF number too.
static DecodeStatus DecodeGPRRegisterClass(MCInst& inst, unsigned field, uint64_t /*address*/,
                                           const MCDisassembler* decoder) {
  const auto reg = decoder->getContext().getRegisterInfo()->getLLVMRegNum(field, false);
  return reg ? add(inst, MCOperand::createReg(*reg)) : MCDisassembler::Fail;
}

template <unsigned Bits>
static DecodeStatus decodeSigned(MCInst& inst, unsigned field, uint64_t /*address*/,
                                 const MCDisassembler* /*decoder*/) {
  return add(inst, MCOperand::createImm(SignExtend64<Bits>(field)));
}

template <unsigned Bits>
static DecodeStatus decodeTarget(MCInst& inst, unsigned field, uint64_t /*address*/,
                                 const MCDisassembler* /*decoder*/) {
  return add(inst, MCOperand::createImm(SignExtend64<Bits>(field) * 4));
}

static DecodeStatus decodeSpecial(MCInst& inst, unsigned field, uint64_t /*address*/,
                                  const MCDisassembler* /*decoder*/) {
  return field < PAAG_SPECIAL_END ? add(inst, MCOperand::createImm(field)) : MCDisassembler::Fail;
}

}  // namespace llvm

#include "asm/PaagGenDisassemblerTables.inc"

namespace llvm {
namespace {

class PaagDisassembler final : public MCDisassembler {
 public:
  using MCDisassembler::MCDisassembler;

  DecodeStatus getInstruction(MCInst& inst, uint64_t& size, ArrayRef<uint8_t> bytes,
                              uint64_t address, raw_ostream& /*comments*/) const override {
    size = std::min<size_t>(bytes.size(), 4);
    if (size < 4) return Fail;
    return decodeInstruction(DecoderTable32, inst, support::endian::read32le(bytes.data()), address,
                             this, STI);
  }
};

}  // namespace

void registerPaagDisassembler(Target& target) {
  TargetRegistry::RegisterMCDisassembler(
      target,
      [](const Target&, const MCSubtargetInfo& subtarget, MCContext& context) -> MCDisassembler* {
        return new PaagDisassembler(subtarget, context);
      });
}

}  // namespace llvm
