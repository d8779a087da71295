// What an instruction does, and which unit does it. PaagInstructions.td names these.
#pragma once

#include <cstddef>
#include <cstdint>

namespace paag {

// clang-format off
enum class Op : uint8_t {
  // Functions of the operands' values, defined in semantics.h.
  Add, Sub, ReverseSub, And, Or, Xor, AndNot,
  ShiftLeft, ShiftRight, ShiftSigned, RotateLeft,
  Min, Max, MinUnsigned, MaxUnsigned,
  Equal, NotEqual, Less, NotLess, Below, NotBelow,
  Mul, MulHigh, MulHighUnsigned, MulAdd, Div, DivUnsigned, Rem, RemUnsigned,
  Abs, LeadingZeros, TrailingZeros, CountOnes, SwapBytes, ExtendByte, ExtendHalf, LowHalf,
  Select, Replace, ReplaceIfEqual,
  FloatAdd, FloatSub, FloatMul, FloatDiv, FloatSqrt, FloatMulAdd, FloatMulSub, FloatNegMulAdd,
  FloatMin, FloatMax, FloatEqual, FloatLess, FloatLessEqual, CopySign, FlipSign, ClearSign,
  IntToFloat, UnsignedToFloat, FloatToInt, FloatToUnsigned,
  RoundEven, RoundToZero, RoundDown, RoundUp,
  // The same, in packed_semantics.h.
  AddU8, SubU8, AddSaturatedU8, SubSaturatedU8, MinU8, MaxU8, EqualU8, LessU8,
  DistanceU8, AverageU8,
  AddS16, SubS16, AddSaturatedS16, SubSaturatedS16, MinS16, MaxS16, EqualS16, LessS16,
  ShiftLeftS16, ShiftRightU16, ShiftRightS16, AbsS16,
  ZipLowU8, ZipHighU8, EvenU8, OddU8, EvenU16, OddU16, NarrowU8, NarrowS16, SaturateU8, SaturateS16,
  Byte, Align, Permute, SelectBits, MulHighU16, MulAddS16, MixU8, DotU8, DotS8, DotS16,
  // Actions on the machine.
  Load, LoadSigned, Store, Jump, Call, Return,
  ReadSpecial, Mark, Trap, Acquire, Release, Barrier, End, Launch, Host,
  Reduce, Switch, Send, Receive, Poll, RemoteLoad, RemoteStore, DmaGet, DmaPut, DmaShape, DmaWait,
  Illegal,
};

enum class Unit : uint8_t {
  Alu, Multiply, Divide, Float, FloatDivide, Load, Store, Branch, Atomic, System,
};
// clang-format on

inline constexpr size_t kUnitCount = static_cast<size_t>(Unit::System) + 1;

// Whether the unit only turns operands into a result.
constexpr bool computes(Unit unit) { return unit <= Unit::FloatDivide; }

// A meeting's function code is 16 * its Scope + its Meeting.
enum class Scope : uint8_t { Partition, Row, Column };
// clang-format off
enum class Meeting : uint8_t {
  Barrier, Add, And, Or, Xor, Min, Max, MinUnsigned, MaxUnsigned, ToSimd, ToMimd,
};
// clang-format on

}  // namespace paag
