#pragma once

#include "kernels/abi/workload.h"

/* A radar that looks broadside. Units are metres and seconds. */
typedef struct {
  POINTER_TO(float) values; /* complex, a row for each pulse; afterwards, the image */
  int32_t samples, pulses;
  float wavelength, speed, pulse_rate;
  float range; /* of the middle sample */
  float sampling_rate, chirp_rate;
} SarJob;

#define SAR_LIGHT_SPEED 299792458.0F
