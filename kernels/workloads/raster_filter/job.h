#pragma once

#include "kernels/abi/workload.h"

/* The raster is not in the array's memory. It comes through standard input in square pieces, each
   with its halo, and the results leave through standard output. */
typedef struct {
  int32_t width, height, bands, sample_bytes;
  int32_t piece;    /* the side of one */
  int32_t radius_x; /* 1, 2, 4 or 8 */
  int32_t radius_y;
  POINTER_TO(float) weights;     /* for 16 bits */
  POINTER_TO(char) byte_weights; /* for 8: OpenVX's arguments, for one bit below the point */
} RasterFilterJob;

typedef struct {
  int32_t band, x, y, width, height;
} RasterFilterPiece;

/* Piece `number`, with its halo if `halo` is 1. After the last, its band is job->bands. */
static inline RasterFilterPiece raster_filter_piece(const RasterFilterJob* job, int number,
                                                    int halo) {
  const int across = (job->width + job->piece - 1) / job->piece;
  const int down = (job->height + job->piece - 1) / job->piece;
  const int x = number % across * job->piece, y = number / across % down * job->piece;
  const int dx = halo * job->radius_x, dy = halo * job->radius_y;
  const int left = x < dx ? 0 : x - dx, right = x + job->piece + dx;
  const int top = y < dy ? 0 : y - dy, bottom = y + job->piece + dy;
  const RasterFilterPiece piece = {number / across / down, left, top,
                                   (right < job->width ? right : job->width) - left,
                                   (bottom < job->height ? bottom : job->height) - top};
  return piece;
}
