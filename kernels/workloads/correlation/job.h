#pragma once

#include "kernels/abi/workload.h"

enum { CORRELATION_STEP = 16 };

/* The normalised correlation of a square pattern with each place in a square area. */
typedef struct {
  POINTER_TO(uint8_t) area; /* side + places - 1 samples each way */
  POINTER_TO(uint8_t) pattern;
  int32_t sample_bytes;
  int32_t side;   /* a multiple of CORRELATION_STEP */
  int32_t places; /* each way */

  /* Results */
  POINTER_TO(float) surface;
  float peak, peak_x, peak_y;
} CorrelationJob;
