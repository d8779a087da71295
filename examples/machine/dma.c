// Transposes a picture tile by tile, in the scratchpads. With two buffers each way, DMA fetches the
// next tile and writes back the last while the PE works on this one.
//
//   paag-cc -O2 dma.c -o dma.elf
//   paag-sim dma.elf --pes 2x2
#include <paag.h>
#include <stdio.h>

enum { TILE = 12, ACROSS = 5, DOWN = 4, WIDTH = ACROSS * TILE, HEIGHT = DOWN * TILE };

static uint8_t picture[HEIGHT][WIDTH], turned[WIDTH][HEIGHT];
static PAAG_SCRATCHPAD uint8_t in[2][TILE][TILE], out[2][TILE][TILE];

static paag_ticket fetch(int tile, int buffer) {
  const uint8_t* corner = &picture[tile / ACROSS * TILE][tile % ACROSS * TILE];
  return paag_dma_get_2d(in[buffer], TILE, corner, WIDTH, TILE, TILE);
}

static void transpose(void* unused) {
  (void)unused;
  if (paag_id() >= ACROSS * DOWN) return;
  paag_ticket fetched = fetch(paag_id(), 0);
  for (int tile = paag_id(), buffer = 0; tile < ACROSS * DOWN; tile += paag_count(), buffer ^= 1) {
    // Transfers finish in order, so the one that last used out[buffer] is over too.
    paag_dma_wait(fetched);
    if (tile + paag_count() < ACROSS * DOWN) fetched = fetch(tile + paag_count(), buffer ^ 1);

    for (int y = 0; y < TILE; y++) {
      for (int x = 0; x < TILE; x++) out[buffer][x][y] = in[buffer][y][x];
    }
    uint8_t* corner = &turned[tile % ACROSS * TILE][tile / ACROSS * TILE];
    paag_dma_put_2d(corner, HEIGHT, out[buffer], TILE, TILE, TILE);
  }
  // A worker's end waits for its PE's transfers.
}

int main(void) {
  for (int i = 0; i < HEIGHT * WIDTH; i++) picture[i / WIDTH][i % WIDTH] = i % 251 + 1;
  // Threads would share the buffers.
  paag_launch(&(paag_partition){.entry = transpose, .threads = 1}, 1);

  int right = 0;
  for (int y = 0; y < HEIGHT; y++) {
    for (int x = 0; x < WIDTH; x++) right += turned[x][y] == picture[y][x];
  }
  printf("%d of %d pixels are right\n", right, HEIGHT * WIDTH);
  return right != HEIGHT * WIDTH;
}
