// What the files of the MC layer share. Other folders reach these through getThePaagTarget().
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/MC/MCFixup.h>

#include <array>

#include "asm/relocation.h"
#include "kernels/abi/machine.h"

namespace llvm {

class Target;

void registerPaagAsmBackend(Target& target);
void registerPaagAsmParser(Target& target);
void registerPaagCodeEmitter(Target& target);
void registerPaagDisassembler(Target& target);

namespace Paag {

// Each relocation is a kind of fixup too.
inline MCFixupKind fixupFor(paag::Relocation relocation) {
  return static_cast<MCFixupKind>(FirstTargetFixupKind + static_cast<unsigned>(relocation));
}

inline constexpr auto SpecialNames = std::to_array<StringRef>(
    {"id",      "count",    "row",   "col",   "rows",       "cols",      "mode",
     "entry",   "argument", "stack", "cycle", "cycle_high", "clock_mhz", "thread",
     "threads", "worker",   "place", "array", "sender",     "result",    "scratchpad"});
static_assert(SpecialNames.size() == PAAG_SPECIAL_END);

}  // namespace Paag
}  // namespace llvm
