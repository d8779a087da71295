// newlib's state for each worker: errno, the output streams, conversion buffers, rand's seed.
//
// A worker's state is made when it first needs it, and serves the same thread of that PE in later
// launches. So a launch starts without it, and many launches leak nothing.

#include <reent.h>
#include <stdio.h>

#include "machine.h"
#include "stdio/local.h"

enum { MOST_WORKERS = 64 * 64 * 8 };

// A program without these has no stream to flush.
#pragma weak _fflush_r
#pragma weak _fwalk_reent

static int flush_if_buffered(struct _reent* state, FILE* stream) {
  return (stream->_flags & (__SWR | __SNBF)) == __SWR ? _fflush_r(state, stream) : 0;
}

// exit calls this, for serial code's streams.
static void flush_streams(struct _reent* state) {
  if (_fwalk_reent != NULL) _fwalk_reent(state, flush_if_buffered);
}

#define STREAM(state, file, flags) \
  {._flags = (flags),              \
   ._file = (file),                \
   ._cookie = &(state).__sf[file], \
   ._read = __sread,               \
   ._write = __swrite,             \
   ._seek = __sseek}

// Output is unbuffered, so that neither a fault nor the end of a worker loses any. All read the
// one input stream.
#define STATE(state)                                                                     \
  {                                                                                      \
    ._stdin = &serial.__sf[0], ._stdout = &(state).__sf[1], ._stderr = &(state).__sf[2], \
    .__sdidinit = 1, .__cleanup = flush_streams, ._new._reent._rand_next = 1,            \
    ._new._reent._r48 = {{_RAND48_SEED_0, _RAND48_SEED_1, _RAND48_SEED_2},               \
                         {_RAND48_MULT_0, _RAND48_MULT_1, _RAND48_MULT_2},               \
                         _RAND48_ADD},                                                   \
    .__sglue = {._niobs = 3, ._iobs = (state).__sf}, .__sf = {                           \
      STREAM(state, 0, __SRD),                                                           \
      STREAM(state, 1, __SWR | __SNBF),                                                  \
      STREAM(state, 2, __SWR | __SNBF)                                                   \
    }                                                                                    \
  }

static struct _reent serial = STATE(serial);
static struct _reent* workers[MOST_WORKERS];

struct _reent* _impure_ptr = &serial;
struct _reent* const _global_impure_ptr = &serial;

// Straight from the host: malloc's lock would make all workers wait for each other.
static __attribute__((noinline)) struct _reent* make_state(void) {
  struct _reent* state = grow_heap(sizeof *state);
  if (state == NULL) {
    static const char message[] = "no heap is left for a worker; raise memory.heap_mib\n";
    abort_with(message, sizeof message - 1);
  }
  *state = (struct _reent)STATE(*state);
  return state;
}

struct _reent* __getreent(void) {
  if (READ_SPECIAL(entry) == 0) return &serial;
  struct _reent** state = &workers[READ_SPECIAL(worker)];
  if (*state == NULL) *state = make_state();
  return *state;
}
