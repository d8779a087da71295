/* Serial code moves the pieces, and a launch filters each. */
#include <paag_pixels.h>
#include <unistd.h>

#include "kernels/lib/blocks/openvx_rows.h"
#include "kernels/workloads/raster_filter/job.h"

RasterFilterJob job;

enum { WIDEST_BYTES = 128, WIDEST_HALVES = 64 };

RowFunction convolve_1, convolve_2, convolve_4, convolve_8;

/* OpenVX's convolution rounds down, so it leaves twice the result here. */
static PAAG_SCRATCHPAD uint32_t doubled[WIDEST_BYTES / 2];

INLINE uint32_t round_pair(uint32_t pair) {
  return paag_shr_s16(paag_addsat_s16(pair, 0x10001), 1);
}

static void round_row(const Tile* tile, int y) {
  uint32_t* restrict to = (uint32_t*)(tile->at[1] + y * tile->strides[1]);
  for (const uint32_t *from = doubled, *end = from + (tile->width + 1) / 2; from < end;
       from += TILE_STEP / 2, to += TILE_STEP / 4) {
    UNROLLED for (int i = 0; i < TILE_STEP / 4; ++i) {
      to[i] = paag_narrow_u8(round_pair(from[2 * i]), round_pair(from[2 * i + 1]));
    }
  }
}

static void filter_bytes(const Tile* tile) {
  static RowFunction* const by_radius[] = {convolve_1, convolve_2, convolve_4, convolve_8};
  run_rows(tile, by_radius[__builtin_ctz(job.radius_x)], job.byte_weights, 1, job.radius_y,
           (char*)doubled, 0, round_row);
}

INLINE void filter_run(const char* from, int stride, uint16_t* to, int radius) {
  float sums[TILE_STEP] = {0};
  const float* weights = job.weights;
  for (int rows = 2 * job.radius_y + 1; rows > 0;
       --rows, from += stride, weights += 2 * radius + 1) {
    UNROLLED for (int dx = -radius; dx <= radius; ++dx) {
      UNROLLED for (int x = 0; x < TILE_STEP; ++x) {
        sums[x] += weights[radius + dx] * ((const uint16_t*)from)[x + dx];
      }
    }
  }
  UNROLLED for (int x = 0; x < TILE_STEP; ++x) {
    to[x] = (int)__builtin_fminf(__builtin_fmaxf(sums[x] + 0.5F, 0), UINT16_MAX);
  }
}

INLINE void filter_halves(const Tile* given, int radius) {
  const Tile tile = *given;
  for (int y = 0; y < tile.height; ++y) {
    const char* from = tile.at[0] + (y - job.radius_y) * tile.strides[0];
    uint16_t* to = (uint16_t*)(tile.at[1] + y * tile.strides[1]);
    for (int x = 0; x < tile.width; x += TILE_STEP)
      filter_run(from + 2 * x, tile.strides[0], to + x, radius);
  }
}

static void filter_halves_1(const Tile* tile) { filter_halves(tile, 1); }
static void filter_halves_2(const Tile* tile) { filter_halves(tile, 2); }
static void filter_halves_4(const Tile* tile) { filter_halves(tile, 4); }
static void filter_halves_8(const Tile* tile) { filter_halves(tile, 8); }

static void filter_piece(void* tiling) { for_each_tile(tiling); }

INLINE Box box_of(RasterFilterPiece piece) {
  return (Box){piece.x, piece.y, piece.width, piece.height};
}

int main(void) {
  static void (*const by_radius[])(const Tile*) = {filter_halves_1, filter_halves_2,
                                                   filter_halves_4, filter_halves_8};
  const int bytes = job.sample_bytes;
  const int width = min_of(job.piece, job.width), height = min_of(job.piece, job.height);
  void* from = allocate((width + 2 * job.radius_x) * (height + 2 * job.radius_y), bytes);
  void* to = allocate(width * height, bytes);
  for (int number = 0; raster_filter_piece(&job, number, 0).band < job.bands; ++number) {
    const Box in = box_of(raster_filter_piece(&job, number, 1));
    const Box out = box_of(raster_filter_piece(&job, number, 0));
    Tiling tiling = {
        .domain = out,
        .widest = bytes == 1 ? WIDEST_BYTES : WIDEST_HALVES,
        .inputs = 1,
        .ports = {{from, in, bytes, 1, job.radius_x, job.radius_y}, {to, out, bytes, 1, 0, 0}},
        .compute = bytes == 1 ? filter_bytes : by_radius[__builtin_ctz(job.radius_x)]};
    read(STDIN_FILENO, from, in.width * in.height * bytes);
    launch_on_each_pe(filter_piece, &tiling);
    write(STDOUT_FILENO, to, out.width * out.height * bytes);
  }
}
