// Scattered loads and stores, nearly all of which miss.
#include "class.h"

enum { WORDS = 1 << 20 };
uint32_t table[WORDS], results[WORDS];

static uint32_t work(int steps) {
  const uint32_t share = WORDS / paag_count();
  uint32_t x = paag_id();
  for (int i = 0; i < steps; i++) {
    x = stir(x + table[x % WORDS]);
    if (i % 4 == 0) results[paag_id() * share + x % share] = x;
  }
  return x;
}
