// The primitives of semantics.h on the host's own integers and floats.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "isa/elements.h"

namespace paag {

struct HostMath {
  using Word = uint32_t;
  using Real = float;
  using Truth = bool;

  static Word word(uint32_t value) { return value; }
  static Real real(Word bits) { return std::bit_cast<Real>(bits); }
  static Word bits(Real value) { return std::bit_cast<Word>(value); }
  static Word one_if(Truth truth) { return truth ? 1 : 0; }
  template <class Value>
  static Value select(Truth truth, Value yes, Value no) {
    return truth ? yes : no;
  }

  static Truth less_signed(Word a, Word b) { return widen(a, true) < widen(b, true); }
  static Word shift_signed(Word a, Word count) { return Word(widen(a, true) >> count); }
  static Word rotate_left(Word a, Word count) { return std::rotl(a, int(count % 32)); }
  static Word multiply_high(Word a, Word b, bool is_signed) {
    return Word(uint64_t(widen(a, is_signed)) * uint64_t(widen(b, is_signed)) >> 32);
  }
  static Word divide(Word a, Word b, bool is_signed) {
    return Word(widen(a, is_signed) / widen(b, is_signed));
  }
  static Word leading_zeros(Word a) { return std::countl_zero(a); }
  static Word trailing_zeros(Word a) { return std::countr_zero(a); }
  static Word count_ones(Word a) { return std::popcount(a); }
  static Word swap_bytes(Word a) { return __builtin_bswap32(a); }
  static Word funnel_right(Word high, Word low, Word count) {
    return Word((uint64_t{high} << 32 | low) >> count % 32);
  }

  template <class Element>
  [[gnu::always_inline]] static Word each(Each what, Word a, Word b) {
    Word result = 0;
    constexpr int kBits = 8 * sizeof(Element);
    for (int low_bit = 0; low_bit < 32; low_bit += kBits) {
      const int64_t value = on_element(what, Element(a >> low_bit), Element(b >> low_bit));
      result |= (Word(value) & ((1U << kBits) - 1)) << low_bit;
    }
    return result;
  }
  static Word pick_bytes(Word a, Word b, const BytePicks& picks) {
    const uint64_t both = uint64_t{b} << 32 | a;
    const auto picked = [&](int place) { return Word(uint8_t(both >> 8 * picks[place])); };
    return picked(0) | picked(1) << 8 | picked(2) << 16 | picked(3) << 24;
  }

  static Truth is_nan(Real a) { return std::isnan(a); }
  static Real square_root(Real a) { return std::sqrt(a); }
  static Real fused(Real a, Real b, Real c) { return std::fma(a, b, c); }
  static Real round_even(Real a) { return std::nearbyint(a); }
  static Real round_to_zero(Real a) { return std::trunc(a); }
  static Real round_down(Real a) { return std::floor(a); }
  static Real round_up(Real a) { return std::ceil(a); }
  static Real to_real(Word a, bool is_signed) { return Real(widen(a, is_signed)); }
  static Word saturate(Real a, bool is_signed) {
    if (std::isnan(a)) return 0;
    const double least = is_signed ? INT32_MIN : 0;
    return Word(int64_t(std::clamp<double>(a, least, least + UINT32_MAX)));
  }

 private:
  template <class Element>
  [[gnu::always_inline]] static int64_t on_element(Each what, Element first, Element second) {
    using Limits = std::numeric_limits<Element>;
    const int64_t a = first;
    const int64_t b = second;
    switch (what) {
        // clang-format off
      case Each::Add:          return a + b;
      case Each::Sub:          return a - b;
      case Each::AddSaturated: return std::clamp<int64_t>(a + b, Limits::min(), Limits::max());
      case Each::SubSaturated: return std::clamp<int64_t>(a - b, Limits::min(), Limits::max());
      case Each::Mul:          return a * b;
      case Each::MulHigh:      return a * b >> 8 * sizeof(Element);
      case Each::Min:          return std::min(a, b);
      case Each::Max:          return std::max(a, b);
      case Each::Equal:        return a == b ? -1 : 0;
      case Each::Less:         return a < b ? -1 : 0;
      case Each::ShiftLeft:    return a << b;
      default:                 return a >> b;
        // clang-format on
    }
  }

  static int64_t widen(Word a, bool is_signed) {
    return is_signed ? int64_t{static_cast<int32_t>(a)} : int64_t{a};
  }
};

}  // namespace paag
