/* A word holds four neighbouring pixels, and a worker walks down a column of words, two rows at a
   time. Each row of a window is sorted once for all the windows that have it, each pair of rows is
   merged once, and so are the rows that the two windows have in common. The loops unroll into
   networks, from which the compiler drops what no median needs. */
#include <paag_pixels.h>

#include "kernels/lib/blocks/tiles.h"
#include "kernels/workloads/median/job.h"

MedianJob job;

enum { WIDEST = 7 };

typedef uint32_t Pixels;

INLINE void order(Pixels* low, Pixels* high) {
  const Pixels smaller = paag_min_u8(*low, *high);
  *high = paag_max_u8(*low, *high);
  *low = smaller;
}

/* Batcher's odd-even merge of the sorted runs before and from `middle`, as if each were filled up
   to a power of two at its outer end. */
INLINE void merge(Pixels* middle, int before, int after) {
  const int bits = 31 - __builtin_clz(2 * max_of(before, after) - 1);
  UNROLLED for (int bit = bits; bit >= 0; --bit) {
    UNROLLED for (int i = -before; i + (1 << bit) < after; ++i) {
      if (i >> bit & 1) order(middle + i, middle + i + (1 << bit));
    }
  }
}

INLINE void copy(Pixels* to, const Pixels* from, int count) {
  UNROLLED for (int i = 0; i < count; ++i) to[i] = from[i];
}

INLINE void sort_row(Pixels* sorted, const char* centre, int size) {
  const Pixels* words = (const Pixels*)centre;
  UNROLLED for (int i = 0; i < size; ++i) {
    const int dx = i - size / 2;
    sorted[i] = dx == 0 ? words[0] : paag_align(words[dx >> 2], words[(dx >> 2) + 1], dx & 3);
  }
  UNROLLED for (int bit = 0; bit < 3; ++bit) {
    UNROLLED for (int at = 1 << bit; at < size; at += 2 << bit) {
      merge(sorted + at, 1 << bit, min_of(1 << bit, size - at));
    }
  }
}

/* The median of `size` sorted values and one more than that. */
INLINE Pixels median_of(const Pixels* row, const Pixels* middle, int size) {
  Pixels median = middle[size];
  UNROLLED for (int i = 0; i < size; ++i) {
    median = paag_min_u8(median, paag_max_u8(middle[i], row[size - 1 - i]));
  }
  return median;
}

INLINE void merge_rows(Pixels* pair, const Pixels* upper, const Pixels* lower, int size) {
  copy(pair, upper, size);
  copy(pair + size, lower, size);
  merge(pair + size, size, size);
}

INLINE void filter_column(const char* from, int from_stride, char* to, int to_stride, int height,
                          int size) {
  /* Rows 0 to `size` make two windows. Pair p has rows 2p + 1 and 2p + 2. */
  const int radius = size / 2;
  Pixels rows[WIDEST + 1][WIDEST], pairs[WIDEST / 2][2 * WIDEST];
  from -= radius * from_stride;
  UNROLLED for (int y = 0; y < size - 1; ++y, from += from_stride) sort_row(rows[y], from, size);
  UNROLLED for (int p = 0; p < radius - 1; ++p)
      merge_rows(pairs[p], rows[2 * p + 1], rows[2 * p + 2], size);
  do {
    sort_row(rows[size - 1], from, size);
    merge_rows(pairs[radius - 1], rows[size - 2], rows[size - 1], size);
    Pixels common[WIDEST * (WIDEST - 1)];
    UNROLLED for (int p = 0; p < radius; ++p) {
      copy(common + 2 * size * p, pairs[p], 2 * size);
      if (p > 0) merge(common + 2 * size * p, 2 * size * p, 2 * size);
    }
    /* One more row moves the median by no more than its length. */
    const Pixels* middle = common + size * size / 2 - size;
    *(Pixels*)to = median_of(rows[0], middle, size);
    sort_row(rows[size], from + from_stride, size);
    *(Pixels*)(to + to_stride) = median_of(rows[size], middle, size);

    UNROLLED for (int y = 0; y < size - 1; ++y) copy(rows[y], rows[y + 2], size);
    UNROLLED for (int p = 0; p < radius - 1; ++p) copy(pairs[p], pairs[p + 1], 2 * size);
    from += 2 * from_stride;
    to += 2 * to_stride;
  } while ((height -= 2) > 0);
}

INLINE void filter(const Tile* given, int size) {
  const Tile tile = *given;
  for (int x = 0; x < tile.width; x += sizeof(Pixels)) {
    filter_column(tile.at[0] + x, tile.strides[0], tile.at[1] + x, tile.strides[1], tile.height,
                  size);
  }
}

static void filter_3(const Tile* tile) { filter(tile, 3); }
static void filter_5(const Tile* tile) { filter(tile, 5); }
static void filter_7(const Tile* tile) { filter(tile, 7); }

static void median(void*) {
  const Box all = {0, 0, job.width, job.height};
  const int radius = job.window / 2;
  for (int band = 0; band < job.bands; ++band) {
    const int first = band * job.width * job.height;
    for_each_tile(&(Tiling){
        .domain = all,
        .widest = 64,
        .inputs = 1,
        .ports = {{job.from + first, all, 1, 1, radius, radius}, {job.to + first, all, 1, 1, 0, 0}},
        .compute = radius == 1   ? filter_3
                   : radius == 2 ? filter_5
                                 : filter_7});
  }
}

int main(void) { launch_on_each_pe(median, NULL); }
