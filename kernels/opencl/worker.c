// How the workers share out a launch's pieces. The compiler inlines this into each kernel's entry.

#include <paag.h>
#include <stdbool.h>

#include "kernels/opencl/events.h"

// The compiler puts the kernel's work-item loops in the place of this call.
__attribute__((noduplicate)) void __cl_run_piece(const uint32_t values[OPENCL_VALUES]);

#define INLINE static inline __attribute__((always_inline))

INLINE uint32_t own(OpenclArea area) {
  return area.address + area.step_by_thread * paag_thread() + area.step_by_worker * paag_id();
}

// Divisions are slow, and most launches need few of them.
INLINE uint32_t divide(uint32_t* number, uint32_t radix) {
  const uint32_t whole = *number;
  *number = whole < radix ? 0 : radix == 1 ? whole : whole / radix;
  return whole - *number * radix;
}

INLINE void place(uint32_t* values, const OpenclLaunch* launch, enum opencl_cutting cutting,
                  int dimension, uint32_t position) {
  uint32_t* const value = values + dimension;
  uint32_t group = position, first = 0, items = value[OPENCL_LOCAL_SIZE];
  if (cutting == OPENCL_WITHIN_GROUPS) {
    first = divide(&group, launch->cuts[dimension]) * launch->extent[dimension];
  } else if (cutting == OPENCL_ANYWHERE) {
    group = 0;
    first = position * launch->extent[dimension];
    items = value[OPENCL_GLOBAL_SIZE];
  }
  if (cutting != OPENCL_WHOLE_GROUPS) {
    items = __builtin_elementwise_min(items - first, launch->extent[dimension]);
  }
  value[OPENCL_GROUP_ID] = group;
  value[OPENCL_FIRST_LOCAL_ID] = first;
  value[OPENCL_FIRST_GLOBAL_ID] =
      value[OPENCL_GLOBAL_OFFSET] + group * value[OPENCL_LOCAL_SIZE] + first;
  value[OPENCL_ITEMS] = items;
}

// Leaves this lane every `lanes`th item in dimension 0. Gives whether it has any.
INLINE bool take_turns(uint32_t* values, uint32_t lane, uint32_t lanes) {
  values[OPENCL_STEP] = lanes;
  if (lanes == 1) return true;
  values[OPENCL_FIRST_LOCAL_ID] += lane;
  values[OPENCL_FIRST_GLOBAL_ID] += lane;
  values[OPENCL_ITEMS] = (values[OPENCL_ITEMS] + lanes - 1 - lane) / lanes;
  return values[OPENCL_ITEMS] != 0;
}

__attribute__((always_inline)) void __cl_worker(OpenclLaunch* shared, enum opencl_cutting cutting,
                                                bool interleaves) {
  const OpenclLaunch launch = *shared;
  OpenclEvents events;
  events.last = events.wrote_memory = 0;
  uint32_t values[OPENCL_VALUES];
  __builtin_memcpy(values, launch.values, sizeof launch.values);
  values[OPENCL_LOCAL_MEMORY] = own(launch.local_memory);
  values[OPENCL_SAVED_MEMORY] = own(launch.saved_memory);
  values[OPENCL_EVENTS] = (uintptr_t)&events;

  const uint32_t lanes = interleaves ? launch.lanes : 1;
  uint32_t piece = paag_id(), teams = paag_count();
  const uint32_t lane = divide(&piece, lanes);
  divide(&teams, lanes);
  while (piece < launch.piece_count) {
    uint32_t rest = piece;
    place(values, &launch, cutting, 0, divide(&rest, launch.pieces[0]));
    place(values, &launch, cutting, 1, divide(&rest, launch.pieces[1]));
    place(values, &launch, cutting, 2, rest);
    if (take_turns(values, lane, lanes)) __cl_run_piece(values);

    // A worker on its own takes whichever piece is next. Lanes that share must agree on theirs.
    if (lanes == 1 && launch.piece_count > teams) {
      piece = __atomic_fetch_add(&shared->next_piece, 1, __ATOMIC_RELAXED);
    }
    piece += teams;
  }
  __asm__ volatile("end" : : : "memory");
  __builtin_unreachable();
}
