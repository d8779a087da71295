// Reductions of floats, made of the machine's for integers. No order of workers changes them.

#include <math.h>
#include <paag.h>

enum { FRACTION_BITS = 23, BIAS = 127, INFINITY_BITS = 0x7f800000 };

typedef union {
  float number;
  int32_t bits;
} Float;

// Between a float's bits and integers that are in the floats' order; its own inverse.
static int32_t ordered(int32_t bits) { return bits < 0 ? bits ^ INT32_MAX : bits; }

// `loser` stands for a NaN.
static int32_t key(float value, int32_t loser) {
  return isnan(value) ? loser : ordered((Float){value}.bits);
}

static float from_key(int32_t key, int32_t loser) {
  return key == loser ? NAN : (Float){.bits = ordered(key)}.number;
}

float paag_reduce_fmin(enum paag_scope scope, float value) {
  return from_key(paag_reduce_min(scope, key(value, INT32_MAX)), INT32_MAX);
}

float paag_reduce_fmax(enum paag_scope scope, float value) {
  return from_key(paag_reduce_max(scope, key(value, INT32_MIN)), INT32_MIN);
}

static int exponent(int32_t magnitude) {
  return magnitude >> FRACTION_BITS == 0 ? 1 : magnitude >> FRACTION_BITS;
}

// Adds in fixed point, to 47 bits of the largest value, and rounds once. A third of such a number
// leaves room in a word for the sum of 64 x 64 x 8 workers.
float paag_reduce_fadd(enum paag_scope scope, float value) {
  enum { EXTRA_BITS = 23, PART_BITS = 16 };
  const int32_t magnitude = (Float){value}.bits & INT32_MAX;
  const int32_t largest = paag_reduce_max(scope, magnitude);
  if (largest > INFINITY_BITS) return NAN;
  if (largest == INFINITY_BITS) {
    return paag_reduce_fmin(scope, value) + paag_reduce_fmax(scope, value);
  }

  const int32_t significand = magnitude - ((exponent(magnitude) - 1) << FRACTION_BITS);
  const int shift = exponent(largest) - exponent(magnitude);
  int64_t fixed = shift < 64 ? (int64_t)significand << EXTRA_BITS >> shift : 0;
  if (signbit(value)) fixed = -fixed;

  int64_t sum = paag_reduce_add(scope, fixed >> 2 * PART_BITS);
  sum = sum * (1 << PART_BITS) + paag_reduce_add(scope, (uint16_t)(fixed >> PART_BITS));
  sum = sum * (1 << PART_BITS) + paag_reduce_add(scope, (uint16_t)fixed);
  return scalbnf(sum, exponent(largest) - BIAS - FRACTION_BITS - EXTRA_BITS);
}
