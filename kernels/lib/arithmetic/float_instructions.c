// The functions of <math.h> that are one instruction, for callers that the compiler does not
// inline.

#include <math.h>

#define UNARY(name, mnemonic)                       \
  float name(float a) {                             \
    __asm__(mnemonic " %0, %1" : "=r"(a) : "r"(a)); \
    return a;                                       \
  }

#define BINARY(name, mnemonic)                                  \
  float name(float a, float b) {                                \
    __asm__(mnemonic " %0, %1, %2" : "=r"(a) : "r"(a), "r"(b)); \
    return a;                                                   \
  }

UNARY(fabsf, "fabs")
UNARY(sqrtf, "fsqrt")
UNARY(__ieee754_sqrtf, "fsqrt")
UNARY(rintf, "frint")
UNARY(nearbyintf, "frint")
UNARY(truncf, "ftrunc")
UNARY(floorf, "ffloor")
UNARY(ceilf, "fceil")
BINARY(fminf, "fmin")
BINARY(fmaxf, "fmax")
BINARY(copysignf, "fsign")

float fmaf(float a, float b, float c) {
  __asm__("fma %0, %1, %2, %3" : "=r"(a) : "r"(a), "r"(b), "r"(c));
  return a;
}
