/* Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011). The numbers are a function of a key and a
   counter, so workers share no state, and a result need not depend on who computes it. */
#pragma once

#include "kernels/lib/blocks/share.h"

typedef struct {
  uint32_t words[4];
} Philox;

INLINE Philox philox(Philox counter, uint32_t key0, uint32_t key1) {
  UNROLLED for (int round = 0; round < 10; ++round) {
    const uint32_t* c = counter.words;
    const uint64_t first = 0xd2511f53ULL * c[0], second = 0xcd9e8d57ULL * c[2];
    counter = (Philox){{second >> 32 ^ c[1] ^ key0, second, first >> 32 ^ c[3] ^ key1, first}};
    key0 += 0x9e3779b9;
    key1 += 0xbb67ae85;
  }
  return counter;
}

/* A random word as a number from 0 to bound - 1. */
INLINE int scale_below(uint32_t word, uint32_t bound) { return (uint64_t)word * bound >> 32; }
