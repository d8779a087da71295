#pragma once

#include "kernels/abi/workload.h"

/* c += a b, where a has m rows of k and b has k rows of n. */
typedef struct {
  POINTER_TO(float) a;
  POINTER_TO(float) b;
  POINTER_TO(float) c;
  int32_t m, n, k;
  int32_t is_systolic;
} MatmulJob;
