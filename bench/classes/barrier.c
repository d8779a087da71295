// Barriers and reductions, a few instructions apart.
#include "class.h"

static uint32_t work(int steps) {
  uint32_t x = paag_id();
  for (int i = 0; i < steps; i++) {
    paag_barrier();
    x = stir(x + paag_reduce_xor(PAAG_ROW, x));
  }
  return x;
}
