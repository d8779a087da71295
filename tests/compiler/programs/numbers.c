// Every operator on the edge values of each type, against registers and against immediates.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "opaque.h"

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

static uint64_t digest;
OPAQUE void note(uint64_t value) { digest = (digest ^ value) * 0x100000001b3 + (digest >> 29); }

// As a value, as a selection and as a branch.
#define CONDITION(test)       \
  note(test);                 \
  note((test) ? one : other); \
  if (test) note(__COUNTER__);

#define COMPARE(a, b) \
  CONDITION(a == b)   \
  CONDITION(a != b)   \
  CONDITION(a < b)    \
  CONDITION(a <= b)   \
  CONDITION(a > b)    \
  CONDITION(a >= b)   \
  CONDITION(!(a < b)) \
  CONDITION(!(a >= b))

#define WITH_CONSTANT(T, a, n)  \
  COMPARE(a, (T)(n))            \
  note(a&(T)(n));               \
  note((T)(a * (uint64_t)(n))); \
  note(a / (T)((n) * 2 + 3));   \
  note(a < (T)(n) ? a : (T)(n));

#define INTEGERS(T)                                            \
  OPAQUE void pair_of_##T(T a, T b, int one, int other) {      \
    const int count = b & (8 * sizeof(T) - 1);                 \
    T result;                                                  \
    COMPARE(a, b)                                              \
    note(__builtin_add_overflow(a, b, &result)), note(result); \
    note(__builtin_sub_overflow(a, b, &result)), note(result); \
    note(__builtin_mul_overflow(a, b, &result)), note(result); \
    note(a >> count), note((T)((uint64_t)a << count));         \
    note(a > b ? a : b), note(a & ~b);                         \
    if (b != 0 && b != (T) - 1) note(a / b), note(a % b);      \
    note_float(a), note_double(a);                             \
    WITH_CONSTANT(T, a, -1)                                    \
    WITH_CONSTANT(T, a, 31)                                    \
    WITH_CONSTANT(T, a, -33)                                   \
    WITH_CONSTANT(T, a, 8191)                                  \
    WITH_CONSTANT(T, a, -8193)                                 \
  }

OPAQUE void note_double(double value) {
  uint64_t bits = 0;
  if (value == value) memcpy(&bits, &value, sizeof value);
  note(bits);
}

OPAQUE void note_float(float value) { note_double(value); }

INTEGERS(int8_t)
INTEGERS(uint16_t)
INTEGERS(int32_t)
INTEGERS(uint32_t)
INTEGERS(int64_t)
INTEGERS(uint64_t)

#define REALS(T, suffix)                                                               \
  OPAQUE void pair_of_##T(T a, T b, int one, int other) {                              \
    COMPARE(a, b)                                                                      \
    CONDITION(isunordered(a, b))                                                       \
    CONDITION(islessgreater(a, b))                                                     \
    note_##T(a + b), note_##T(a - b), note_##T(a* b), note_##T(a / b);                 \
    note_##T(floor##suffix(a)), note_##T(ceil##suffix(a)), note_##T(rint##suffix(a));  \
    note_##T(trunc##suffix(a)), note_##T(sqrt##suffix(a)), note_##T(-fabs##suffix(a)); \
    note_##T(copysign##suffix(a, b)), note_##T(fma##suffix(a, b, -a));                 \
    if (a != b) note_##T(fmin##suffix(a, b)), note_##T(fmax##suffix(a, b));            \
    if (a > -2e9 && a < 2e9) note((int32_t)a);                                         \
    if (a > -1 && a < 4e9) note((uint32_t)a);                                          \
    if (a > -9e18 && a < 9e18) note((int64_t)a);                                       \
  }

REALS(float, f)
REALS(double, )

#define ALL_PAIRS(T, values)                                                         \
  for (int i = 0; i < COUNT(values); i++) {                                          \
    for (int j = 0; j < COUNT(values); j++) pair_of_##T(values[i], values[j], 5, 9); \
  }                                                                                  \
  printf(#T " %016llx\n", (unsigned long long)digest);

int main(void) {
  static const int64_t integers[] = {
      0,         1,        -1,    -2,        30,        31,         32,        33,
      -32,       -33,      -34,   127,       -128,      8190,       8191,      8192,
      -8192,     -8193,    65535, INT32_MAX, INT32_MIN, UINT32_MAX, 1LL << 32, 0x123456789abcdef,
      INT64_MAX, INT64_MIN};
  static const double reals[] = {0,   -0.0,  0.5,  -1.5,     2.5,       0.1, 1e-40,
                                 3e9, -7e17, 3e38, INFINITY, -INFINITY, NAN};
  ALL_PAIRS(int8_t, integers)
  ALL_PAIRS(uint16_t, integers)
  ALL_PAIRS(int32_t, integers)
  ALL_PAIRS(uint32_t, integers)
  ALL_PAIRS(int64_t, integers)
  ALL_PAIRS(uint64_t, integers)
  ALL_PAIRS(float, reals)
  ALL_PAIRS(double, reals)
  return 0;
}
