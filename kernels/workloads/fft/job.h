#pragma once

#include "kernels/abi/workload.h"

/* `batch` arrays of `height` rows of `length` complex values, real part first. */
typedef struct {
  POINTER_TO(float) values; /* afterwards, the result */
  int32_t length, height, batch;
  int32_t dimensions;
  float sign;
} FftJob;
