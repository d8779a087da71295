// Integer, regular: a 3x3 median filter by a sorting network.
#define ROUNDS 60
#include "kernel.h"

enum { WIDTH = 1280, HEIGHT = 720 };
uint8_t image[HEIGHT][WIDTH], smooth[HEIGHT][WIDTH];

static inline int least(int a, int b) { return a < b ? a : b; }
static inline int most(int a, int b) { return a < b ? b : a; }
static inline int middle(int a, int b, int c) { return most(least(a, b), least(most(a, b), c)); }

static void prepare(void) {
  FOR_MY(y, HEIGHT) {
    for (int x = 0; x < WIDTH; x++) image[y][x] = (x + y) / 8 + scramble(y * WIDTH + x) % 32;
  }
}

static uint32_t work(int round) {
  uint32_t digest = 0;
  FOR_MY(y, HEIGHT - 2) {
    for (int x = 0; x < WIDTH - 2; x++) {
      int low = 0, high = 255, middles[3];
      for (int i = 0; i < 3; i++) {
        const int a = image[y + i][x], b = image[y + i][x + 1], c = image[y + i][x + 2];
        low = most(low, least(least(a, b), c));
        high = least(high, most(most(a, b), c));
        middles[i] = middle(a, b, c);
      }
      smooth[y + 1][x + 1] = middle(low, middle(middles[0], middles[1], middles[2]), high);
    }
    digest += smooth[y + 1][1 + round];
  }
  return digest;
}
