// Libraries differ in the last place, so this prints a few digits less than the types hold.

#include <math.h>
#include <stdio.h>

#define UNARY(name) {#name, name, name##f}
#define BINARY UNARY

static const struct {
  const char* name;
  double (*wide)(double);
  float (*single)(float);
} unary[] = {
    UNARY(sin),  UNARY(cos),       UNARY(tan),    UNARY(asin),  UNARY(acos),  UNARY(atan),
    UNARY(sinh), UNARY(cosh),      UNARY(tanh),   UNARY(exp),   UNARY(exp2),  UNARY(expm1),
    UNARY(log),  UNARY(log2),      UNARY(log10),  UNARY(log1p), UNARY(sqrt),  UNARY(cbrt),
    UNARY(erf),  UNARY(fabs),      UNARY(floor),  UNARY(ceil),  UNARY(trunc), UNARY(round),
    UNARY(rint), UNARY(nearbyint), UNARY(tgamma),
};

static const struct {
  const char* name;
  double (*wide)(double, double);
  float (*single)(float, float);
} binary[] = {
    BINARY(pow),  BINARY(atan2), BINARY(hypot),    BINARY(fmod),
    BINARY(fmin), BINARY(fmax),  BINARY(copysign), BINARY(remainder),
};

static const float inputs[] = {-2.5f, -0.3f, 0.7f, 3.5f, 20.25f};
enum { INPUTS = sizeof inputs / sizeof *inputs };

static void print(const char* name, float input, double wide, float single) {
  printf("%s(%g) %.11g %.4g\n", name, input, isnan(wide) ? NAN : wide,
         isnan(single) ? NAN : single);
}

void run(void* unused) {
  for (int i = 0; i < INPUTS; i++) {
    const float x = inputs[i], y = inputs[(i + 2) % INPUTS];
    for (size_t k = 0; k < sizeof unary / sizeof *unary; k++) {
      print(unary[k].name, x, unary[k].wide(x), unary[k].single(x));
    }
    for (size_t k = 0; k < sizeof binary / sizeof *binary; k++) {
      print(binary[k].name, x, binary[k].wide(x, y), binary[k].single(x, y));
    }
    print("sin of large", x, sin(x * 0x1p70), sinf(x * 0x1p70f));
  }
}
