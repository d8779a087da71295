/* What the compiler makes of `#pragma paag pipeline`, and the device library runs. */
#ifndef PAAG_ABI_PIPELINE_H
#define PAAG_ABI_PIPELINE_H

#include <stdint.h>

#include "kernels/abi/snake.h"

/* Channels are operands, so a stage has code for each route: the side on which the stage before
   lies (west, north or east), times PAAG_SIDES, plus that of the next (east, south or west). */
enum { PAAG_SIDES = 3, PAAG_ROUTES = PAAG_SIDES * PAAG_SIDES };

static inline int paag_side_after(int step, int cols) {
  return (step + 1) % cols == 0 ? 1 : paag_snake_row(step, cols) % 2 * 2;
}

/* For a PE `step` along the snake, on which copies of the pipeline lie end to end. */
static inline int paag_route(int step, int stages, int cols) {
  const int in = step % stages == 0 ? 0 : paag_side_after(step - 1, cols);
  const int out = (step + 1) % stages == 0 ? 0 : paag_side_after(step, cols);
  return in * PAAG_SIDES + out;
}

/* Runs its part of the iterations from `first` to `last`, or of all if they are not independent. */
typedef void paag_stage(void* context, uint32_t first, uint32_t last);

struct paag_pipeline {
  uint32_t stages;
  paag_stage* const* code;           /* by stage, then by route */
  const struct paag_pipeline* fewer; /* the same loop in fewer stages, or null */
};

#endif
