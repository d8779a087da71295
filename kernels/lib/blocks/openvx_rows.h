/* Runs OpenVX's row functions, of one input and one output, on a tile. */
#pragma once

#include "kernels/abi/openvx.h"
#include "kernels/lib/blocks/tiles.h"

enum { DEEPEST_ROW_WINDOW = 7 };

typedef void RowFunction(const struct paag_vx_row*);

/* The input has `scale` rows for each of the tile's, and `radius` more above and below. The
   output's rows go to `to`, `to_stride` apart, and `then`, if given, follows each. */
INLINE void run_rows(const Tile* tile, RowFunction* function, const void* arguments, int scale,
                     int radius, char* to, int to_stride, void (*then)(const Tile*, int y)) {
  uint8_t *window[2 * DEEPEST_ROW_WINDOW + 1], *output = (uint8_t*)to;
  for (int dy = -radius; dy <= radius; ++dy) {
    window[radius + dy] = (uint8_t*)tile->at[0] + dy * tile->strides[0];
  }
  struct paag_vx_row row;
  row.in[0] = (struct paag_vx_port){window + radius, 0};
  row.out[0] = (struct paag_vx_port){&output, 0};
  row.width = tile->width;
  row.arguments = arguments;
  for (int y = 0; y < tile->height; ++y) {
    function(&row);
    if (then != NULL) then(tile, y);
    row.in[0].offset += scale * tile->strides[0];
    row.out[0].offset += to_stride;
  }
}
