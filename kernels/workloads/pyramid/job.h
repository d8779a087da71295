#pragma once

#include "kernels/abi/workload.h"

enum {
  PYRAMID_MOST_LEVELS = 12,
  PYRAMID_FRACTION_BITS = 4, /* of the 16-bit samples, and of the gain */
};

/* Fuses two images, or enhances one. */
typedef struct {
  POINTER_TO(uint8_t) images[2]; /* band after band */
  POINTER_TO(uint8_t) result;
  int32_t count, width, height, bands;
  int32_t levels; /* of detail */
  int32_t gain;
} PyramidJob;
