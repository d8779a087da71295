// Four small kernels, each of which strains one thing that SIMD and MIMD do differently.
// docs/results.md has what comes out.
//
//   crossover diverge PERCENT | stride WORDS interleaved|blocked | gather | code
#include <paag.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef CODE_KIB
#define CODE_KIB 1
#endif

enum { ITEMS = 1 << 16, TABLE_WORDS = 1 << 21, CODE_INSTRUCTIONS = 1 << 22 };

static uint32_t amount;
static int blocked;
static uint32_t* table;
uint32_t results[64 * 64 * 8];

static uint32_t scrambled(uint32_t x) {
  x *= 0x9e3779b1;
  return (x ^ x >> 15) * 0x85ebca6b;
}

// In assembly, so that the compiler can neither shorten the work nor merge two paths.
#define REPEAT(instruction, times, x, y) \
  __asm__ volatile(".rept %2\n" instruction " %0, %0, %1\n.endr" : "+r"(x) : "r"(y), "i"(times))

// Each item takes a path of 64 instructions: the common one, or with a chance of `amount` percent
// one of four others.
static void diverge(void* unused) {
  (void)unused;
  const uint32_t limit = (1 << 24) * amount / 100;
  uint32_t sum = 0;
  for (uint32_t item = paag_id(); item < 2 * ITEMS; item += paag_count()) {
    const uint32_t lot = scrambled(item) >> 8;
    if (lot >= limit) {
      REPEAT("add", 64, sum, item);
    } else if (lot < limit / 4) {
      REPEAT("sub", 64, sum, item);
    } else if (lot < limit / 2) {
      REPEAT("and", 64, sum, item);
    } else if (lot < limit / 4 * 3) {
      REPEAT("or", 64, sum, item);
    } else {
      REPEAT("xor", 64, sum, item);
    }
  }
  results[paag_id()] = sum;
}

// Items lie `amount` words apart. Workers take them in turn, or a block each.
static void stride(void* unused) {
  (void)unused;
  const uint32_t share = ITEMS / paag_count();
  const uint32_t* word = table + paag_id() * (blocked ? share : 1) * amount;
  const uint32_t step = (blocked ? 1 : paag_count()) * amount;
  uint32_t sum = 0;
  for (uint32_t i = 0; i < share; i++, word += step) REPEAT("add", 8, sum, *word);
  results[paag_id()] = sum;
}

// Items lie anywhere in 8 MiB, so nearly every load waits for DRAM.
static void gather(void* unused) {
  (void)unused;
  uint32_t sum = 0;
  for (uint32_t item = paag_id(); item < ITEMS; item += paag_count()) {
    REPEAT("add", 32, sum, table[scrambled(item) / (UINT32_MAX / TABLE_WORDS + 1)]);
  }
  results[paag_id()] = sum;
}

// The same number of instructions, in a loop of CODE_KIB.
static void code(void* unused) {
  (void)unused;
  enum { BODY = CODE_KIB * 256 };
  uint32_t sum = 0;
  for (int round = paag_id(); round < CODE_INSTRUCTIONS / BODY; round += paag_count()) {
    REPEAT("add", BODY, sum, round);
  }
  results[paag_id()] = sum;
}

int main(int argc, char** argv) {
  static const struct {
    const char* name;
    void (*body)(void*);
  } kKernels[] = {{"diverge", diverge}, {"stride", stride}, {"gather", gather}, {"code", code}};
  amount = argc > 2 ? atoi(argv[2]) : 0;
  blocked = argc > 3 && strcmp(argv[3], "blocked") == 0;
  table = calloc(TABLE_WORDS + ITEMS * amount, sizeof *table);
  for (int i = 0; i < 4 && argc > 1 && table != NULL; i++) {
    if (strcmp(argv[1], kKernels[i].name) != 0) continue;
    paag_parallel(kKernels[i].body, NULL);
    return 0;
  }
  fputs("usage: crossover diverge PERCENT | stride WORDS interleaved|blocked | gather | code\n",
        stderr);
  return 2;
}
