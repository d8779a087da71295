// How to reach the Paag target through LLVM's registry.
#pragma once

#include <string_view>

namespace llvm {

class Target;

// LLVM's Triple knows no such architecture: it reports UnknownArch, with no endianness or width.
inline constexpr const char* PaagTriple = "paag-unknown-none-elf";
inline constexpr const char* PaagDataLayout = "e-m:e-p:32:32-i64:64-n32-S64";

// Whether a section's variables lie in each PE's scratchpad.
constexpr bool isPaagScratchpadSection(std::string_view name) {
  return name == ".scratchpad" || name.starts_with(".scratchpad.");
}

// The target, with its whole MC layer registered. Safe to call from any thread.
Target& getThePaagTarget();

}  // namespace llvm
