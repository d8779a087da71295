#pragma once

#include "kernels/abi/geometry.h"
#include "kernels/abi/workload.h"

typedef struct {
  Triangle3 corners; /* facing inwards */
  float albedo;
  float source; /* what it emits of its own, for each unit of area */
} RadiationPatch;

/* The sphere has radius 1, and lies at the origin of a convex cavity. */
typedef struct {
  POINTER_TO(RadiationPatch) patches;
  POINTER_TO(Float3) probes; /* points of the sphere */
  int32_t patch_count, probe_count;
  int32_t stride; /* of the two matrices' rows */
  float tolerance;

  /* Results, with the patches in the order of the quadtree. The matrices start as zeros. */
  POINTER_TO(int32_t) order;
  POINTER_TO(float) exchange; /* the identity, less albedo times view factor */
  POINTER_TO(float) views;    /* the view factors from each probe */
  POINTER_TO(float) radiosities;
  POINTER_TO(float) fluxes; /* at the probes */
  uint32_t culled;          /* pairs that the quadtree ruled out unseen */
  int32_t iterations;
  float residual;
} RadiationJob;
