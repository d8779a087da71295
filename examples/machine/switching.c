// A launch that changes its mode on the way. While all do the same, SIMD fetches each instruction
// once for a whole row. When each takes its own path, MIMD keeps every PE busy. The result is that
// of either pure mode; the summary shows what each of the three launches cost.
//
//   paag-cc -O2 switching.c -o switching.elf
//   paag-sim switching.elf
#include <paag.h>
#include <stdio.h>

enum { ITEMS = 48 };

static uint32_t seeds[ITEMS];

static uint32_t scramble(uint32_t word) {
  for (int round = 0; round < 16; round++) word = (word ^ word >> 15) * 0x2c1b3c6dU + 1;
  return word;
}

static uint32_t collatz_length(uint32_t number) {
  uint32_t length = 0;
  for (; number > 1; length++) number = number % 2 ? 3 * number + 1 : number / 2;
  return length;
}

static void work(uint32_t* total, enum paag_mode for_lengths) {
  for (int i = paag_id(); i < ITEMS; i += paag_count()) seeds[i] = scramble(i) % 1000;

  // A switch is also a barrier.
  if (for_lengths != paag_current_mode()) {
    paag_switch(for_lengths);
  } else {
    paag_barrier();
  }

  uint32_t sum = 0;
  for (int i = paag_id(); i < ITEMS; i += paag_count()) sum += collatz_length(seeds[ITEMS - 1 - i]);
  sum = paag_reduce_add(PAAG_PARTITION, sum);
  if (paag_id() == 0) *total = sum;
}

static void pure(void* total) { work(total, paag_current_mode()); }
static void switching(void* total) { work(total, PAAG_MIMD); }

static unsigned run(void (*entry)(void*), enum paag_mode mode) {
  uint32_t total = 0;
  paag_launch(&(paag_partition){.entry = entry, .argument = &total, .mode = mode, .threads = 1}, 1);
  return total;
}

int main(void) {
  const unsigned simd = run(pure, PAAG_SIMD), mimd = run(pure, PAAG_MIMD);
  const unsigned both = run(switching, PAAG_SIMD);
  printf("SIMD %u, MIMD %u, switching %u\n", simd, mimd, both);
  return simd != both || mimd != both;
}
