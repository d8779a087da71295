// Time is simulated time since reset, so that every run of a program reads the same.

#include <errno.h>
#include <paag.h>
#include <reent.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>

#include "machine.h"

static uint64_t nanoseconds(void) { return paag_cycles() * 1000 / READ_SPECIAL(clock_mhz); }

int clock_gettime(clockid_t clock, struct timespec* time) {
  if (clock != CLOCK_REALTIME && clock != CLOCK_MONOTONIC) {
    errno = EINVAL;
    return -1;
  }
  const uint64_t now = nanoseconds();
  *time = (struct timespec){now / 1000000000, now % 1000000000};
  return 0;
}

int _gettimeofday_r(struct _reent* state, struct timeval* time, void* zone) {
  const uint64_t now = nanoseconds() / 1000;
  if (time != NULL) *time = (struct timeval){now / 1000000, now % 1000000};
  return 0;
}

clock_t _times_r(struct _reent* state, struct tms* times) {
  *times = (struct tms){.tms_utime = nanoseconds() / (1000000000 / CLOCKS_PER_SEC)};
  return times->tms_utime;
}
