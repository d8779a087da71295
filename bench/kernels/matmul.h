// The product of two square matrices of Element, row by row.
#pragma once

#include "kernel.h"

enum { SIZE = 192 };
Element a[SIZE][SIZE], b[SIZE][SIZE], product[SIZE][SIZE];

// Small whole numbers, whose products a float holds exactly.
static void prepare(void) {
  FOR_MY(i, SIZE) {
    for (int j = 0; j < SIZE; j++) {
      a[i][j] = scramble(i * SIZE + j) % 16;
      b[i][j] = scramble(~(i * SIZE + j)) % 16;
    }
  }
}

static uint32_t work(int round) {
  uint32_t digest = 0;
  FOR_MY(i, SIZE) {
    for (int j = 0; j < SIZE; j++) product[i][j] = round;
    for (int k = 0; k < SIZE; k++) {
      const Element factor = a[i][k];
      for (int j = 0; j < SIZE; j++) product[i][j] += factor * b[k][j];
    }
    digest += (uint32_t)product[i][round];
  }
  return digest;
}
