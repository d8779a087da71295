/* Burt and Adelson's pyramid in 16-bit fixed point. Each step is a pass over one level. */
#include <paag_pixels.h>

#include "kernels/lib/blocks/openvx_rows.h"
#include "kernels/workloads/pyramid/job.h"

PyramidJob job;

enum { BATCH = 4, HALVES = 0x10001 };

RowFunction halve_s16_5;

static Box boxes[PYRAMID_MOST_LEVELS + 1];
static int16_t* levels[2][PYRAMID_MOST_LEVELS + 1];

#define ROW(type, tile, port, y) ((type*)((tile).at[port] + (y) * (tile).strides[port]))

static void widen(const Tile* given) {
  const Tile tile = *given;
  for (int y = 0; y < tile.height; ++y) {
    const uint32_t* restrict from = ROW(uint32_t, tile, 0, y);
    uint32_t* restrict to = ROW(uint32_t, tile, 1, y);
    for (int x = 0; x < tile.width; x += 4 * BATCH, from += BATCH, to += 2 * BATCH) {
      UNROLLED for (int i = 0; i < BATCH; ++i) {
        const uint32_t pixels = from[i];
        to[2 * i] = paag_widenlo_u8(pixels) << PYRAMID_FRACTION_BITS;
        to[2 * i + 1] = paag_widenhi_u8(pixels) << PYRAMID_FRACTION_BITS;
      }
    }
  }
}

INLINE uint32_t round_pair(uint32_t pair) {
  return paag_shr_s16(paag_addsat_s16(pair, HALVES << (PYRAMID_FRACTION_BITS - 1)),
                      PYRAMID_FRACTION_BITS);
}

static void narrow(const Tile* given) {
  const Tile tile = *given;
  for (int y = 0; y < tile.height; ++y) {
    const uint32_t* restrict from = ROW(uint32_t, tile, 0, y);
    uint32_t* restrict to = ROW(uint32_t, tile, 1, y);
    for (int x = 0; x < tile.width; x += 4 * BATCH, from += 2 * BATCH, to += BATCH) {
      UNROLLED for (int i = 0; i < BATCH; ++i) {
        to[i] = paag_narrow_u8(round_pair(from[2 * i]), round_pair(from[2 * i + 1]));
      }
    }
  }
}

static void average(const Tile* given) {
  const Tile tile = *given;
  for (int y = 0; y < tile.height; ++y) {
    const int16_t *a = ROW(int16_t, tile, 0, y), *b = ROW(int16_t, tile, 1, y);
    for (int x = 0; x < tile.width; ++x) ROW(int16_t, tile, 2, y)[x] = (a[x] + b[x]) >> 1;
  }
}

static void halve(const Tile* tile) {
  run_rows(tile, halve_s16_5, NULL, 2, 2, tile->at[1], tile->strides[1], NULL);
}

typedef enum { SUBTRACT, ADD_AMPLIFIED, ADD_STRONGER } Use;

INLINE int combine(Use use, int smooth, int a, int b, int gain) {
  if (use == SUBTRACT) return a - smooth;
  if (use == ADD_STRONGER) return smooth + (__builtin_abs(b) > __builtin_abs(a) ? b : a);
  return smooth + ((a * gain + (1 << (PYRAMID_FRACTION_BITS - 1))) >> PYRAMID_FRACTION_BITS);
}

/* A column of the small level, weighed for an even row of the large one and for an odd row. */
typedef struct {
  int rows[2];
} Column;

INLINE Column column_at(const int16_t* above, const int16_t* middle, const int16_t* below, int x) {
  return (Column){{above[x] + 6 * middle[x] + below[x], 4 * (middle[x] + below[x])}};
}

