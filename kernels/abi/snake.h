/* The path on which pipelines lie: east along the first row, west along the second, and so on.
   Each PE on it is a neighbour of the next, whatever the array's shape. */
#ifndef PAAG_ABI_SNAKE_H
#define PAAG_ABI_SNAKE_H

/* How far along the path a PE is. */
static inline int paag_snake_step(int row, int col, int cols) {
  return row * cols + (row % 2 == 0 ? col : cols - 1 - col);
}

static inline int paag_snake_row(int step, int cols) { return step / cols; }

static inline int paag_snake_col(int step, int cols) {
  return step / cols % 2 == 0 ? step % cols : cols - 1 - step % cols;
}

#endif
