#pragma once

#include "kernels/abi/workload.h"

enum { SVM_GROUP = 4 }; /* queries that go past the support vectors together */

/* What SMO keeps for a block of eight samples. */
typedef struct {
  float gradient[8];           /* the label, less the decision value without its bias */
  float kernel[8];             /* with the first sample of the working pair */
  uint32_t can_rise, can_fall; /* a bit for each weight */
} SvmState;

/* One machine for each pair of classes: (0, 1), (0, 2), ..., (1, 2), ... */
typedef struct {
  float bias;
  int32_t iterations;
} SvmMachine;

typedef struct {
  int32_t sample_count, query_count, dimensions, classes, most_iterations;
  float cost, gamma, tolerance;
  POINTER_TO(float) samples;        /* sorted by class */
  POINTER_TO(int32_t) class_starts; /* and the last one's end */
  POINTER_TO(float) queries;        /* padded to whole groups */

  /* Room for one machine's samples, padded to whole blocks. */
  POINTER_TO(float) blocks;
  POINTER_TO(SvmState) states;
  POINTER_TO(float) support_weights;

  /* Each sample's label times its multiplier: a row for each other class, as in LIBSVM's models. */
  POINTER_TO(float) weights;
  POINTER_TO(SvmMachine) machines;
  POINTER_TO(float) decisions; /* a row of queries for each machine */
  POINTER_TO(int32_t) predictions;
} SvmJob;
