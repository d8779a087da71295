// Library code that is far larger than the instruction cache.
#include <stdio.h>
#include <stdlib.h>

#include "class.h"

static uint32_t work(int steps) {
  uint32_t x = paag_id();
  char text[40];
  for (int i = 0; i <= steps / 200; i++) {
    snprintf(text, sizeof text, "%u %08x %s", x % 1000, x, "PAAG");
    x = stir(x + strtoul(text, NULL, 10));
  }
  return x;
}
