#pragma once

#include "kernels/abi/workload.h"

enum {
  ADABOOST_WIDEST = 32, /* of a window, either way */
  ADABOOST_CHUNK = 64,  /* the samples that one transfer brings */
  ADABOOST_LINE = 8,    /* those that are integrated together, so that whole lines are written */
};

/* A grid of equal cells. Along a row or column their weights are 1; 1, -1; or 1, -2, 1. Its value
   is the weighted sum of its pixels, times 16384 / (n * sqrt(variance + 16)) for the window's n
   pixels, as a whole number. */
typedef struct {
  uint8_t x, y, cell_width, cell_height, columns, rows;
} AdaboostFeature;

/* It votes `vote` for a value above the threshold, and -vote for any other. */
typedef struct {
  int32_t feature, threshold;
  float vote;
  float floor; /* the lowest sum so far of any positive sample: detection gives up below it */
} AdaboostStump;

/* A picture of the pyramid. Each is 4/5 the size of the one before; all have the scene's stride. */
typedef struct {
  int32_t width, height;
  int32_t first_row; /* one more row follows its last */
  int32_t scale;     /* pixels of the scene in 4,096 of its own */
} AdaboostLevel;

typedef struct {
  int32_t x, y, width, height;
  float score;
  int32_t support; /* the hits that overlap it, itself included; 0 if one of them is better */
} AdaboostHit;

typedef struct {
  int32_t width, height, training, held_out, feature_count, rounds;
  int32_t stride;              /* training, rounded up to whole chunks */
  POINTER_TO(uint8_t) samples; /* those for training, then those held out, then a line of padding */
  POINTER_TO(int8_t) labels;   /* 1 or -1 */
  POINTER_TO(AdaboostFeature) features;
  POINTER_TO(int32_t) corners; /* the integral images: [y][x][sample] */
  POINTER_TO(float) scales;
  POINTER_TO(uint16_t) orders; /* [feature][stride]: the samples by value */
  POINTER_TO(AdaboostStump) stumps;
  POINTER_TO(float) scores; /* of every sample */

  int32_t level_count, scene_stride, step, most_hits;
  float confidence; /* the least score of a hit, as a share of all votes */
  POINTER_TO(AdaboostLevel) levels;
  POINTER_TO(uint8_t) pyramid; /* the host fills in the first level */
  POINTER_TO(uint32_t) sums;
  POINTER_TO(uint32_t) squares;
  POINTER_TO(AdaboostHit) hits; /* in any order */
  int32_t hit_count;            /* may be above most_hits */
} AdaboostJob;
