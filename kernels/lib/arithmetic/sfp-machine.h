// How glibc's soft-fp is configured. Like the float instructions, it rounds to nearest even, raises
// no flags and gives one NaN.
#pragma once

#define _FP_W_TYPE_SIZE 32
#define _FP_W_TYPE unsigned
#define _FP_WS_TYPE int
#define _FP_I_TYPE int

#define __LITTLE_ENDIAN 1234
#define __BIG_ENDIAN 4321
#define __BYTE_ORDER __LITTLE_ENDIAN

#define umul_ppmm(high, low, a, b)                                    \
  do {                                                                \
    const unsigned long long product = (unsigned long long)(a) * (b); \
    (high) = product >> 32;                                           \
    (low) = product;                                                  \
  } while (0)

// soft-fp.h leaves this out for a machine with its own multiplication.
#define UWtype _FP_W_TYPE
#define W_TYPE_SIZE _FP_W_TYPE_SIZE
#define UQItype unsigned char
#include "longlong.h"
#undef UQItype

_Noreturn void abort(void);

#define _FP_MUL_MEAT_D(R, X, Y) _FP_MUL_MEAT_2_wide(_FP_WFRACBITS_D, R, X, Y, umul_ppmm)
#define _FP_MUL_MEAT_DW_D(R, X, Y) _FP_MUL_MEAT_DW_2_wide(_FP_WFRACBITS_D, R, X, Y, umul_ppmm)
#define _FP_DIV_MEAT_D(R, X, Y) _FP_DIV_MEAT_2_udiv(D, R, X, Y)

#define _FP_NANSIGN_S 0
#define _FP_NANSIGN_D 0
#define _FP_NANFRAC_S _FP_QNANBIT_S
#define _FP_NANFRAC_D _FP_QNANBIT_D, 0
#define _FP_KEEPNANFRACP 0
#define _FP_QNANNEGATEDP 0
#define _FP_TININESS_AFTER_ROUNDING 1

#define _FP_CHOOSENAN(format, words, R, X, Y, operation) \
  do {                                                   \
    R##_s = _FP_NANSIGN_##format;                        \
    _FP_FRAC_SET_##words(R, _FP_NANFRAC_##format);       \
    R##_c = FP_CLS_NAN;                                  \
  } while (0)

#define strong_alias(name, other) extern __typeof(name) other __attribute__((alias(#name)))
