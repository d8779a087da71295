// The frame of a benchmark kernel. Its digest does not depend on the number of workers, so the
// array's can be checked against QEMU's.
#pragma once

#include <paag.h>

#ifdef __paag__
#include <stdio.h>
#endif

// Each kernel's ROUNDS gives about 3 billion instructions; -DPERCENT=1 gives a hundredth.
#ifndef PERCENT
#define PERCENT 100
#endif
#define SCALED(rounds) (((rounds) * PERCENT + 99) / 100)

// This worker's share of 0 to count - 1.
#define FOR_MY(i, count)                                       \
  for (int i = (count) * paag_id() / paag_count(),             \
           i##_end = (count) * (paag_id() + 1) / paag_count(); \
       i < i##_end; i++)

static void prepare(void);
static uint32_t work(int round);  // gives this worker's part of the digest

static inline uint32_t scramble(uint32_t x) {
  x = (x + 1) * 0x9e3779b1;
  x = (x ^ x >> 15) * 0x85ebca6b;
  return x ^ x >> 13;
}

static uint32_t digests[64 * 64];

static void worker(void* unused) {
  (void)unused;
  prepare();
  uint32_t digest = 0;
  for (int round = 0; round < SCALED(ROUNDS); round++) {
    paag_barrier();
    digest += work(round) * (2 * round + 1);
  }
  digests[paag_id()] = digest;
}

int main(void) {
  paag_parallel(worker, NULL);
  uint32_t digest = 0;
  for (int i = 0; i < paag_count(); i++) digest += digests[i];
  static char text[9];
  for (int i = 0; i < 8; i++) text[i] = "0123456789abcdef"[digest >> (28 - 4 * i) & 15];
  puts(text);
  return 0;
}
