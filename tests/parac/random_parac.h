// What the programs that random_parac writes have in common: ParaC's meaning, spelt out in GNU C.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const int w[3][3] = {{1, -2, 1}, {3, 0, 4}, {-1, 2, 1}};

static inline int least(int a, int b) { return a < b ? a : b; }
static inline int most(int a, int b) { return a > b ? a : b; }

static inline int clip(int value) {
  if (value < 0) return 0;
  if (value > 255) return 255;
  return value;
}

static inline int curve(int value) {
  return 200 * (value / (abs(value) + 9.5f)) + 70.0f / (value + 0.5f);
}

// The border rule that every case has.
#define AT(m, row, column)                                              \
  ({                                                                    \
    const int r_ = (row), c_ = (column);                                \
    const int r = r_ < 0 ? -r_ : least(r_, R - 1);                      \
    (c_ < 0 ? 300 : m[r][c_ < C ? c_ : 2 * C - 2 - c_]) + 7 * (r_ < 0); \
  })

// Kinds 1 and 2 are the minimum and maximum; the others are sums.
#define FOLD(kind, rows, columns, term)                                             \
  ({                                                                                \
    int all = kind == 1 ? 1 << 30 : kind == 2 ? -(1 << 30) : 0;                     \
    for (int i = 0; i < (rows); i++) {                                              \
      for (int j = 0; j < (columns); j++) {                                         \
        const int one = term;                                                       \
        all = kind == 1 ? least(all, one) : kind == 2 ? most(all, one) : all + one; \
      }                                                                             \
    }                                                                               \
    all;                                                                            \
  })

#define WINDOW(kind, m, row, rows, column, columns, step) \
  FOLD(kind, rows, columns, AT(m, row + i, column + step * j) * (kind == 3 ? w[i][j] : 1))

// Some stretches have only small values, which tables hold.
static inline void* noise(size_t count, size_t size) {
  unsigned char* bytes = malloc(count * size);
  for (size_t i = 0; i < count * size; i++)
    bytes[i] = i / 997 % 2 ? rand() : i % size ? 0 : rand() % 8;
  return bytes;
}

#define COMPARE(seed, rows, columns, A, B, T, O, ...)                                    \
  void *a = noise(rows * columns, sizeof(A)), *b = noise(rows * columns, sizeof(B));     \
  static T t[2][rows][columns];                                                          \
  static O o[2][2 * rows][3 * columns];                                                  \
  memset(o, 1, sizeof o);                                                                \
  const int differ = plain_##seed(__VA_ARGS__, a, b, t[0], o[0]) !=                      \
                         parac_##seed(__VA_ARGS__, a, b, t[1], o[1]) ||                  \
                     memcmp(t[0], t[1], sizeof t[0]) || memcmp(o[0], o[1], sizeof o[0]); \
  if (differ) printf("seed %d differs from plain C\n", seed);                            \
  return differ
