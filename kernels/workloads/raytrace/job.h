#pragma once

#include "kernels/abi/geometry.h"
#include "kernels/abi/workload.h"

typedef struct {
  Float3 colour;
  float mirror; /* the share of light that it reflects */
} RaytraceSurface;

typedef struct {
  POINTER_TO(Triangle3) triangles; /* all within a few units of the origin */
  POINTER_TO(RaytraceSurface) surfaces;
  int32_t count;
  int32_t width, height, bounces;
  Float3 eye, top_left, right, down; /* the last three make a pixel's direction */
  Float3 to_light, sky;
  float ambient;
  float lift; /* how far off a surface the next ray starts */

  /* Results */
  POINTER_TO(uint8_t) pixels;
  uint32_t rays, nodes;
} RaytraceJob;
