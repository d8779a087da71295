#include <assert.h>
#include <paag.h>
#include <stdatomic.h>

#pragma clang diagnostic ignored "-Watomic-alignment"

enum { ROUNDS = 10 };
static const uint64_t STEP = 0xffffffff;  // carries between the words every time

typedef struct {
  int up, down, twice;
} Triple;

static _Atomic uint64_t sum, by_exchange, bits, go;
static _Atomic Triple triple;

static void update(void* unused) {
  // The last worker must get its turn at the lock while all others poll through it.
  if (paag_id() == paag_count() - 1) atomic_store(&go, STEP + 1);
  while (atomic_load(&go) != STEP + 1) continue;

  atomic_fetch_or(&bits, UINT64_C(1) << (63 - paag_id()));
  for (int round = 0; round < ROUNDS; round++) {
    atomic_fetch_add(&sum, 3 * STEP);
    atomic_fetch_sub(&sum, 2 * STEP);
    uint64_t old = 0;
    while (!atomic_compare_exchange_weak(&by_exchange, &old, old + STEP)) continue;
    Triple seen = atomic_load(&triple);
    do {
      assert(seen.down == -seen.up && seen.twice == 2 * seen.up);
    } while (!atomic_compare_exchange_weak(&triple, &seen,
                                           ((Triple){seen.up + 1, seen.down - 1, seen.twice + 2})));
  }
}

int main(void) {
  paag_parallel(update, NULL);
  const int updates = ROUNDS * paag_count();
  assert(sum == updates * STEP && by_exchange == updates * STEP);
  const Triple last = atomic_exchange(&triple, ((Triple){1, 2, 3})), stored = atomic_load(&triple);
  assert(last.up == updates && stored.twice == 3);
  assert(atomic_exchange(&bits, 0xff00000000) == ~UINT64_C(0) << (64 - paag_count()));
  assert(atomic_fetch_xor(&bits, 0x0f00000001) == 0xff00000000);
  assert(atomic_fetch_and(&bits, 0x3000000003) == 0xf000000001 && bits == 0x3000000001);
  assert(!atomic_is_lock_free(&bits));
  return 0;
}
