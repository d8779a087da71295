// A worker's asynchronous copies.
#pragma once

#include <stdint.h>

#include "kernels/abi/opencl.h"

enum { OPENCL_EVENT_SLOTS = 16 };

// An event is 1 + the number of a slot, which holds the DMA ticket of its last copy. Slots are
// taken in turn; one that is taken again only makes its older event wait for longer.
typedef struct {
  uint32_t last;
  uint32_t wrote_memory;
  uint32_t tickets[OPENCL_EVENT_SLOTS];
} OpenclEvents;
