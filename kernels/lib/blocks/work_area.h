/* Room of its own for each worker: in the scratchpad if it fits there, else in memory. */
#pragma once

#include "kernels/lib/blocks/share.h"

typedef struct {
  char* memory; /* null if the scratchpad serves */
  size_t bytes;
} WorkAreas;

/* In serial code, for launches with that many threads a PE. */
INLINE WorkAreas make_work_areas(size_t bytes, int threads) {
  WorkAreas areas = {.bytes = (bytes + 7) & ~(size_t)7};
  if (areas.bytes * threads <= paag_scratchpad_rest().size) return areas;
  areas.memory = allocate(paag_rows() * paag_cols() * threads, areas.bytes);
  return areas;
}

/* It starts with whatever was left there. */
INLINE void* own_work_area(WorkAreas areas) {
  return areas.memory ? areas.memory + paag_id() * areas.bytes : scratchpad_share().data;
}
