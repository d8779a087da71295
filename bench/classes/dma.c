// Tiles that come and go by DMA, with a little work on each word.
#include "class.h"

enum { WORDS = 1 << 21, TILE = 64 };
uint32_t table[WORDS];
PAAG_SCRATCHPAD uint32_t tile[TILE];

static uint32_t work(int steps) {
  const uint32_t tiles = WORDS / TILE / paag_count();
  for (int i = 0; i <= steps / 16; i++) {
    uint32_t* home = &table[(paag_id() * tiles + i % tiles) * TILE];
    paag_dma_wait(paag_dma_get(tile, home, sizeof tile));
    for (int k = 0; k < TILE; k++) tile[k] = stir(tile[k]);
    paag_dma_wait(paag_dma_put(home, tile, sizeof tile));
  }
  return tile[0];
}
