#include "compiler/backend/PaagBuiltins.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Function.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/TargetRegistry.h>

#include "asm/PaagTarget.h"

namespace llvm {

std::optional<unsigned> findPaagPackedOpcode(StringRef name) {
  if (!name.consume_front("__paag_")) return std::nullopt;
  static const StringMap<unsigned> opcodes = [] {
    const std::unique_ptr<MCInstrInfo> instructions(getThePaagTarget().createMCInstrInfo());
    StringMap<unsigned> found;
    for (unsigned opcode = 0; opcode < instructions->getNumOpcodes(); ++opcode) {
      if (instructions->get(opcode).TSFlags == 0) continue;
      found[instructions->getName(opcode).lower()] = opcode;
    }
    return found;
  }();
  const auto entry = opcodes.find(name);
  return entry == opcodes.end() ? std::nullopt : std::optional(entry->second);
}

void describePaagPackedBuiltin(Function& function) {
  function.setDoesNotAccessMemory();
  function.setDoesNotThrow();
  function.setWillReturn();
  function.setSpeculatable();
}

}  // namespace llvm
