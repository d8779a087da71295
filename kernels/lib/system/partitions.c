// From launch descriptors to `launch` instructions. The machine checks that partitions fit the
// array and each other; here is refused only what the instruction has no bits for.

#include <paag.h>
#include <stdbool.h>

#include "machine.h"

_Static_assert((int)PAAG_SIMD == PAAG_LAUNCH_SIMD && (int)PAAG_MIMD == PAAG_LAUNCH_MIMD, "");
_Static_assert((int)PAAG_CAN_RECV == PAAG_POLL_CAN_RECEIVE, "");
_Static_assert((int)PAAG_CAN_SEND == PAAG_POLL_CAN_SEND, "");

enum { MOST_THREADS = 8 };

void __paag_start(void (*entry)(void*), void* argument, uint32_t partition);

// A corner past the edge gets one PE, so that the machine's message names that corner.
static int extent(int given, int first, int of_array) {
  if (given != 0) return given;
  return first >= 0 && first < of_array ? of_array - first : 1;
}

static inline __attribute__((always_inline)) void start(const paag_partition* p, bool last) {
  // Workers would take a null entry for serial code, and each run main.
  if (p->entry == NULL) {
    static const char message[] = "the function to launch is null\n";
    abort_with(message, sizeof message - 1);  // keeps printf out of paag_parallel's programs
  }
  if ((unsigned)p->mode > PAAG_MIMD) {
    __paag_refuse("paag_launch: a partition's mode is %d; give PAAG_SIMD, PAAG_MIMD or 0\n",
                  p->mode);
  }
  if ((unsigned)p->threads > MOST_THREADS) {
    __paag_refuse("paag_launch: a partition asks for %d threads a PE; give 1 to %d, or 0\n",
                  p->threads, MOST_THREADS);
  }
  uint32_t bits = p->mode | p->threads << PAAG_LAUNCH_THREADS_SHIFT;
  if ((p->row | p->col | p->rows | p->cols) != 0) {
    const paag_place place =
        paag_rectangle(p->row, p->col, extent(p->rows, p->row, paag_place_rows(paag_array())),
                       extent(p->cols, p->col, paag_place_cols(paag_array())));
    bits |= PAAG_LAUNCH_HAS_PLACE | place.bits << PAAG_LAUNCH_PLACE_SHIFT;
  }
  __paag_start(p->entry, p->argument, last ? bits : bits | PAAG_LAUNCH_MORE_FOLLOW);
}

void paag_launch(const paag_partition* list, int count) {
  if (count < 0) __paag_refuse("paag_launch: the list cannot have %d partitions\n", count);
  for (int i = 0; i < count; i++) start(&list[i], i == count - 1);
}

void paag_parallel(void (*body)(void*), void* arg) {
  start(&(paag_partition){.entry = body, .argument = arg}, true);
}

uintptr_t paag_next_job(uintptr_t answer) { return host_call(PAAG_HOST_NEXT_JOB, answer, 0); }
