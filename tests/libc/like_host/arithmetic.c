// The operations that the compiler leaves to the library must give the host's results, bit for bit.

#include <complex.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { ROUNDS = 1500 };

static uint64_t next(uint64_t* seed) {
  *seed ^= *seed << 13;
  *seed ^= *seed >> 7;
  return *seed ^= *seed << 17;
}

// Of any length, and often all ones or nearly.
static uint64_t integer(uint64_t* seed) {
  const uint64_t choice = next(seed);
  const uint64_t bits = choice % 4 == 0 ? ~(next(seed) & 3) : next(seed);
  return choice & 4 ? bits >> (choice >> 58) : -(bits >> (choice >> 58));
}

// Often special, subnormal, or near enough to the last for a difference to cancel.
static double real(uint64_t* seed) {
  static const double special[] = {0.0, -0.0, 1, INFINITY, -INFINITY, NAN, 5e-324, 1.7e308};
  const uint64_t choice = next(seed);
  if (choice % 8 == 0) return special[choice >> 61];
  uint64_t bits = integer(seed);
  if (choice % 8 > 3) bits = (bits & 0x800fffffffffffff) | (UINT64_C(1015) + (choice >> 59)) << 52;
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

// Which NaN comes out differs between machines.
static uint64_t bits_of(double value) {
  uint64_t bits = 1;
  if (value == value) memcpy(&bits, &value, sizeof bits);
  return bits;
}

static uint64_t overflows(int64_t a, int64_t b) {
  int64_t product;
  return __builtin_mul_overflow(a, b, &product);
}

#define DIGEST(Type, draw, expression)                                 \
  do {                                                                 \
    uint64_t seed = __LINE__, digest = 0;                              \
    for (int round = 0; round < ROUNDS; round++) {                     \
      const Type a = draw(&seed), b = draw(&seed), c = draw(&seed);    \
      (void)b, (void)c;                                                \
      digest = (digest ^ digest >> 29 ^ (expression)) * 0x100000001b3; \
    }                                                                  \
    printf("%s: %016" PRIx64 "\n", #expression, digest);               \
  } while (0)

static void integers(void) {
  DIGEST(uint64_t, integer, b ? a / b : 0);
  DIGEST(uint64_t, integer, b ? a % b : 0);
  DIGEST(int64_t, integer, b&& b != -1 ? a / b : 0);
  DIGEST(int64_t, integer, b&& b != -1 ? a % b : 0);
  DIGEST(int64_t, integer, overflows(a, b));
  DIGEST(uint64_t, integer, (a << c % 64) + (a >> c % 64) * 3 + ((int64_t)b >> c % 64));
}

static void doubles(void) {
  DIGEST(double, real, bits_of(a + b));
  DIGEST(double, real, bits_of(a - b));
  DIGEST(double, real, bits_of(a * b));
  DIGEST(double, real, bits_of(a / b));
  DIGEST(double, real, bits_of(sqrt(a)));
  DIGEST(double, real, bits_of(fma(a, b, c)));
  DIGEST(double, real, bits_of(fma(a, b, -(a * b))));
  DIGEST(double, real, (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a > b) + 16 * (a >= b));
  DIGEST(double, real, isunordered(a, b) != 0);
}

static void conversions(void) {
  DIGEST(double, real, bits_of((float)a));
  DIGEST(double, real, fabs(a) < 2e9 ? (int32_t)a + (uint64_t)(uint32_t)fabs(a * 2) : 0);
  DIGEST(double, real, fabs(a) < 9e9 ? (int64_t)(a * 1e9) ^ (uint64_t)fabs(a * 2e9) : 0);
  DIGEST(float, real, fabsf(a) < 9e9f ? (int64_t)(a * 1e9f) ^ (uint64_t)fabsf(a * 2e9f) : 0);
  DIGEST(int64_t, integer, bits_of(a) + bits_of((uint64_t)b) + bits_of((int32_t)c));
  DIGEST(int64_t, integer, bits_of((float)a) + bits_of((float)(uint64_t)b) + bits_of((uint32_t)c));
}

static void complex_numbers(void) {
  static const volatile double cases[][4] = {
      {1, 2, 3, -4},        {1e300, 1e300, 2e300, 4e300}, {INFINITY, NAN, 1, 1}, {1, -1, 0, 0},
      {1, 2, INFINITY, -1}, {INFINITY, INFINITY, 2, 0},   {NAN, NAN, 1, 1},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const double complex a = __builtin_complex((double)cases[i][0], (double)cases[i][1]);
    const double complex b = __builtin_complex((double)cases[i][2], (double)cases[i][3]);
    const double complex results[] = {a * b, a / b, (float complex)a * (float complex)b,
                                      (float complex)a / (float complex)b};
    printf("complex %zu:", i);
    for (int k = 0; k < 4; k++) {
      const double re = creal(results[k]), im = cimag(results[k]);
      printf(" %.6g %.6g,", isnan(re) ? NAN : re, isnan(im) ? NAN : im);
    }
    puts("");
  }
  for (volatile int n = -3; n <= 5; n += 4) {
    printf("powi %a %a\n", __builtin_powi(1.5, n), __builtin_powif(-0.5f, n));
  }
}

void run(void* unused) {
  integers();
  doubles();
  conversions();
  complex_numbers();
}
