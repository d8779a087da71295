// The meaning of the operations on a word's bytes and halves. See semantics.h for `Math`.
#pragma once

#include <cstdint>

#include "isa/elements.h"
#include "isa/operation.h"

namespace paag {

template <class Math>
class PackedSemantics {
 public:
  using Word = typename Math::Word;

  explicit PackedSemantics(Math math) : m_(math) {}

  // Out of line, to keep the interpreter's common path short.
  [[gnu::noinline]] Word result(Op op, Word a, Word b, Word c) const {
    switch (op) {
        // clang-format off
      case Op::AddU8:           return u8(Each::Add, a, b);
      case Op::SubU8:           return u8(Each::Sub, a, b);
      case Op::AddSaturatedU8:  return u8(Each::AddSaturated, a, b);
      case Op::SubSaturatedU8:  return u8(Each::SubSaturated, a, b);
      case Op::MinU8:           return u8(Each::Min, a, b);
      case Op::MaxU8:           return u8(Each::Max, a, b);
      case Op::EqualU8:         return u8(Each::Equal, a, b);
      case Op::LessU8:          return u8(Each::Less, a, b);
      case Op::DistanceU8:      return u8(Each::Sub, u8(Each::Max, a, b), u8(Each::Min, a, b));
      case Op::AverageU8:       return (a | b) - ((a ^ b) >> word(1) & word(0x7f7f7f7f));

      case Op::AddS16:          return s16(Each::Add, a, b);
      case Op::SubS16:          return s16(Each::Sub, a, b);
      case Op::AddSaturatedS16: return s16(Each::AddSaturated, a, b);
      case Op::SubSaturatedS16: return s16(Each::SubSaturated, a, b);
      case Op::MinS16:          return s16(Each::Min, a, b);
      case Op::MaxS16:          return s16(Each::Max, a, b);
      case Op::EqualS16:        return s16(Each::Equal, a, b);
      case Op::LessS16:         return s16(Each::Less, a, b);
      case Op::ShiftLeftS16:    return s16(Each::ShiftLeft, a, twice(b & word(15)));
      case Op::ShiftRightU16:   return u16(Each::ShiftRight, a, twice(b & word(15)));
      case Op::ShiftRightS16:   return s16(Each::ShiftRight, a, twice(b & word(15)));
      case Op::AbsS16:          return s16(Each::Max, a, s16(Each::Sub, word(0), a));

      case Op::ZipLowU8:        return m_.pick_bytes(a, b, {0, 4, 1, 5});
      case Op::ZipHighU8:       return m_.pick_bytes(a, b, {2, 6, 3, 7});
      case Op::EvenU8:          return even_bytes(a, b);
      case Op::OddU8:           return m_.pick_bytes(a, b, {1, 3, 5, 7});
      case Op::EvenU16:         return even_halves(a, b);
      case Op::OddU16:          return m_.pick_bytes(a, b, {2, 3, 6, 7});
      case Op::NarrowU8:        return even_bytes(halves_to_bytes(a), halves_to_bytes(b));
      case Op::NarrowS16:       return even_halves(clamp_to_half(a), clamp_to_half(b));
      case Op::SaturateU8:      return clamp(a, 0, UINT8_MAX);
      case Op::SaturateS16:     return clamp_to_half(a);
      case Op::Byte:            return byte(a, b);
      case Op::Align:           return m_.funnel_right(b, a, c << word(3));
      case Op::Permute:         return permuted(a, b, c);
      case Op::SelectBits:      return (a & b) | (~a & c);

      case Op::MulHighU16:      return u16(Each::MulHigh, a, b);
      case Op::MulAddS16:       return s16(Each::Add, s16(Each::Mul, a, b), c);
      case Op::MixU8:           return mixed(a, b, c, 0) | mixed(a, b, c, 8) << word(8);
      case Op::DotU8:           return dot(a, b, c, 8, false);
      case Op::DotS8:           return dot(a, b, c, 8, true);
      case Op::DotS16:          return dot(a, b, c, 16, true);
      default:                  return a;
        // clang-format on
    }
  }

 private:
  Word word(uint32_t value) const { return m_.word(value); }
  Word twice(Word half) const { return half * word(0x10001); }

  [[gnu::always_inline]] Word u8(Each what, Word a, Word b) const {
    return m_.template each<uint8_t>(what, a, b);
  }
  [[gnu::always_inline]] Word u16(Each what, Word a, Word b) const {
    return m_.template each<uint16_t>(what, a, b);
  }
  [[gnu::always_inline]] Word s16(Each what, Word a, Word b) const {
    return m_.template each<int16_t>(what, a, b);
  }

  Word even_bytes(Word a, Word b) const { return m_.pick_bytes(a, b, {0, 2, 4, 6}); }
  Word even_halves(Word a, Word b) const { return m_.pick_bytes(a, b, {0, 1, 4, 5}); }
  Word byte(Word a, Word number) const { return a >> (number << word(3) & word(24)) & word(0xff); }

  Word clamp(Word a, int32_t least, int32_t most) const {
    const Word raised = m_.select(m_.less_signed(a, word(least)), word(least), a);
    return m_.select(m_.less_signed(word(most), raised), word(most), raised);
  }
  Word clamp_to_half(Word a) const { return clamp(a, INT16_MIN, INT16_MAX); }
  Word halves_to_bytes(Word a) const {
    return s16(Each::Min, s16(Each::Max, a, word(0)), word(0x00ff00ff));
  }

  Word permuted(Word a, Word b, Word choices) const {
    Word result = word(0);
    for (uint32_t place = 0; place < 4; ++place) {
      const Word choice = choices >> word(4 * place);
      const Word source = m_.select((choice & word(4)) == word(0), a, b);
      const Word kept = m_.select((choice & word(8)) == word(0), word(0xff), word(0));
      result = result | (byte(source, choice) & kept) << word(8 * place);
    }
    return result;
  }

  // Mixes every second byte. With y = x + 128, x / 255 to the nearest is (y + y / 256) / 256.
  Word mixed(Word a, Word b, Word share, uint32_t low_bit) const {
    const auto wide = [&](Word bytes) { return bytes >> word(low_bit) & word(0x00ff00ff); };
    const Word sum = u16(Each::Mul, wide(a), wide(~share)) + u16(Each::Mul, wide(b), wide(share)) +
                     word(0x00800080);
    return (sum + (sum >> word(8) & word(0x00ff00ff))) >> word(8) & word(0x00ff00ff);
  }

  // Pixels, which are bytes of a, never have a sign.
  [[gnu::always_inline]] Word dot(Word a, Word b, Word sum, uint32_t bits, bool signs) const {
    for (uint32_t low_bit = 0; low_bit < 32; low_bit += bits) {
      const auto element = [&](Word whole, bool is_signed) {
        const Word top = whole << word(32 - bits - low_bit);
        return is_signed ? m_.shift_signed(top, word(32 - bits)) : top >> word(32 - bits);
      };
      sum = sum + element(a, signs && bits > 8) * element(b, signs);
    }
    return sum;
  }

  Math m_;
};

}  // namespace paag
