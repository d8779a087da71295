/* Every sum is exact. Products are packed dot products of bytes, so a 16-bit sample is two digits.
 */
#include <math.h>
#include <paag_pixels.h>

#include "kernels/lib/blocks/scan.h"
#include "kernels/lib/blocks/transfer.h"
#include "kernels/workloads/correlation/job.h"

CorrelationJob job;

enum { STEP = CORRELATION_STEP, WORDS = STEP / 4 };

typedef struct {
  uint64_t values, squares;
} Sums;

/* One of the two images, as the phases need it. */
typedef struct {
  const uint8_t* samples;
  int side, places, stride;
  uint8_t* digits[2];
  Sums* above; /* [y][x]: over the pattern's width from x, in the rows above y */
} Operand;

static Operand area, pattern;

/* Cuts a row into digits, and adds up each run that has the pattern's width. */
INLINE void prepare_row(Operand image, int y, int bytes) {
  const uint8_t* row = image.samples + y * image.side * bytes;
  uint8_t *low = image.digits[0] + y * image.stride, *high = image.digits[1] + y * image.stride;
  Sums* to = image.above + (y + 1) * image.places;
  uint32_t values = 0;
  uint64_t squares = 0;
  for (int x = 0, gone = 1 - job.side; x < image.side; ++x, ++gone) {
    const uint32_t value = bytes == 1 ? row[x] : ((const uint16_t*)row)[x];
    low[x] = value;
    if (bytes == 2) high[x] = value >> 8;
    values += value;
    squares += value * value;
    if (gone < 0) continue;
    to[gone] = (Sums){values, squares};
    const uint32_t old = bytes == 1 ? row[gone] : ((const uint16_t*)row)[gone];
    values -= old;
    squares -= old * old;
  }
}

static void prepare_rows(const Operand* image) {
  FOR_SHARE(y, image->side)
  job.sample_bytes == 1 ? prepare_row(*image, y, 1) : prepare_row(*image, y, 2);
}

static void add_down(const Operand* image, int x) {
  Sums sums = {};
  Sums* at = image->above + x;
  *at = sums;
  for (int y = 0; y < image->side; ++y) {
    at += image->places;
    *at = sums = (Sums){sums.values + at->values, sums.squares + at->squares};
  }
}

/* Adds one row's products for STEP places. */
INLINE void add_products(uint32_t* sums, const uint32_t* from, const uint32_t* weights, int side) {
  const uint32_t* end = weights + side / 4;
  do {
    UNROLLED for (int at = 0; at < 2 * STEP - 4; ++at) {
      const uint32_t four =
          at % 4 ? paag_align(from[at / 4], from[at / 4 + 1], at % 4) : from[at / 4];
      UNROLLED for (int word = 0; word < WORDS; ++word) {
        const int place = at - 4 * word;
        if (place >= 0 && place < STEP) sums[place] = paag_dot_u8(four, weights[word], sums[place]);
      }
    }
    from += WORDS;
    weights += WORDS;
  } while (weights != end);
}

/* A block fits in a scratchpad, so its sums fit in 32 bits. */
SHARED void add_block(uint64_t* totals, int shift, const char* from, const char* weights,
                      int size) {
  const int side = job.side, stride = area.stride;
  uint32_t sums[STEP] = {};
  for (const char* end = weights + size; weights < end; weights += side, from += stride) {
    add_products(sums, (const uint32_t*)from, (const uint32_t*)weights, side);
  }
  UNROLLED for (int i = 0; i < STEP; ++i) totals[i] += (uint64_t)sums[i] * (1U << shift);
}

static void correlate_run(uint64_t* totals, int x, int y) {
  const paag_buffer pad = scratchpad_share();
  const int rows = min_of(pad.size / (2 * (area.stride + job.side)), 16);
  if (rows == 0) refuse_small_scratchpad();
  for (int a = 0; a < job.sample_bytes; ++a) {
    for (int b = 0; b < job.sample_bytes; ++b) {
      Reader from = start_reading(area.digits[a] + y * area.stride, job.side * area.stride,
                                  pad.data, rows * area.stride);
      Reader weights = start_reading(pattern.digits[b], job.side * job.side,
                                     (char*)pad.data + 2 * rows * area.stride, rows * job.side);
      for (int size; read_block(&from), (size = read_block(&weights));) {
        add_block(totals, 8 * (a + b), from.current + x, weights.current, size);
      }
    }
  }
}

/* The sum of (a - its mean) (b - its mean), from those of a b, a and b. With the whole part of a's
   mean taken off first, nothing cancels in floating point that matters. */
static float centred(uint64_t products, uint64_t a, uint64_t b) {
  const uint32_t count = job.side * job.side;
  const uint64_t whole_a = a / count, whole_b = b / count;
  const int32_t rest_a = a - whole_a * count, rest_b = b - whole_b * count;
  const int64_t sum = products - whole_a * b - whole_b * rest_a;
  return (float)sum - (float)rest_a * rest_b / count;
}

static Best correlate(void) {
  const Sums own = pattern.above[job.side];
  const float own_spread = sqrtf(centred(own.squares, own.values, own.values));
  const int across = divide_up(job.places, STEP);
  Best best = {-INFINITY, 0};
  FOR_SHARE(run, across * job.places) {
    const int x = run % across * STEP, y = run / across;
    uint64_t totals[STEP] = {};
    correlate_run(totals, x, y);
    for (int i = 0; i < min_of(STEP, job.places - x); ++i) {
      const int place = y * job.places + x + i;
      const Sums top = area.above[place], bottom = area.above[place + job.side * job.places];
      const uint64_t values = bottom.values - top.values;
      const float spread =
          own_spread * sqrtf(centred(bottom.squares - top.squares, values, values));
      const float score = spread > 0 ? centred(totals[i], values, own.values) / spread : 0;
      job.surface[place] = score;
      if (score > best.value) best = (Best){score, place};
    }
  }
  return best;
}

/* The top of the parabola through the peak and its two neighbours. */
static float refine(const float* peak, int step, int place) {
  if (place == 0 || place == job.places - 1) return place;
  const float bend = 2 * *peak - peak[-step] - peak[step];
  return bend > 0 ? place + (peak[step] - peak[-step]) / (2 * bend) : place;
}

static void correlation(void*) {
  prepare_rows(&area);
  prepare_rows(&pattern);
  paag_barrier();
  FOR_SHARE(x, job.places + 1) x < job.places ? add_down(&area, x) : add_down(&pattern, 0);
  paag_barrier();
  const Best own = correlate();
  paag_barrier();
  const Best best = best_of_workers(own.value, own.index);
  if (paag_id() != 0) return;
  job.peak = best.value;
  job.peak_x = refine(job.surface + best.index, 1, best.index % job.places);
  job.peak_y = refine(job.surface + best.index, job.places, best.index / job.places);
}

static Operand make_operand(const uint8_t* samples, int places, int stride) {
  const int side = job.side + places - 1;
  return (Operand){samples,
                   side,
                   places,
                   stride,
                   {allocate(side, stride), allocate(side, stride)},
                   allocate((side + 1) * places, sizeof(Sums))};
}

int main(void) {
  area = make_operand(job.area, job.places, job.side + divide_up(job.places, STEP) * STEP);
  pattern = make_operand(job.pattern, 1, job.side);
  launch_on_each_pe(correlation, NULL);
}
