// Powers modulo a 64-bit number, by Montgomery's multiplication.
#define ROUNDS 400
#include "bench/kernels/kernel.h"

static uint64_t high_product(uint64_t a, uint64_t b) {
  const uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
  const uint64_t middle = a1 * b0 + (a0 * b0 >> 32);
  return a1 * b1 + (middle >> 32) + ((a0 * b1 + (uint32_t)middle) >> 32);
}

static uint64_t product(uint64_t a, uint64_t b, uint64_t modulus, uint64_t inverse) {
  const uint64_t high = high_product(a, b), excess = high_product(a * b * inverse, modulus);
  return high < excess ? high - excess + modulus : high - excess;
}

static void prepare(void) {}

static uint32_t work(int round) {
  const uint64_t modulus = (uint64_t)scramble(round) << 32 | scramble(~round) | 1;
  uint64_t inverse = modulus, result = 1;
  for (int i = 0; i < 5; i++) inverse *= 2 - modulus * inverse;
  for (uint64_t base = 2; base < 40; base++) {
    uint64_t square = base;
    for (uint64_t exponent = modulus - 1; exponent != 0; exponent >>= 1) {
      if (exponent & 1) result = product(result, square, modulus, inverse);
      square = product(square, square, modulus, inverse);
    }
  }
  return result ^ result >> 32;
}
