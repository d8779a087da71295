// The scaled product of two images or tensors.
#include "kernels/openvx/rows.h"

namespace paag::vx {
namespace {

// The product of a 16-bit number, once scaled, does not fit a float, so it is taken in two parts.
// The first is even, which keeps ties to the nearest right.
template <bool ToNearest>
INLINE int scale_long(int product, float scale) {
  const unsigned size = __builtin_abs(product);
  const float high = size & ~255U, low = size & 255;
  const float whole = 2 * __builtin_truncf(__builtin_fminf(high * (scale / 2), 0x1p29F));
  const float rest = __builtin_fminf(__builtin_fmaf(high, scale, -whole) + low * scale, 0x1p29F);
  const int result = int(whole) + int(ToNearest ? __builtin_rintf(rest) : __builtin_floorf(rest));
  return product < 0 ? -result : result;
}

template <class A, class B, class Out>
INLINE void multiply(const Row* row) {
  const auto m = arguments<args::Multiply>(row);
  const auto with = [&](auto scaled) __attribute__((always_inline)) {
    map<A, B, 8>(row, [=](int a, int b) { return Out(clamp(scaled(a * b), m.lowest, m.highest)); });
  };
  const int fraction = (1 << max(m.shift, 0)) - 1;
  constexpr bool is_long = sizeof(B) == 2;
  if (m.shift == 0) {
    with([](int p) { return p; });
  } else if (m.shift > 0 && m.to_nearest) {
    with([=](int p) { return (p + (fraction >> 1) + (p >> m.shift & 1)) >> m.shift; });
  } else if (m.shift > 0) {
    with([=](int p) { return (p + (p >> 31 & fraction)) >> m.shift; });
  } else if (m.to_nearest) {
    with([=](int p) {
      return is_long ? scale_long<true>(p, m.scale) : truncate(__builtin_rintf(p * m.scale));
    });
  } else {
    with([=](int p) { return is_long ? scale_long<false>(p, m.scale) : truncate(p * m.scale); });
  }
}

}  // namespace

PAAG_VX_STEP void multiply_u8_u8_u8(const Row* row) {
  const auto m = arguments<args::Multiply>(row);
  if (m.to_nearest && m.scale == 1.0F / 255) return map<Word, Word>(row, paag_scale_u8);
  if (m.shift < 0 || m.shift > 15 || (m.shift > 0 && m.to_nearest)) {
    return multiply<uint8_t, uint8_t, uint8_t>(row);
  }
  const Word most_excess = m.highest == 255 ? 0 : bytes(255);
  map<Word, Word>(row, [=](Word a, Word b) {
    const Word low = paag_shr_u16(paag_mul_s16(widen(a)[0], widen(b)[0]), m.shift);
    const Word high = paag_shr_u16(paag_mul_s16(widen(a)[1], widen(b)[1]), m.shift);
    return paag_even_u8(low, high) | paag_lt_u8(most_excess, paag_odd_u8(low, high));
  });
}

PAAG_VX_STEP void multiply_s8_s8_s8(const Row* row) { multiply<int8_t, int8_t, int8_t>(row); }
PAAG_VX_STEP void multiply_u8_u8_s16(const Row* row) { multiply<uint8_t, uint8_t, int16_t>(row); }
PAAG_VX_STEP void multiply_u8_s16_s16(const Row* row) { multiply<uint8_t, int16_t, int16_t>(row); }
PAAG_VX_STEP void multiply_s16_s16_s16(const Row* row) { multiply<int16_t, int16_t, int16_t>(row); }

}  // namespace paag::vx
