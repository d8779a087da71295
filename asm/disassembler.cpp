#include "asm/disassembler.h"

#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInst.h>
#include <llvm/Support/Endian.h>

#include <array>

#include "asm/PaagInstPrinter.h"
#include "asm/machine_code_context.h"

namespace paag {

struct Disassembler::Parts {
  MachineCodeContext mc;
  std::unique_ptr<llvm::MCDisassembler> decoder{
      mc.target.createMCDisassembler(*mc.subtarget, mc.context)};
  llvm::PaagInstPrinter printer{*mc.syntax, *mc.instructions, *mc.registers};
};

Disassembler::Disassembler() : parts_(std::make_unique<Parts>()) {}
Disassembler::~Disassembler() = default;

std::optional<Disassembler::Instruction> Disassembler::disassemble(uint32_t word) const {
  std::array<uint8_t, 4> bytes{};
  llvm::support::endian::write32le(bytes.data(), word);
  llvm::MCInst inst;
  uint64_t size = 0;
  if (parts_->decoder->getInstruction(inst, size, bytes, 0, llvm::nulls()) !=
      llvm::MCDisassembler::Success) {
    return std::nullopt;
  }

  std::string printed;
  llvm::raw_string_ostream out(printed);
  parts_->printer.printInst(&inst, 0, "", *parts_->mc.subtarget, out);
  Instruction instruction{llvm::StringRef(printed).trim().str(), std::nullopt};
  std::ranges::replace(instruction.text, '\t', ' ');

  const auto operands = parts_->mc.instructions->get(inst.getOpcode()).operands();
  if (!operands.empty() && operands.back().OperandType == llvm::MCOI::OPERAND_PCREL) {
    instruction.target_offset = inst.getOperand(operands.size() - 1).getImm();
  }
  return instruction;
}

}  // namespace paag
