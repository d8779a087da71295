/* A stable radix sort of (key, value) pairs by a whole launch. */
#pragma once

#include "kernels/lib/blocks/scan.h"

typedef struct {
  uint32_t key, value;
} Pair;

enum { SORT_DIGIT_BITS = 8 };

typedef struct {
  Pair* spare;
  uint32_t* places; /* for each digit, then each worker */
} Sorter;

/* In serial code: room to sort `most` pairs in a launch no larger than paag_parallel's. */
SHARED Sorter* make_sorter(int most) {
  Sorter* sorter = allocate(1, sizeof *sorter);
  sorter->spare = allocate(most, sizeof(Pair));
  sorter->places = allocate(paag_count() << SORT_DIGIT_BITS, sizeof(uint32_t));
  return sorter;
}

SHARED void sort_by_digit(uint32_t* places, const Pair* from, Pair* to, int count, int shift,
                          int digits) {
  const Range own = share_of(count);
  uint32_t* column = places + paag_id();
  uint32_t next[1 << SORT_DIGIT_BITS];
  for (int digit = 0; digit < digits; ++digit) next[digit] = 0;
  for (int i = own.begin; i < own.end; ++i) ++next[from[i].key >> shift & (digits - 1)];
  for (int digit = 0; digit < digits; ++digit) column[digit * paag_count()] = next[digit];
  scan_array(places, digits * paag_count());
  for (int digit = 0; digit < digits; ++digit) next[digit] = column[digit * paag_count()];
  for (int i = own.begin; i < own.end; ++i) {
    const Pair pair = from[i];
    to[next[pair.key >> shift & (digits - 1)]++] = pair;
  }
  paag_barrier();
}

/* Every worker must make the same call. Keys are below 2^bits; see key_of_float for others. It
   begins and ends with a barrier. */
SHARED void sort_pairs(Sorter* sorter, Pair* pairs, int count, int bits) {
  /* Each digit costs a worker as much as a pair does, so small shares get short digits. */
  const int share = count / paag_count() | 8;
  const int longest = min_of(30 - __builtin_clz(share), SORT_DIGIT_BITS);
  /* An even number of passes leaves the pairs where they were. */
  const int rounds = divide_up(bits, 2 * longest);
  paag_barrier();
  for (int pass = 0; pass < 2 * rounds; ++pass) {
    const Range digit = part_of(bits, pass, 2 * rounds);
    sort_by_digit(sorter->places, pass & 1 ? sorter->spare : pairs,
                  pass & 1 ? pairs : sorter->spare, count, digit.begin,
                  1 << (digit.end - digit.begin));
  }
}

/* For one worker: the first of the sorted pairs whose key is not below `key`. */
INLINE int first_with_key(const Pair* pairs, int count, uint32_t key) {
  int first = 0;
  while (count > 0) {
    const int half = count >> 1, below = pairs[first + half].key < key;
    first += below ? half + 1 : 0;
    count = below ? count - half - 1 : half;
  }
  return first;
}
