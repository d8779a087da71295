#pragma once

#include "kernels/abi/workload.h"

typedef struct {
  POINTER_TO(uint8_t) from; /* band after band */
  POINTER_TO(uint8_t) to;
  int32_t width, height, bands;
  int32_t window;
} MedianJob;
