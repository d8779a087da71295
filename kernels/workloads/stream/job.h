#pragma once

#include "kernels/abi/workload.h"

typedef struct {
  POINTER_TO(float) values;
  int32_t count;
  float threshold;

  /* Results */
  POINTER_TO(float) running_sums;
  POINTER_TO(float) kept; /* the values above the threshold, in order */
  int32_t kept_count;
  float sum, least, greatest;
  int32_t first_greatest;
} StreamJob;
