// Arithmetic, with a branch that no host predicts.
#include "class.h"

static uint32_t work(int steps) {
  uint32_t x = paag_id();
  for (int i = 0; i < 16 * steps; i++) x = x & 256 ? stir(x) : x / (i | 1) + stir(i);
  return x;
}
