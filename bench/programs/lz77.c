// Finds repeats in a text through hash chains.
#define ROUNDS 400
#include "bench/kernels/kernel.h"

enum { LENGTH = 8192, BUCKETS = 512, LONGEST = 32 };

static uint8_t text[LENGTH + LONGEST];
static uint16_t latest[BUCKETS], earlier[LENGTH];

static void prepare(void) {}

static uint32_t work(int round) {
  for (int i = 0; i < LENGTH; i++) {
    const uint32_t dice = scramble(i / 6 + round);
    text[i] = i > 300 && dice % 4 != 0 ? text[i - 1 - (dice >> 24)] : 'a' + scramble(i) % 8;
  }
  for (int i = 0; i < BUCKETS; i++) latest[i] = 0;
  uint32_t digest = 0;
  for (int at = 1, best; at < LENGTH; at += best) {
    uint16_t* bucket = &latest[(text[at] << 6 ^ text[at + 1] << 3 ^ text[at + 2]) % BUCKETS];
    int from = 0;
    best = 1;
    for (int other = *bucket, tries = 16; other != 0 && tries-- > 0; other = earlier[other]) {
      int length = 0;
      while (length < LONGEST && text[other + length] == text[at + length]) length++;
      if (length > best) best = length, from = other;
    }
    earlier[at] = *bucket;
    *bucket = at;
    digest = digest * 31 + (best > 1 ? (at - from) << 8 | best : text[at]);
  }
  return digest;
}
