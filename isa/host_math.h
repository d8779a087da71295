// The primitives of semantics.h on the host's own integers and floats.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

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
  static int64_t widen(Word a, bool is_signed) {
    return is_signed ? int64_t{static_cast<int32_t>(a)} : int64_t{a};
  }
};

}  // namespace paag
