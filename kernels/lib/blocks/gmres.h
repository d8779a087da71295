/* Dense linear systems, by a whole launch. Every worker must make the same call. */
#pragma once

#include <math.h>

#include "kernels/lib/blocks/share.h"

typedef struct {
  const float* entries;
  int rows, columns;
  int stride; /* floats from one row to the next */
} Matrix;

enum { ROWS_AT_ONCE = 4, MOST_COLUMNS_AT_ONCE = 256, GMRES_RESTART = 50 };

/* A tile is a piece of the vector, then the same columns of a few rows. */
INLINE paag_ticket fetch_tile(float* tile, int width, const Matrix* a, const float* x, Range rows,
                              int column) {
  const int bytes = min_of(width, a->columns - column) * sizeof(float);
  paag_dma_get_unfenced(tile, x + column, bytes);
  return paag_dma_get_2d_unfenced(
      tile + width, width * sizeof(float), a->entries + rows.begin * a->stride + column,
      a->stride * sizeof(float), bytes, min_of(ROWS_AT_ONCE, rows.end - rows.begin));
}

/* This worker's share of the rows of `a`, times `x`, goes to `own` from its start. Both come by
   DMA, so a barrier must lie between their writing and this call, and another before the next. */
SHARED void multiply_share(const Matrix* a, const float* x, float* own) {
  const paag_buffer pad = scratchpad_share();
  const int room = pad.size / (2 * (ROWS_AT_ONCE + 1) * sizeof(float));
  const int width = min_of(room < 8 ? room : room & -8, MOST_COLUMNS_AT_ONCE);
  float *current = pad.data, *other = current + (ROWS_AT_ONCE + 1) * width;
  Range rows = share_of(a->rows);
  if (rows.begin == rows.end) return;
  paag_ticket coming = fetch_tile(other, width, a, x, rows, 0);
  for (; rows.begin < rows.end; rows.begin += ROWS_AT_ONCE, own += ROWS_AT_ONCE) {
    float sums[ROWS_AT_ONCE] = {};
    for (int column = 0; column < a->columns; column += width) {
      float* const tile = other;
      const paag_ticket ticket = coming;
      other = current;
      current = tile;
      const int is_last = column + width >= a->columns;
      const Range next = {rows.begin + (is_last ? ROWS_AT_ONCE : 0), rows.end};
      if (next.begin < next.end)
        coming = fetch_tile(other, width, a, x, next, is_last ? 0 : column + width);
      paag_dma_wait_unfenced(ticket);
      const int count = min_of(width, a->columns - column);
      _Pragma("unroll 4") for (int i = 0; i < count; ++i) {
        UNROLLED for (int row = 0; row < ROWS_AT_ONCE; ++row) sums[row] +=
            tile[(row + 1) * width + i] * tile[i];
      }
    }
    UNROLLED for (int row = 0; row < ROWS_AT_ONCE; ++row) {
      if (rows.begin + row < rows.end) own[row] = sums[row];
    }
  }
}

typedef struct {
  int iterations;
  float residual; /* its length over that of the right side */
} Convergence;

/* In serial code: the Krylov vectors of gmres(). */
SHARED float* make_krylov_basis(int rows) {
  return allocate(rows, (GMRES_RESTART + 1) * sizeof(float));
}

SHARED float dot_of_shares(const float* a, const float* b, Range own) {
  float sum = 0;
  for (int i = own.begin; i < own.end; ++i) sum += a[i] * b[i];
  return paag_reduce_fadd(PAAG_PARTITION, sum);
}

SHARED void add_to_share(float* to, const float* from, float factor, Range own) {
  for (int i = own.begin; i < own.end; ++i) to[i] += factor * from[i];
}

/* Gives the length that it had. */
SHARED float normalise_shares(float* vector, Range own) {
  const float size = sqrtf(dot_of_shares(vector, vector, own)), scale = size > 0 ? 1 / size : 0;
  for (int i = own.begin; i < own.end; ++i) vector[i] *= scale;
  return size;
}

/* One cycle of at most `most` steps from the unit residual in `basis`, which was `size` long. Every
   worker keeps the small least-squares problem for itself. Gives the steps taken. */
SHARED int gmres_cycle(const Matrix* a, float* x, float* basis, float size, float goal, int most) {
  const Range own = share_of(a->rows);
  float upper[GMRES_RESTART * (GMRES_RESTART + 1) / 2]; /* column by column */
  float cosines[GMRES_RESTART], sines[GMRES_RESTART], right[GMRES_RESTART + 1];
  right[0] = size;
  int steps = 0;
  for (; steps < most && fabsf(right[steps]) > goal; ++steps) {
    float *next = basis + (steps + 1) * a->rows, *column = upper + steps * (steps + 1) / 2;
    paag_barrier();
    multiply_share(a, next - a->rows, next + own.begin);
    for (int k = 0; k <= steps; ++k) {
      column[k] = dot_of_shares(next, basis + k * a->rows, own);
      add_to_share(next, basis + k * a->rows, -column[k], own);
    }
    const float below = normalise_shares(next, own);
    for (int k = 0; k < steps; ++k) {
      const float above = column[k];
      column[k] = cosines[k] * above + sines[k] * column[k + 1];
      column[k + 1] = cosines[k] * column[k + 1] - sines[k] * above;
    }
    const float diagonal = sqrtf(column[steps] * column[steps] + below * below);
    cosines[steps] = column[steps] / diagonal;
    sines[steps] = below / diagonal;
    column[steps] = diagonal;
    right[steps + 1] = -sines[steps] * right[steps];
    right[steps] *= cosines[steps];
  }
  for (int k = steps - 1; k >= 0; --k) {
    const float* column = upper + k * (k + 1) / 2;
    const float weight = right[k] / column[k];
    for (int i = 0; i < k; ++i) right[i] -= weight * column[i];
    add_to_share(x, basis + k * a->rows, weight, own);
  }
  return steps;
}

/* Solves a x = b by restarted GMRES (Saad and Schultz), until the residual is `tolerance` times b
   or after `most` products. `x` must start as zeros. It begins and ends with a barrier. */
SHARED Convergence gmres(const Matrix* a, const float* b, float* x, float* basis, float tolerance,
                         int most) {
  const Range own = share_of(a->rows);
  paag_barrier();
  for (int i = own.begin; i < own.end; ++i) basis[i] = b[i];
  const float first = normalise_shares(basis, own), goal = tolerance * first;
  int iterations = 0;
  float size = first;
  while (size > goal && iterations < most) {
    /* A little beyond the goal, since rounding leaves the true residual above the estimate. */
    iterations +=
        gmres_cycle(a, x, basis, size, goal / 2, min_of(GMRES_RESTART, most - iterations));
    paag_barrier();
    multiply_share(a, x, basis + own.begin);
    for (int i = own.begin; i < own.end; ++i) basis[i] = b[i] - basis[i];
    size = normalise_shares(basis, own);
  }
  paag_barrier();
  return (Convergence){iterations, first == 0 ? 0 : size / first};
}
