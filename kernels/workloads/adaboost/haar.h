/* Haar features of one window, from its integral image. */
#pragma once

#include <math.h>

#include "kernels/lib/blocks/share.h"
#include "kernels/workloads/adaboost/job.h"

extern AdaboostJob job;

void detect_objects(void);

/* The weight of each line of corners, for 1, 2 and 3 cells. */
static const int8_t corner_weights[4][4] = {{}, {-1, 1}, {-1, 2, -1}, {-1, 3, -3, 1}};

/* What makes a window's features independent of its contrast. */
INLINE float contrast_scale(uint32_t sum, uint32_t squares) {
  const uint32_t pixels = job.width * job.height;
  const uint32_t spread = ((uint64_t)pixels * squares - (uint64_t)sum * sum) >> 4;
  return 4096 / sqrtf(spread + pixels * pixels);
}

INLINE float vote_of(const AdaboostStump* stump, int value) {
  return value > stump->threshold ? stump->vote : -stump->vote;
}

INLINE int feature_value(const AdaboostFeature* feature, const uint32_t* sums, int stride,
                         float scale) {
  const int8_t *across = corner_weights[feature->columns], *down = corner_weights[feature->rows];
  const int cell_width = feature->cell_width, row_step = feature->cell_height * stride;
  sums += feature->y * stride + feature->x;
  uint32_t total = 0;
  for (int j = 0; j <= feature->rows; ++j, sums += row_step) {
    uint32_t row = 0;
    for (int i = 0; i <= feature->columns; ++i) row += across[i] * sums[i * cell_width];
    total += down[j] * row;
  }
  return (int32_t)total * scale;
}
