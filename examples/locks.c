// Synchronising through memory: a spin lock, a ticket lock and a polled flag. Data caches are not
// coherent, so what PEs share must be atomic, or be guarded by something that is; volatile is not
// enough. In SIMD, lanes that poll step aside for the one they wait for.
//
//   paag-cc -O2 locks.c -o locks.elf
//   paag-sim locks.elf --mode=simd
#include <paag.h>
#include <stdatomic.h>
#include <stdio.h>

enum { TURNS = 10 };

static atomic_flag busy = ATOMIC_FLAG_INIT;
static atomic_int next_ticket, now_serving, published, heard;
static int spin_total, ticket_total, message;

static void worker(void* unused) {
  (void)unused;
  paag_region_begin("spin lock");
  for (int turn = 0; turn < TURNS; turn++) {
    while (atomic_flag_test_and_set_explicit(&busy, memory_order_acquire)) continue;
    spin_total += paag_id() + 1;
    atomic_flag_clear_explicit(&busy, memory_order_release);
  }
  paag_region_end();

  paag_region_begin("ticket lock");
  for (int turn = 0; turn < TURNS; turn++) {
    const int ticket = atomic_fetch_add(&next_ticket, 1);
    while (atomic_load(&now_serving) != ticket) continue;
    ticket_total += paag_id() + 1;
    atomic_store(&now_serving, ticket + 1);
  }
  paag_region_end();

  while (paag_id() != paag_count() - 1 && !atomic_load(&published)) continue;
  if (paag_id() == paag_count() - 1) {
    message = 7;
    atomic_store(&published, 1);
  }
  atomic_fetch_add(&heard, message);
}

int main(void) {
  paag_parallel(worker, NULL);
  printf("spin lock %d, ticket lock %d, flag %d\n", spin_total, ticket_total, heard);
  return 0;
}
