// The 64-bit operations that the compiler calls. Division by zero gives what the instructions give.

#include <stdint.h>

#include "soft-fp.h"  // for udiv_qrnnd, which divides two words by one whose top bit is set

static uint32_t high(uint64_t value) { return value >> 32; }
static uint64_t join(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }

// The bits that a shift by 0 to 31 moves from one word into the other.
static uint32_t carried_up(uint32_t word, int count) { return word >> 1 >> (31 - count); }
static uint32_t carried_down(uint32_t word, int count) { return word << 1 << (31 - count); }

uint64_t __ashldi3(uint64_t value, int count) {
  const uint32_t low = value;
  if (count >= 32) return join(low << (count - 32), 0);
  return join(high(value) << count | carried_up(low, count), low << count);
}

uint64_t __lshrdi3(uint64_t value, int count) {
  if (count >= 32) return high(value) >> (count - 32);
  return join(high(value) >> count, (uint32_t)value >> count | carried_down(high(value), count));
}

int64_t __ashrdi3(int64_t value, int count) {
  const uint64_t sign = value >> 63;
  return __lshrdi3(value ^ sign, count) ^ sign;
}

uint64_t __muldi3(uint64_t a, uint64_t b) {
  const uint32_t a_low = a, b_low = b;
  return (uint64_t)a_low * b_low + join(high(a) * b_low + a_low * high(b), 0);
}

// The quotient must fit a word.
static uint32_t divide_by_word(uint64_t dividend, uint32_t divisor) {
  const int shift = __builtin_clz(divisor);
  const uint64_t scaled = __ashldi3(dividend, shift);
  uint32_t quotient, remainder;
  udiv_qrnnd(quotient, remainder, high(scaled), (uint32_t)scaled, divisor << shift);
  return quotient;
}

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor) {
  if (divisor == 0) return UINT64_MAX;
  if (high(divisor) == 0) {
    const uint32_t word = divisor;
    if (high(dividend) == 0) return (uint32_t)dividend / word;
    return join(high(dividend) / word, divide_by_word(join(high(dividend) % word, dividend), word));
  }
  // Dividing by the divisor's top 32 bits gives the quotient or one more.
  const int dropped = 32 - __builtin_clz(high(divisor));
  uint32_t quotient = divide_by_word(dividend >> 1, __lshrdi3(divisor, dropped)) >> (dropped - 1);
  if (quotient != 0) quotient--;
  return quotient + (dividend - quotient * divisor >= divisor);
}

uint64_t __umoddi3(uint64_t dividend, uint64_t divisor) {
  return dividend - __udivdi3(dividend, divisor) * divisor;
}

static uint64_t magnitude(int64_t value) { return value < 0 ? -(uint64_t)value : value; }

int64_t __divdi3(int64_t dividend, int64_t divisor) {
  const uint64_t quotient = __udivdi3(magnitude(dividend), magnitude(divisor));
  return (dividend ^ divisor) < 0 && divisor != 0 ? -quotient : quotient;
}

int64_t __moddi3(int64_t dividend, int64_t divisor) {
  const uint64_t remainder = __umoddi3(magnitude(dividend), magnitude(divisor));
  return dividend < 0 ? -remainder : remainder;
}

int64_t __mulodi4(int64_t a, int64_t b, int* overflow) {
  uint64_t product;
  *overflow = __builtin_mul_overflow(magnitude(a), magnitude(b), &product) ||
              product > (uint64_t)INT64_MAX + ((a ^ b) < 0);
  return (uint64_t)a * b;
}
