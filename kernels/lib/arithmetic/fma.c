// newlib's fma rounds twice; this one rounds once.

// clang-format off: double.h needs soft-fp.h.
#include "soft-fp.h"
#include "double.h"
// clang-format on

double fma(double a, double b, double c) {
  FP_DECL_EX;
  FP_DECL_D(A);
  FP_DECL_D(B);
  FP_DECL_D(C);
  FP_DECL_D(SUM);
  FP_UNPACK_D(A, a);
  FP_UNPACK_D(B, b);
  FP_UNPACK_D(C, c);
  FP_FMA_D(SUM, A, B, C);
  double sum;
  FP_PACK_D(sum, SUM);
  return sum;
}