/* Doubles port 0 by the weights 1 6 1 and 4 4, and combines that with the other inputs. */
INLINE void expand(const Tile* given, Use use) {
  const Tile tile = *given;
  const int second = use == ADD_STRONGER ? 2 : 1, gain = job.gain;
  for (int y = 0; y < tile.height; ++y) {
    const int16_t *above = ROW(int16_t, tile, 0, y - 1), *middle = ROW(int16_t, tile, 0, y),
                  *below = ROW(int16_t, tile, 0, y + 1);
    Column left = column_at(above, middle, below, -1), centre = column_at(above, middle, below, 0);
    for (int first = 0; first < tile.width; first += BATCH) {
      UNROLLED for (int i = 0; i < BATCH; ++i) {
        const int x = first + i;
        const Column right = column_at(above, middle, below, x + 1);
        UNROLLED for (int dy = 0; dy < 2; ++dy) {
          const int16_t* a = ROW(int16_t, tile, 1, 2 * y + dy) + 2 * x;
          const int16_t* b = ROW(int16_t, tile, second, 2 * y + dy) + 2 * x;
          const int even = (left.rows[dy] + 6 * centre.rows[dy] + right.rows[dy] + 32) >> 6;
          const int odd = (centre.rows[dy] + right.rows[dy] + 8) >> 4;
          ROW(uint32_t, tile, second + 1, 2 * y + dy)
          [x] = paag_narrow_s16(combine(use, even, a[0], b[0], gain),
                                combine(use, odd, a[1], b[1], gain));
        }
        left = centre;
        centre = right;
      }
    }
  }
}

static void subtract(const Tile* tile) { expand(tile, SUBTRACT); }
static void add_amplified(const Tile* tile) { expand(tile, ADD_AMPLIFIED); }
static void add_stronger(const Tile* tile) { expand(tile, ADD_STRONGER); }

INLINE TilePort level_port(int image, int level, int scale, int halo) {
  return (TilePort){levels[image][level], boxes[level], sizeof(int16_t), scale, halo, halo};
}

INLINE TilePort band_port(uint8_t* image, int band) {
  return (TilePort){image + band * job.width * job.height, boxes[0], 1, 1, 0, 0};
}

/* Leaves the detail of each level in its place, and the smallest image above them. */
static void decompose(int image, int band) {
  for_each_tile(&(Tiling){
      boxes[0], 256, 1, {band_port(job.images[image], band), level_port(image, 0, 1, 0)}, widen});
  for (int level = 0; level < job.levels; ++level) {
    const TilePort large = level_port(image, level, 2, 0);
    for_each_tile(&(Tiling){boxes[level + 1],
                            48,
                            1,
                            {level_port(image, level, 2, 2), level_port(image, level + 1, 1, 0)},
                            halve});
    for_each_tile(&(Tiling){
        boxes[level + 1], 64, 2, {level_port(image, level + 1, 1, 1), large, large}, subtract});
  }
}

static void recompose(int band) {
  if (job.count == 2) {
    const TilePort top = level_port(0, job.levels, 1, 0);
    for_each_tile(
        &(Tiling){boxes[job.levels], 64, 2, {top, level_port(1, job.levels, 1, 0), top}, average});
  }
  for (int level = job.levels - 1; level >= 0; --level) {
    const TilePort small = level_port(0, level + 1, 1, 1), large = level_port(0, level, 2, 0);
    const TilePort other = job.count == 2 ? level_port(1, level, 2, 0) : large;
    for_each_tile(&(Tiling){boxes[level + 1],
                            64,
                            job.count + 1,
                            {small, large, other, large},
                            job.count == 2 ? add_stronger : add_amplified});
  }
  for_each_tile(
      &(Tiling){boxes[0], 256, 1, {level_port(0, 0, 1, 0), band_port(job.result, band)}, narrow});
}

static void pyramid(void* unused) {
  (void)unused;
  for (int band = 0; band < job.bands; ++band) {
    for (int image = 0; image < job.count; ++image) decompose(image, band);
    recompose(band);
  }
}

int main(void) {
  for (int level = 0; level <= job.levels; ++level) {
    const Box box = {0, 0, divide_up(job.width, 1 << level), divide_up(job.height, 1 << level)};
    boxes[level] = box;
    for (int image = 0; image < job.count; ++image) {
      levels[image][level] = allocate(box.width * box.height, sizeof(int16_t));
    }
  }
  launch_on_each_pe(pyramid, NULL);
}
