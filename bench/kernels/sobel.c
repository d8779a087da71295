// Integer, regular: edges of a grey image.
#define ROUNDS 110
#include "kernel.h"

enum { WIDTH = 1280, HEIGHT = 720 };
uint8_t image[HEIGHT][WIDTH], edges[HEIGHT][WIDTH];

static void prepare(void) {
  FOR_MY(y, HEIGHT) {
    for (int x = 0; x < WIDTH; x++) image[y][x] = (x + y) / 8 + scramble(y * WIDTH + x) % 32;
  }
}

static uint32_t work(int round) {
  uint32_t digest = 0;
  FOR_MY(band_row, HEIGHT - 2) {
    const uint8_t *up = image[band_row], *row = up + WIDTH, *down = row + WIDTH;
    uint8_t* out = edges[band_row + 1];
    for (int x = 1; x < WIDTH - 1; x++) {
      const int gx =
          up[x + 1] - up[x - 1] + 2 * (row[x + 1] - row[x - 1]) + down[x + 1] - down[x - 1];
      const int gy = down[x - 1] - up[x - 1] + 2 * (down[x] - up[x]) + down[x + 1] - up[x + 1];
      const int edge = __builtin_abs(gx) + __builtin_abs(gy);
      out[x] = edge > 255 ? 255 : edge;
    }
    digest += out[1 + round];
  }
  return digest;
}
