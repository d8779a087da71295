// Conversions for vload_half and vstore_half. The compiler calls these in place of LLVM's.

#include <stdint.h>

typedef union {
  float number;
  uint32_t bits;
} Float;

enum { DROPPED_BITS = 13, HALF_INFINITY = 0x7c00, HALF_QUIET = 0x200 };

float __cl_from_half(uint16_t half) {
  Float result = {.bits = (half & 0x7fffU) << DROPPED_BITS};
  if ((half & HALF_INFINITY) == HALF_INFINITY) {
    result.bits |= 0x7f800000;
  } else {
    result.number *= 0x1p112F;  // the difference of the biases; subnormals come out right too
  }
  result.bits |= (half & 0x8000U) << 16;
  return result.number;
}

uint16_t __cl_float_to_half(float number) {
  const uint32_t sign = (Float){number}.bits >> 16 & 0x8000;
  const Float size = {__builtin_fabsf(number)};
  if (__builtin_isnan(number)) return sign | HALF_INFINITY | HALF_QUIET;
  if (size.number >= 0x1p16F) return sign | HALF_INFINITY;
  if (size.number < 0x1p-14F) return sign | (uint32_t)__builtin_rintf(size.number * 0x1p24F);
  const uint32_t rebiased = size.bits - (112U << 23);
  const uint32_t to_even = (1U << (DROPPED_BITS - 1)) - 1 + (rebiased >> DROPPED_BITS & 1);
  return sign | (rebiased + to_even) >> DROPPED_BITS;
}

// The first rounding is to an odd float, so that the second cannot meet a false tie.
uint16_t __cl_double_to_half(double number) {
  Float near = {(float)number};
  if (near.number != number && near.bits % 2 == 0 && __builtin_isfinite(near.number)) {
    near.bits += __builtin_fabs(number) > __builtin_fabsf(near.number) ? 1 : -1;
  }
  return __cl_float_to_half(near.number);
}
