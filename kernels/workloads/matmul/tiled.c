/* A PE keeps a panel of b in its scratchpad and streams a past it. The sums stay in registers. */
#include "kernels/workloads/matmul/matmul.h"

MatmulJob job;

enum { ROWS = 5, COLS = 8, PANEL_COLS = 2 * COLS, DEPTH = 128, UNROLL = 8 };

typedef struct {
  float b[DEPTH][PANEL_COLS];
  float a[2][ROWS][DEPTH];
  float c[3][ROWS][PANEL_COLS]; /* coming, in use and leaving */
} Pad;

INLINE void add_outer_product(float sums[ROWS][COLS], const float* a, const float* b) {
  UNROLLED for (int j = 0; j < COLS; ++j) {
    UNROLLED for (int i = 0; i < ROWS; ++i) sums[i][j] += a[i * DEPTH] * b[j];
  }
}

SHARED void multiply_tile(const float* a, const float* b, float* c, int depth) {
  float sums[ROWS][COLS];
  UNROLLED for (int i = 0; i < ROWS * COLS; ++i) {
    sums[i / COLS][i % COLS] = c[i / COLS * PANEL_COLS + i % COLS];
  }
  const float* end = a + depth;
  for (const float* rest = a + (depth & -UNROLL); a != rest;
       a += UNROLL, b += UNROLL * PANEL_COLS) {
    UNROLLED for (int k = 0; k < UNROLL; ++k) add_outer_product(sums, a + k, b + k * PANEL_COLS);
  }
  for (; a != end; ++a, b += PANEL_COLS) add_outer_product(sums, a, b);
  UNROLLED for (int i = 0; i < ROWS * COLS; ++i) {
    c[i / COLS * PANEL_COLS + i % COLS] = sums[i / COLS][i % COLS];
  }
}

/* What lies beyond the matrices' edges is computed from stale numbers, and not stored. */
static void multiply_panel(Pad* pad, Range rows, int col, int k) {
  const int cols = min_of(PANEL_COLS, job.n - col), depth = min_of(DEPTH, job.k - k);
  paag_ticket arrived = get_block(*pad->b, PANEL_COLS, job.b + k * job.n + col, job.n, depth, cols);
  for (int row = rows.begin - ROWS, turn = 0, slot = 0; row < rows.end; row += ROWS, turn ^= 1) {
    const int next = row + ROWS, next_rows = min_of(ROWS, rows.end - next);
    float* c = *pad->c[slot];
    const paag_ticket due = arrived;
    slot = slot == 2 ? 0 : slot + 1;
    if (next_rows > 0) {
      get_block(*pad->a[turn], DEPTH, job.a + next * job.k + k, job.k, next_rows, depth);
      arrived =
          get_block(*pad->c[slot], PANEL_COLS, job.c + next * job.n + col, job.n, next_rows, cols);
    }
    if (row < rows.begin) continue;
    paag_dma_wait_unfenced(due);
    for (int j = 0; j < cols; j += COLS)
      multiply_tile(*pad->a[turn ^ 1], *pad->b + j, c + j, depth);
    const paag_ticket sent = put_block(c, PANEL_COLS, job.c + row * job.n + col, job.n,
                                       min_of(ROWS, rows.end - row), cols);
    /* The one before has left by now, which frees its slot. The next panel reads the last. */
    paag_dma_wait_unfenced(next_rows > 0 ? sent - 1 : sent);
  }
}

static int common_divisor(int a, int b) { return b == 0 ? a : common_divisor(b, a % b); }

void multiply_tiled(void*) {
  const paag_buffer pad = scratchpad_share();
  if (pad.size < sizeof(Pad)) refuse_small_scratchpad();
  /* The rows are cut into as few parts as give every PE the same number of pieces. */
  const int panels = divide_up(job.n, PANEL_COLS), tiles_down = divide_up(job.m, ROWS);
  const int parts = min_of(paag_count() / common_divisor(panels, paag_count()), tiles_down);
  for (int piece = paag_id(); piece < panels * parts; piece += paag_count()) {
    const Range tiles = part_of(tiles_down, piece / panels, parts);
    const Range rows = {tiles.begin * ROWS, min_of(tiles.end * ROWS, job.m)};
    for (int k = 0; k < job.k; k += DEPTH)
      multiply_panel(pad.data, rows, piece % panels * PANEL_COLS, k);
  }
}

int main(void) {
  /* Chains run down columns, so an array of one row has none. */
  launch_on_each_pe(job.is_systolic && paag_rows() > 1 ? multiply_systolic : multiply_tiled, NULL);
}
