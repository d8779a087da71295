#pragma once

#include "kernels/abi/geometry.h"
#include "kernels/abi/workload.h"

/* Along each axis, either its displacement or its traction is given. */
typedef struct {
  Float3 given;
  uint32_t held; /* a bit for each axis whose displacement is */
} BemCondition;

/* The units make the shear modulus 1, and the mesh's radius about 1. */
typedef struct {
  POINTER_TO(Triangle3) triangles; /* facing out of the solid */
  POINTER_TO(BemCondition) conditions;
  int32_t count;
  int32_t is_unbounded; /* the solid lies around the mesh */
  float poisson, tolerance;

  /* Results */
  POINTER_TO(float) found; /* three for each element: what was not given */
  int32_t iterations;
  float residual;
} BemJob;
