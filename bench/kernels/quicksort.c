// Integer, branchy, with calls: a recursive quicksort of short random lists.
#define ROUNDS 300
#include "kernel.h"

enum { LISTS = 256, LENGTH = 500 };
static uint32_t lists[LISTS][LENGTH];

static void sort(uint32_t* first, uint32_t* last) {
  while (first < last) {
    const uint32_t pivot = first[(last - first) / 2];
    uint32_t *low = first, *high = last;
    while (low <= high) {
      while (*low < pivot) low++;
      while (*high > pivot) high--;
      if (low > high) break;
      const uint32_t held = *low;
      *low++ = *high;
      *high-- = held;
    }
    sort(first, high);
    first = low;
  }
}

static void prepare(void) {}

static uint32_t work(int round) {
  uint32_t digest = 0;
  FOR_MY(number, LISTS) {
    uint32_t* list = lists[number];
    for (int i = 0; i < LENGTH; i++) list[i] = scramble((round * LISTS + number) * LENGTH + i);
    sort(list, list + LENGTH - 1);
    digest += list[number];
  }
  return digest;
}
