// A ticket lock: workers take it in turn, so that none starves while others poll.

#include <stdbool.h>
#include <sys/lock.h>

#include "machine.h"

// So few poll without harm, and in SIMD a lane that pauses holds up the rest of its row.
enum { EAGER_WAITERS = 16 };

static unsigned this_worker(void) { return READ_SPECIAL(stack); }

static bool take_again(_LOCK_T* lock) {
  if (__atomic_load_n(&lock->__owner, __ATOMIC_RELAXED) != this_worker()) return false;
  lock->__depth++;
  return true;
}

static void enter(_LOCK_T* lock) {
  __atomic_thread_fence(__ATOMIC_ACQUIRE);
  __atomic_store_n(&lock->__owner, this_worker(), __ATOMIC_RELAXED);
}

// Waits for less than that many turns take. If all polled without pause, they would fill the
// network, and each turn would take time in proportion to their number.
static void stand_back(unsigned turns) {
  enum { DIVISIONS_PER_TURN = 12 };  // a division is the cheapest way to spend many cycles
  for (unsigned i = turns * DIVISIONS_PER_TURN; i != 0; i--)
    __asm__ volatile("divu zero, zero, zero");
}

void __paag_lock(_LOCK_T* lock) {
  if (take_again(lock)) return;
  const unsigned ticket = __atomic_fetch_add(&lock->__next_ticket, 1, __ATOMIC_RELAXED);
  for (unsigned ahead; (ahead = ticket - __atomic_load_n(&lock->__serving, __ATOMIC_RELAXED));) {
    if (ahead > EAGER_WAITERS) stand_back(ahead - EAGER_WAITERS);
  }
  enter(lock);
}

int __paag_try_lock(_LOCK_T* lock) {
  if (take_again(lock)) return 0;
  unsigned ticket = __atomic_load_n(&lock->__serving, __ATOMIC_RELAXED);
  if (!__atomic_compare_exchange_n(&lock->__next_ticket, &ticket, ticket + 1, false,
                                   __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    return 1;
  }
  enter(lock);
  return 0;
}

void __paag_unlock(_LOCK_T* lock) {
  if (lock->__depth > 0) {
    lock->__depth--;
    return;
  }
  __atomic_store_n(&lock->__owner, 0, __ATOMIC_RELAXED);
  __atomic_fetch_add(&lock->__serving, 1, __ATOMIC_RELEASE);
}
