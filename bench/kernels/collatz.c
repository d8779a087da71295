// Integer, branchy: loops whose length differs from one number to the next.
#define ROUNDS 70
#include "kernel.h"

enum { NUMBERS = 1 << 16 };

static void prepare(void) {}

static uint32_t work(int round) {
  uint32_t digest = round;
  FOR_MY(number, NUMBERS) {
    for (uint32_t x = scramble(number + round) % 100000 + 1; x != 1; digest++) {
      x = x % 2 == 0 ? x / 2 : 3 * x + 1;
    }
  }
  return digest - round;
}
