// A stream through memory by threads that change at every miss. Run it with --threads.
#include "class.h"

enum { WORDS = 1 << 20 };
uint32_t table[WORDS];

static uint32_t work(int steps) {
  const uint32_t first = paag_id() * (WORDS / paag_count());
  uint32_t x = 0;
  for (int i = 0; i < 8 * steps; i++) x = stir(x + table[(first + i) % WORDS]);
  return x;
}
