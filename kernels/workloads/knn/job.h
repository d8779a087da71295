#pragma once

#include "kernels/abi/workload.h"

enum { KNN_GROUP = 4 }; /* queries that go past the samples together */

typedef struct {
  float squared_distance;
  int32_t sample;
} KnnNeighbour;

typedef struct {
  int32_t sample_count, query_count, dimensions, k;
  POINTER_TO(float) samples;
  POINTER_TO(int32_t) labels;
  POINTER_TO(float) queries;           /* padded to whole groups */
  POINTER_TO(float) blocks;            /* room for the samples, in blocks */
  POINTER_TO(KnnNeighbour) neighbours; /* k for each query, the nearest first */
  POINTER_TO(int32_t) predictions;
} KnnJob;
