/* The blocks that sort and scan, against qsort and serial loops. */
#include <assert.h>
#include <string.h>

#include "kernels/lib/blocks/sort.h"

enum { MOST = 2500 };

static Pair pairs[MOST], expected[MOST];
static uint32_t values[MOST], total;
static Sorter* sorter;
static int count, bits, taken, visits[MOST];

static void work(void*) {
  sort_pairs(sorter, pairs, count, bits);
  const uint32_t sum = scan_array(values, count);
  if (paag_id() == paag_count() - 1) total = sum;
  for (Range range; take_work(&taken, 7, count, &range);) {
    for (int i = range.begin; i < range.end; ++i) ++visits[i];
  }
}

static int by_key_then_value(const void* left, const void* right) {
  const Pair *a = left, *b = right;
  return a->key != b->key ? (a->key < b->key ? -1 : 1) : (int)(a->value - b->value);
}

static void try(int new_count, int new_bits) {
  count = new_count, bits = new_bits, taken = 0;
  for (int i = 0; i < count; ++i) {
    pairs[i] = expected[i] = (Pair){(rand() * 2654435761U) >> (32 - bits), i};
    values[i] = i;
    visits[i] = 0;
  }
  paag_parallel(work, NULL);
  qsort(expected, count, sizeof(Pair), by_key_then_value);
  assert(memcmp(pairs, expected, count * sizeof(Pair)) == 0);
  assert((int)total == count * (count - 1) / 2);
  for (int i = 0; i < count; ++i) {
    assert((int)values[i] == i * (i - 1) / 2 && visits[i] == 1);
    const int first = first_with_key(pairs, count, pairs[i].key);
    assert(pairs[first].key == pairs[i].key && (first == 0 || pairs[first - 1].key < pairs[i].key));
  }
}

int main(void) {
  sorter = make_sorter(MOST);
  try(0, 8);
  try(1, 1);
  try(5, 32);
  try(301, 3);
  try(MOST, 17);
  try(MOST, 32);

  const float rising[] = {-1e30F, -1, -1e-40F, 0, 1e-40F, 2, 1e30F};
  for (int i = 1; i < 7; ++i) {
    assert(key_of_float(rising[i - 1]) < key_of_float(rising[i]));
    assert(float_of_key(key_of_float(rising[i - 1])) == rising[i - 1]);
  }
}
