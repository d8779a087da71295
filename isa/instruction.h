// A decoded instruction, in the one shape that all formats share.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "isa/operation.h"
#include "support/types.h"

namespace paag {

using Register = uint8_t;
inline constexpr Register kZero = 0;
inline constexpr Register kStackPointer = 58;
inline constexpr Register kLinkRegister = 59;
inline constexpr Register kFirstChannel = 60;
inline constexpr Register kNoRegister = 64;  // takes results that go to no register

enum Direction : uint8_t { kNorth, kEast, kSouth, kWest, kNoDirection };

constexpr Direction opposite(Direction direction) { return Direction(direction ^ 2U); }
std::string_view name_of(Direction direction);

// The operands are a, (b << scale) + immediate, and c. An access is at the sum of the first two and
// stores c; a branch compares the first two.
struct Instruction {
  Op op = Op::Illegal;
  Unit unit = Unit::System;
  Register d = kNoRegister;
  Register a = kZero;
  Register b = kZero;
  Register c = kZero;
  uint8_t scale = 0;
  uint8_t access_bytes = 0;
  uint8_t receives = 0;  // a bit per direction
  Direction sends = kNoDirection;
  bool indirect = false;  // goes to the address in a, not to `target`
  uint32_t immediate = 0;
  Address target = 0;

  bool uses_channels() const { return receives != 0 || sends != kNoDirection; }
  bool accesses_cache() const { return unit == Unit::Load || unit == Unit::Store; }
  bool is_conditional() const { return unit == Unit::Branch && op < Op::Jump; }

  // Of a barrier, a reduction or a switch.
  Scope scope() const { return static_cast<Scope>(immediate / 16); }
  Meeting meeting() const { return static_cast<Meeting>(immediate % 16); }

  // Only an adder's result comes early enough to stop the instruction.
  bool checks_stack() const {
    return d == kStackPointer && unit == Unit::Alu && (op == Op::Add || op == Op::Sub);
  }

  // Every loop holds a turning point: a branch or jump that is not known to go forwards.
  bool is_turning_point(Address pc) const {
    return unit == Unit::Branch && (indirect || target <= pc);
  }
};

Instruction decode(uint32_t word, Address pc);

// The formats of PaagFormats.td.
enum class Format : uint8_t {
  Binary,
  Unary,
  Shift,
  Special,
  Source,
  Pair,
  Result,
  Bare,
  Ternary,
  Triple,
  Scaled,
  ScaledStore,
  Immediate,
  Store,
  Branch,
  BranchImmediate,
  Constant,
  HighConstant,
  Jump,
};

struct Encoding {
  std::string_view mnemonic;
  Format format;
  Op op;
  Unit unit;
  uint8_t major;
  uint8_t function;
  uint8_t access_bytes;
};

std::span<const Encoding> all_encodings();

// One of all_encodings(), or null for an illegal word.
const Encoding* encoding_of(uint32_t word);

}  // namespace paag
