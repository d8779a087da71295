// The meaning of every operation, once. `Math` supplies the value types and their primitives:
// HostMath computes, and the translator's IrMath emits code that will.
#pragma once

#include <cstdint>

#include "isa/operation.h"
#include "isa/packed_semantics.h"

namespace paag {

inline constexpr uint32_t kSignBit = 0x80000000;
inline constexpr uint32_t kCanonicalNan = 0x7fc00000;

template <class Math>
class Semantics {
 public:
  using Word = typename Math::Word;
  using Real = typename Math::Real;
  using Truth = typename Math::Truth;

  explicit Semantics(Math math = {}) : m_(math) {}

  // The condition of a branch or of a set instruction.
  [[gnu::always_inline]] Truth holds(Op op, Word a, Word b) const {
    switch (op) {
        // clang-format off
      case Op::Equal:    return a == b;
      case Op::NotEqual: return !(a == b);
      case Op::Less:     return m_.less_signed(a, b);
      case Op::NotLess:  return !m_.less_signed(a, b);
      case Op::Below:    return a < b;
      default:           return !(a < b);
        // clang-format on
    }
  }

  // What an instruction puts in d. For an atomic, a is the old value and the result is stored.
  [[gnu::always_inline]] Word result(Op op, Word a, Word b, Word c) const {
    switch (op) {
        // clang-format off
      case Op::Add:             return a + b;
      case Op::Sub:             return a - b;
      case Op::ReverseSub:      return b - a;
      case Op::And:             return a & b;
      case Op::Or:              return a | b;
      case Op::Xor:             return a ^ b;
      case Op::AndNot:          return a & ~b;
      case Op::ShiftLeft:       return a << (b & word(31));
      case Op::ShiftRight:      return a >> (b & word(31));
      case Op::ShiftSigned:     return m_.shift_signed(a, b & word(31));
      case Op::RotateLeft:      return m_.rotate_left(a, b);
      case Op::Min:             return m_.select(m_.less_signed(a, b), a, b);
      case Op::Max:             return m_.select(m_.less_signed(a, b), b, a);
      case Op::MinUnsigned:     return m_.select(a < b, a, b);
      case Op::MaxUnsigned:     return m_.select(a < b, b, a);
      case Op::Equal:
      case Op::NotEqual:
      case Op::Less:
      case Op::NotLess:
      case Op::Below:
      case Op::NotBelow:        return m_.one_if(holds(op, a, b));
      case Op::Mul:             return a * b;
      case Op::MulHigh:         return m_.multiply_high(a, b, true);
      case Op::MulHighUnsigned: return m_.multiply_high(a, b, false);
      case Op::MulAdd:          return a * b + c;
      case Op::Div:             return quotient(a, b, true);
      case Op::DivUnsigned:     return quotient(a, b, false);
      case Op::Rem:             return a - quotient(a, b, true) * b;
      case Op::RemUnsigned:     return a - quotient(a, b, false) * b;
      case Op::Abs:             return m_.select(m_.less_signed(a, word(0)), word(0) - a, a);
      case Op::LeadingZeros:    return m_.leading_zeros(a);
      case Op::TrailingZeros:   return m_.trailing_zeros(a);
      case Op::CountOnes:       return m_.count_ones(a);
      case Op::SwapBytes:       return m_.swap_bytes(a);
      case Op::ExtendByte:      return extend_signed(a, 1);
      case Op::ExtendHalf:      return extend_signed(a, 2);
      case Op::LowHalf:         return a & word(0xffff);
      case Op::Select:          return m_.select(a == word(0), c, b);
      case Op::Replace:         return b;
      case Op::ReplaceIfEqual:  return m_.select(a == b, c, a);

      case Op::FloatAdd:        return canonical(real(a) + real(b));
      case Op::FloatSub:        return canonical(real(a) - real(b));
      case Op::FloatMul:        return canonical(real(a) * real(b));
      case Op::FloatDiv:        return canonical(real(a) / real(b));
      case Op::FloatSqrt:       return canonical(m_.square_root(real(a)));
      case Op::FloatMulAdd:     return canonical(m_.fused(real(a), real(b), real(c)));
      case Op::FloatMulSub:     return canonical(m_.fused(real(a), real(b), -real(c)));
      case Op::FloatNegMulAdd:  return canonical(m_.fused(-real(a), real(b), real(c)));
      case Op::FloatMin:        return extreme(a, b, real(a) < real(b), a | b);
      case Op::FloatMax:        return extreme(a, b, real(b) < real(a), a & b);
      case Op::FloatEqual:      return m_.one_if(real(a) == real(b));
      case Op::FloatLess:       return m_.one_if(real(a) < real(b));
      case Op::FloatLessEqual:  return m_.one_if(real(a) <= real(b));
      case Op::CopySign:        return (a & word(~kSignBit)) | (b & word(kSignBit));
      case Op::FlipSign:        return a ^ word(kSignBit);
      case Op::ClearSign:       return a & word(~kSignBit);
      case Op::IntToFloat:      return m_.bits(m_.to_real(a, true));
      case Op::UnsignedToFloat: return m_.bits(m_.to_real(a, false));
      case Op::FloatToInt:      return m_.saturate(real(a), true);
      case Op::FloatToUnsigned: return m_.saturate(real(a), false);
      case Op::RoundEven:       return canonical(m_.round_even(real(a)));
      case Op::RoundToZero:     return canonical(m_.round_to_zero(real(a)));
      case Op::RoundDown:       return canonical(m_.round_down(real(a)));
      case Op::RoundUp:         return canonical(m_.round_up(real(a)));
      default:                  return PackedSemantics<Math>(m_).result(op, a, b, c);
        // clang-format on
    }
  }

  Word extend_signed(Word value, uint32_t bytes) const {
    const Word spare_bits = word(32 - 8 * bytes);
    return m_.shift_signed(value << spare_bits, spare_bits);
  }

 private:
  Word word(uint32_t value) const { return m_.word(value); }
  Real real(Word value) const { return m_.real(value); }

  Word canonical(Real value) const {
    return m_.bits(m_.select(m_.is_nan(value), real(word(kCanonicalNan)), value));
  }

  // The two cases that would trap on the host divide by 1 instead. That is already the answer for
  // INT_MIN / -1.
  Word quotient(Word a, Word b, bool is_signed) const {
    const Truth by_zero = b == word(0);
    Word divisor = m_.select(by_zero, word(1), b);
    if (is_signed) divisor = m_.select(((a ^ word(kSignBit)) | ~b) == word(0), word(1), divisor);
    return m_.select(by_zero, word(~0U), m_.divide(a, divisor, is_signed));
  }

  // Operands that compare equal differ at most in the sign of zero, which `if_equal` settles.
  Word extreme(Word a, Word b, Truth a_wins, Word if_equal) const {
    const Word ordered = m_.select(real(a) == real(b), if_equal, m_.select(a_wins, a, b));
    return canonical(real(m_.select(m_.is_nan(real(b)), a, ordered)));
  }

  Math m_;
};

}  // namespace paag
