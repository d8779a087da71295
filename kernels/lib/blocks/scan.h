/* Prefix sums and searches across a launch. Every worker must make the same call. */
#pragma once

#include "kernels/lib/blocks/share.h"

/* Each worker adds up the rows above it and the workers before it in its own row. */
#define SCAN_WORKERS(name, type, reduce)                                                        \
  SHARED type name(type value, type* total) {                                                   \
    static type values[MOST_WORKERS], rows[64];                                                 \
    const type row = reduce(PAAG_ROW, value);                                                   \
    values[paag_id()] = value;                                                                  \
    if (paag_scope_id(PAAG_ROW) == 0) rows[paag_row()] = row;                                   \
    paag_barrier();                                                                             \
    type before = 0, all = 0;                                                                   \
    for (int i = 0; i < paag_rows(); all += rows[i++]) before = i == paag_row() ? all : before; \
    for (int i = paag_id() - paag_scope_id(PAAG_ROW); i < paag_id(); ++i) before += values[i];  \
    paag_barrier();                                                                             \
    *total = all;                                                                               \
    return before;                                                                              \
  }

/* type name(type value, type* total) gives the sum of `value` over the workers before this one,
   and in `*total` that of all. Each worker may count what it keeps, call this, and then write its
   own from there on: that is compaction. It includes a barrier. */
SCAN_WORKERS(scan_workers, uint32_t, paag_reduce_add)
SCAN_WORKERS(scan_workers_float, float, paag_reduce_fadd)
#undef SCAN_WORKERS

/* Replaces each value by the sum of those before it, and gives the sum of all. It begins and ends
   with a barrier. */
SHARED uint32_t scan_array(uint32_t* values, int count) {
  paag_barrier();
  const Range own = share_of(count);
  uint32_t sum = 0, total;
  for (int i = own.begin; i < own.end; ++i) sum += values[i];
  sum = scan_workers(sum, &total);
  for (int i = own.begin; i < own.end; ++i) {
    const uint32_t value = values[i];
    values[i] = sum;
    sum += value;
  }
  paag_barrier();
  return total;
}

/* An unsigned number that sorts as the float does, and the way back. */
INLINE uint32_t key_of_float(float value) {
  const int32_t bits = __builtin_bit_cast(int32_t, value);
  return bits ^ (bits >> 31 | 0x80000000U);
}

INLINE float float_of_key(uint32_t key) {
  return __builtin_bit_cast(float, key ^ (~(int32_t)key >> 31 | 0x80000000U));
}

typedef struct {
  float value;
  int index;
} Best;

/* The largest of the workers' values, with the lowest index that came with it. */
INLINE Best best_of_workers(float value, int index) {
  const float best = float_of_key(paag_reduce_maxu(PAAG_PARTITION, key_of_float(value)));
  return (Best){best, paag_reduce_min(PAAG_PARTITION, value == best ? index : INT32_MAX)};
}
