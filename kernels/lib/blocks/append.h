/* A list in memory to which all workers add, in no set order. */
#pragma once

#include "kernels/lib/blocks/share.h"

/* Adds records of `size` bytes, a multiple of 4. Past `most` they are only counted, and it gives
   false. Gather a few first, and call this where SIMD lanes are together: an atomic among lanes
   that have parted makes them take turns, and they may not meet again for long. */
INLINE bool append_records(void* list, int* length, int most, const void* records, int count,
                           int size) {
  typedef uint32_t __attribute__((may_alias)) Word;
  const int first = __atomic_fetch_add(length, count, __ATOMIC_RELAXED);
  if (first + count > most) return false;
  const int words = size / sizeof(Word);
  for (int i = 0; i < count * words; ++i) ((Word*)list)[first * words + i] = ((Word*)records)[i];
  return true;
}
