/* What the programs of random_loops.cpp share. Each loop is called with several lengths, and with
   pointers that are apart, overlap, or lead to the scratchpad. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef __paag__
#include <paag.h>
#else
#define PAAG_SCRATCHPAD
#endif

enum { LONGEST = 100, SIZE = 4 * LONGEST };

typedef uint32_t Quad __attribute__((vector_size(16)));
typedef struct Link {
  struct Link* next;
  uint32_t value;
} Link;

static struct {
  uint32_t words[SIZE], first[SIZE], second[SIZE], counts[16], scalar;
  uint16_t halves[SIZE];
  uint8_t viewed[SIZE];
} memory;
static uint8_t bytes[SIZE];
static uint32_t table[64], results[SIZE];
static Link links[16];
static PAAG_SCRATCHPAD uint32_t near[SIZE];
struct {
  uint8_t* data;
  int count;
} view;

static inline uint32_t rotate(uint32_t x, uint32_t n) { return x << (n & 31) | x >> (-n & 31); }
__attribute__((noinline)) static uint32_t mix(uint32_t x, uint32_t y) { return x * 40503 ^ y >> 3; }
__attribute__((noinline)) static uint32_t swap(uint32_t* at, uint32_t x) {
  const uint32_t old = *at;
  *at = x;
  return old;
}
static inline uint32_t copy_sum(uint32_t* restrict to, const uint32_t* restrict from, uint32_t x) {
  return *to = *from + x;
}

static uint32_t hash(uint32_t sum, const void* data, size_t size) {
  for (size_t at = 0; at < size; at += 4) {
    uint32_t word;
    memcpy(&word, (const char*)__builtin_assume_aligned(data, 4) + at, 4);
    sum = rotate(sum, 5) * 31 + word;
  }
  return sum;
}

static void fill(void) {
  uint32_t noise = 1;
  for (int i = 0; i < SIZE; i++) {
    noise = noise * 1664525 + 1013904223;
    memory.words[i] = noise, memory.first[i] = noise * 3 >> 4, memory.second[i] = ~noise >> 7;
    memory.halves[i] = noise >> 9, memory.viewed[i] = noise >> 13, bytes[i] = noise >> 21;
    near[i] = noise >> 2, table[i % 64] = noise >> 5;
    links[i % 16] = (Link){&links[(i * 5 + 3) % 16], noise >> 3};
  }
}

static void try_loop(int seed, uint32_t (*loop)(uint32_t*, uint32_t*, int)) {
  const struct {
    uint32_t *p, *q;
    int n;
  } calls[] = {{memory.first, memory.second, LONGEST}, {memory.second, memory.first, 1},
               {memory.first, memory.first, 9},        {memory.first + 3, memory.first, 37},
               {memory.first, memory.second, 0},       {near, memory.second, 5},
               {memory.first, memory.first + 50, 67}};
  fill();
  uint32_t sum = 0;
  for (size_t k = 0; k < sizeof calls / sizeof *calls; k++) {
    view.data = k == 2 ? bytes : memory.viewed, view.count = calls[k].n;
    sum = sum * 31 + loop(calls[k].p, calls[k].q, calls[k].n);
  }
  for (int i = 0; i < SIZE; i++) sum = sum * 31 + bytes[i];
  sum = hash(hash(hash(sum, &memory, sizeof memory), results, sizeof results), near, sizeof near);
  printf("seed %d: %08lx\n", seed, (unsigned long)sum);
}
