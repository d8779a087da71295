// Integer, regular, with no memory access: an add-rotate-xor permutation over a counter.
#define ROUNDS 190
#include "kernel.h"

enum { BLOCKS = 1 << 16 };

static inline uint32_t rotated(uint32_t x, int by) { return x << by | x >> (32 - by); }

static void prepare(void) {}

static uint32_t work(int round) {
  uint32_t digest = 0;
  FOR_MY(block, BLOCKS) {
    uint32_t a = block, b = round, c = 0x61707865, d = 0x3320646e;
    for (int pass = 0; pass < 18; pass++) {
      a += b, d = rotated(d ^ a, 16);
      c += d, b = rotated(b ^ c, 12);
      a += b, d = rotated(d ^ a, 8);
      c += d, b = rotated(b ^ c, 7);
    }
    digest += a ^ b ^ c ^ d;
  }
  return digest;
}
