/* What the two methods share. */
#pragma once

#include "kernels/lib/blocks/share.h"
#include "kernels/workloads/matmul/job.h"

extern MatmulJob job;

void multiply_tiled(void*);
void multiply_systolic(void*);

/* A block of a matrix whose rows have `width` elements. In the scratchpad they have `pad_width`. */
INLINE paag_ticket get_block(float* pad, int pad_width, const float* first, int width, int rows,
                             int cols) {
  return paag_dma_get_2d_unfenced(pad, 4 * pad_width, first, 4 * width, 4 * cols, rows);
}

INLINE paag_ticket put_block(const float* pad, int pad_width, float* first, int width, int rows,
                             int cols) {
  return paag_dma_put_2d_unfenced(first, 4 * width, pad, 4 * pad_width, 4 * cols, rows);
}
