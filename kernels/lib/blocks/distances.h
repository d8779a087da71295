/* Squared distances between points with an even number of coordinates. One side is kept in blocks
   of eight points, coordinate by coordinate, so that each load serves several sums. */
#pragma once

#include "kernels/lib/blocks/pieces.h"

#define BLOCK_POINTS 8

INLINE void put_in_block(float* blocks, int dimensions, int slot, const float* point) {
  float* to = blocks + (slot & -BLOCK_POINTS) * dimensions + (slot & (BLOCK_POINTS - 1));
  for (int i = 0; i < dimensions; ++i) to[i * BLOCK_POINTS] = point[i];
}

INLINE Pieces read_blocks(PiecesRoom* room, const float* blocks, int dimensions, Range range) {
  const int floats = BLOCK_POINTS * dimensions;
  return read_in_pieces(room, blocks + range.begin * floats,
                        (range.end - range.begin) * floats * sizeof(float));
}

/* From each of `count` points, which lie one after another, to those of the next block.
   `count` is a constant up to 4, which keeps the sums in registers. */
INLINE void distances_to_block(Pieces* pieces, int dimensions, const float* points, int count,
                               float sums[][BLOCK_POINTS]) {
  UNROLLED for (int p = 0; p < count; ++p) {
    UNROLLED for (int k = 0; k < BLOCK_POINTS; ++k) sums[p][k] = 0;
  }
  int left = dimensions * BLOCK_POINTS * sizeof(float);
  do {
    const paag_buffer piece = take_piece(pieces, left);
    left -= piece.size;
    const float *block = piece.data, *end = block + piece.size / sizeof(float);
    do {
      UNROLLED for (int i = 0; i < (count == 1 ? 2 : 1); ++i, ++points, block += BLOCK_POINTS) {
        UNROLLED for (int p = 0; p < count; ++p) {
          UNROLLED for (int k = 0; k < BLOCK_POINTS; ++k) {
            const float difference = points[p * dimensions] - block[k];
            sums[p][k] += difference * difference;
          }
        }
      }
    } while (block != end);
  } while (left > 0);
}
