// Functions that stand for one instruction. <paag.h> declares them, and no call to them remains.
#pragma once

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <array>
#include <optional>

#include "asm/PaagEnums.h"

namespace llvm {

class Function;

struct PaagBuiltin {
  enum Kind : uint8_t { Receive, Send, Barrier };

  StringLiteral name;
  Kind kind;
  unsigned channel;
};

inline constexpr std::array<PaagBuiltin, 9> PaagBuiltins{{
    {"__paag_recv_north", PaagBuiltin::Receive, Paag::NORTH},
    {"__paag_recv_east", PaagBuiltin::Receive, Paag::EAST},
    {"__paag_recv_south", PaagBuiltin::Receive, Paag::SOUTH},
    {"__paag_recv_west", PaagBuiltin::Receive, Paag::WEST},
    {"__paag_send_north", PaagBuiltin::Send, Paag::NORTH},
    {"__paag_send_east", PaagBuiltin::Send, Paag::EAST},
    {"__paag_send_south", PaagBuiltin::Send, Paag::SOUTH},
    {"__paag_send_west", PaagBuiltin::Send, Paag::WEST},
    {"__paag_barrier", PaagBuiltin::Barrier, Paag::NoRegister},
}};

// Gives null for an ordinary function.
inline const PaagBuiltin* findPaagBuiltin(StringRef name) {
  const auto* found = find_if(PaagBuiltins, [&](const auto& entry) { return entry.name == name; });
  return found == PaagBuiltins.end() ? nullptr : found;
}

// The instruction of isa/PaagPackedInstructions.td for which a function stands, if any.
// <paag_pixels.h> declares these.
std::optional<unsigned> findPaagPackedOpcode(StringRef name);

// Tells the optimiser that such a function only computes.
void describePaagPackedBuiltin(Function& function);

}  // namespace llvm
