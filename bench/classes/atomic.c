// A histogram of atomic counts.
#include <stdatomic.h>

#include "class.h"

atomic_uint counts[4096];

static uint32_t work(int steps) {
  uint32_t x = paag_id();
  for (int i = 0; i < steps; i++)
    atomic_fetch_add_explicit(&counts[(x = stir(x)) % 4096], 1, memory_order_relaxed);
  return x;
}
