/* Fourier transforms of power-of-two length by a whole launch, in Stockham's self-sorting form.

   A pass takes tiles through the scratchpad, and does as many stages there as a tile allows.
   Twiddle factors are computed, once for all the butterflies that share them. */
#pragma once

#include "kernels/lib/blocks/share.h"

typedef struct {
  float re, im;
} Complex;

INLINE Complex times(Complex a, Complex b) {
  return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/* sin(2 pi x) for |x| <= 1/4, by Taylor's series. */
INLINE float sine_of_quarter(float x) {
  const float y = x * x;
  return x * (6.28318531F +
              y * (-41.3417022F +
                   y * (81.6052493F + y * (-76.7058598F + y * (42.0586939F + y * -15.0946426F)))));
}

/* exp(2 pi i turns) */
INLINE Complex phasor(float turns) {
  const float x = turns - __builtin_rintf(turns), size = __builtin_fabsf(x);
  const float folded = __builtin_copysignf(__builtin_fminf(size, 0.5F - size), x);
  return (Complex){sine_of_quarter(0.25F - size), sine_of_quarter(folded)};
}

/* a, b = a + b, a - b */
INLINE void butterfly_2(Complex* a, Complex* b) {
  const Complex sum = {a->re + b->re, a->im + b->im};
  *b = (Complex){a->re - b->re, a->im - b->im};
  *a = sum;
}

/* a, b = a + i k b, a - i k b */
INLINE void butterfly_turned(Complex* a, Complex* b, float k) {
  const Complex sum = {a->re - k * b->im, a->im + k * b->re};
  *b = (Complex){a->re + k * b->im, a->im - k * b->re};
  *a = sum;
}

/* The transform of the four values that lie `step` apart, in their places. */
INLINE void butterfly_4(Complex* x, int step, float sign) {
  Complex a = x[0], b = x[step], c = x[2 * step], d = x[3 * step];
  butterfly_2(&a, &c);
  butterfly_2(&b, &d);
  butterfly_2(&a, &b);
  butterfly_turned(&c, &d, sign);
  x[0] = a, x[step] = c, x[2 * step] = b, x[3 * step] = d;
}

INLINE void butterfly_8(Complex* x, float sign) {
  const float root = sign * 0.707106781F;
  butterfly_4(x, 2, sign);
  butterfly_4(x + 1, 2, sign);
  x[3] = (Complex){x[3].re + sign * x[3].im, x[3].im - sign * x[3].re};
  x[7] = (Complex){x[7].re - sign * x[7].im, x[7].im + sign * x[7].re};
  butterfly_2(&x[0], &x[1]);
  butterfly_turned(&x[2], &x[3], root);
  butterfly_turned(&x[4], &x[5], sign);
  butterfly_turned(&x[6], &x[7], root);
  const Complex y[8] = {x[0], x[2], x[4], x[6], x[1], x[3], x[5], x[7]};
  UNROLLED for (int k = 0; k < 8; ++k) x[k] = y[k];
}

/* Lines in the scratchpad: how far apart their points and their beginnings are. */
typedef struct {
  Complex* first;
  int point, line;
} FftLines;

/* One stage on `lines` lines, each of which holds `run` interleaved sequences of `length`. */
typedef struct {
  FftLines from, to;
  int lines, run, length;
  float sign;
  float turns, turns_per_line, turns_per_point; /* of the first twiddle factor */
} FftStage;

/* One pointer that walks leaves more registers free than one for each of a butterfly's points. */
INLINE Complex* step_on(Complex** at, int step) {
  Complex* const before = *at;
  *at += step;
  __asm__("" : "+r"(*at));
  return before;
}

INLINE void fft_stage(const FftStage* given, int radix, int has_twiddles) {
  const FftStage s = *given;
  const int groups = (unsigned)s.length / radix;
  const int from_step = s.from.point * s.run * groups, to_step = s.to.point * s.run;
  for (int group = 0; group < groups; ++group) {
    Complex twiddles[8] = {{0}};
    for (int line = 0; line < s.lines; ++line) {
      if (has_twiddles && (line == 0 || s.turns_per_line != 0)) {
        twiddles[1] = phasor(s.turns + s.turns_per_line * line + s.turns_per_point * group);
        UNROLLED for (int k = 2; k < radix; ++k) {
          twiddles[k] = times(twiddles[k / 2], twiddles[k - k / 2]);
        }
      }
      Complex* from = s.from.first + line * s.from.line + group * s.run * s.from.point;
      Complex* to = s.to.first + line * s.to.line + group * radix * to_step;
      for (int left = s.run; left > 0; --left) {
        Complex x[8];
        UNROLLED for (int k = 0; k < radix; ++k) {
          x[k] = *step_on(&from, k < radix - 1 ? from_step : s.from.point - k * from_step);
        }
        if (radix == 8) butterfly_8(x, s.sign);
        if (radix == 4) butterfly_4(x, 1, s.sign);
        if (radix == 2) butterfly_2(x, x + 1);
        UNROLLED for (int k = 0; k < radix; ++k) {
          *step_on(&to, k < radix - 1 ? to_step : s.to.point - k * to_step) =
              has_twiddles && k > 0 ? times(x[k], twiddles[k]) : x[k];
        }
      }
    }
  }
}

SHARED void fft_stage_8(const FftStage* stage) { fft_stage(stage, 8, 1); }
SHARED void fft_stage_4(const FftStage* stage) { fft_stage(stage, 4, 1); }
SHARED void fft_stage_2(const FftStage* stage) { fft_stage(stage, 2, 1); }
SHARED void fft_last_8(const FftStage* stage) { fft_stage(stage, 8, 0); }
SHARED void fft_last_4(const FftStage* stage) { fft_stage(stage, 4, 0); }
SHARED void fft_last_2(const FftStage* stage) { fft_stage(stage, 2, 0); }

/* The data is arrays, each of `stride` interleaved sequences of `length`. A pass leaves `radix`
   times as many, that much shorter. Its tiles have `lines` lines of `radix` points. */
typedef struct {
  const Complex* from;
  Complex* to;
  int points, length, stride, radix, lines;
  float sign;
} FftPass;

/* Whether a line is a whole array, and so lies in one piece. */
INLINE int is_whole(const FftPass* pass) {
  return pass->stride == 1 && pass->length == pass->radix;
}

/* Transforms the tile in `data`, whose first line is number `first` of its array. Gives where the
   result is: there or in `spare`. */
SHARED Complex* fft_tile(const FftPass* pass, int first, int lines, Complex* data, Complex* spare) {
  static void (*const stages[2][3])(const FftStage*) = {{fft_stage_2, fft_stage_4, fft_stage_8},
                                                        {fft_last_2, fft_last_4, fft_last_8}};
  const int are_rows = pass->stride == 1, rest = pass->length >> __builtin_ctz(pass->radix);
  const int place = first >> __builtin_ctz(pass->stride);
  /* Neighbouring columns share their twiddle factors, so they count as one line. */
  FftStage stage = {.from = {data, are_rows && rest > 1 ? lines : 1, rest > 1 ? 1 : pass->radix},
                    .lines = are_rows ? lines : 1,
                    .run = are_rows ? 1 : lines,
                    .length = pass->radix,
                    .sign = pass->sign};
  for (float turn = pass->sign / pass->length; stage.length > 1;) {
    const int bits = min_of(__builtin_ctz(stage.length), 3);
    stage.to = (FftLines){spare, 1, pass->radix};
    stage.turns = turn * place;
    stage.turns_per_line = rest > 1 ? turn : 0;
    stage.turns_per_point = turn * rest;
    stages[rest * stage.length == 1 << bits][bits - 1](&stage);
    spare = stage.from.first;
    stage.from = stage.to;
    stage.length >>= bits;
    stage.run <<= bits;
    turn *= 1 << bits;
  }
  return stage.from.first;
}

INLINE paag_ticket fft_fetch(const FftPass* pass, int line, int lines, Complex* to) {
  const int span = pass->stride * pass->length >> __builtin_ctz(pass->radix);
  const Complex* from = pass->from + (line & -span) * pass->radix + (line & (span - 1));
  const int bytes = lines * sizeof(Complex);
  if (is_whole(pass)) return paag_dma_get_unfenced(to, from, bytes * pass->radix);
  return paag_dma_get_2d_unfenced(to, bytes, from, span * sizeof(Complex), bytes, pass->radix);
}

INLINE paag_ticket fft_store(const FftPass* pass, int line, int lines, const Complex* from) {
  Complex* to = pass->to + (line & -pass->stride) * pass->radix + (line & (pass->stride - 1));
  const int bytes = lines * sizeof(Complex);
  if (pass->stride == 1) return paag_dma_put_unfenced(to, from, bytes * pass->radix);
  return paag_dma_put_2d_unfenced(to, pass->stride * sizeof(Complex), from, bytes, bytes,
                                  pass->radix);
}

SHARED void fft_pass(const FftPass* pass, Complex* pad, int tile_points) {
  const int all = pass->points / pass->radix, span = pass->stride * pass->length / pass->radix;
  const int step = paag_count() * pass->lines;
  Complex *coming = pad, *idle = pad + tile_points, *leaving = pad + 2 * tile_points,
          *left = pad + 3 * tile_points;
  int line = paag_id() * pass->lines;
  paag_ticket arrived = 0, sent = 0;
  if (line < all) arrived = fft_fetch(pass, line, min_of(pass->lines, all - line), coming);
  for (; line < all; line += step) {
    Complex* data = coming;
    const paag_ticket due = arrived;
    const int lines = min_of(pass->lines, all - line), next = line + step;
    coming = idle;
    if (next < all) arrived = fft_fetch(pass, next, min_of(pass->lines, all - next), coming);
    /* Transfers finish in order, so the tile before the last has left too. */
    paag_dma_wait_unfenced(due);
    Complex* result = fft_tile(pass, line & (span - 1), lines, data, left);
    idle = result == data ? left : data;
    left = leaving;
    leaving = result;
    sent = fft_store(pass, line, lines, result);
  }
  paag_dma_wait_unfenced(sent);
  paag_barrier();
}

/* Two blocks of `points` each. A transform may leave its result in either, and makes that `data`.
 */
typedef struct {
  Complex *data, *spare;
  int points;
} FftData;

/* Transforms each row of `length` if `stride` is 1, else each column of arrays with `length` rows
   of `stride`. `sign` is that of the exponent, and nothing is scaled. Every worker must make the
   same call, with its own copy of `values`. Each pass ends with a barrier. */
SHARED void fft(FftData* values, int length, int stride, float sign) {
  const paag_buffer pad = scratchpad_share();
  if (pad.size < 4 * 16 * sizeof(Complex)) refuse_small_scratchpad();
  const int tile_bits = 31 - __builtin_clz(pad.size / (4 * sizeof(Complex)));
  /* Points that lie apart come four lines at a time, which fills a line of the cache. */
  const int most_bits = tile_bits - 2, round_bits = most_bits < 3 ? most_bits : most_bits / 3 * 3;
  while (length > 1) {
    const int left = __builtin_ctz(length), passes = divide_up(left, most_bits);
    const int bits = left <= (stride == 1 ? tile_bits : most_bits) ? left
                     : left > passes * round_bits                  ? most_bits
                                                                   : round_bits;
    FftPass pass = {values->data, values->spare, values->points,          length,
                    stride,       1 << bits,     1 << (tile_bits - bits), sign};
    if (!is_whole(&pass)) pass.lines = min_of(pass.lines, stride > 1 ? stride : length >> bits);
    while (pass.lines > 4 && pass.lines * paag_count() > pass.points >> bits) pass.lines /= 2;
    fft_pass(&pass, pad.data, 1 << tile_bits);
    *values = (FftData){values->spare, values->data, values->points};
    length >>= bits;
    stride <<= bits;
  }
}
