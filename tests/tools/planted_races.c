// `planted_races N` has race N, between the lines marked with N. With one more argument it is
// mended.
#include <paag.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static int mended;
static volatile int value, seen[64];
static volatile uint8_t bytes[64];
static atomic_int flag;
static char text[256];
static volatile size_t length = 100;
PAAG_SCRATCHPAD static volatile uint32_t pad[16];

static int is_first(void) { return paag_id() == 0; }
static int is_second(void) { return paag_id() == 1; }

static void counts_without_atomics(void) {
  if (mended) atomic_fetch_add(&flag, 1);
  if (!mended && is_first()) ++value;   // 1
  if (!mended && is_second()) ++value;  // 1
}

static void reads_without_a_barrier(void) {
  seen[paag_id()] = 1;  // 2
  if (mended) paag_barrier();
  (void)seen[paag_id() ^ 1];  // 2
}

static void overwrites_what_another_still_reads(void) {
  if (!is_first()) (void)value;  // 3
  if (mended) paag_reduce_or(PAAG_PARTITION, 0);
  if (is_first()) value = 1;  // 3
}

static void signals_without_a_release(void) {
  if (is_first()) {
    value = 1;  // 4
    if (mended) paag_release();
    paag_send(PAAG_EAST, 0);
  } else if (is_second()) {
    paag_recv(PAAG_WEST);
    paag_acquire();
    (void)value;  // 4
  }
}

static void polls_without_an_acquire(void) {
  if (is_first()) {
    value = 1;  // 5
    atomic_store_explicit(&flag, 1, memory_order_release);
  } else {
    while (atomic_load_explicit(&flag, memory_order_relaxed) == 0) continue;
    if (mended) atomic_thread_fence(memory_order_acquire);
    (void)value;  // 5
  }
}

static void meets_the_wrong_neighbours(void) {
  if (is_first()) value = 1;  // 6
  mended ? paag_barrier_col() : paag_barrier_row();
  if (paag_row() == 1 && paag_col() == 0) (void)value;  // 6
}

// Neighbouring bytes are no race, but one shared byte is.
static void overlaps_by_one_byte(void) {
  bytes[paag_id()] = 1;                     // 7
  if (!mended && is_first()) bytes[1] = 2;  // 7
}

static void signals_before_its_dma_is_done(void) {
  if (is_first()) {
    const paag_ticket ticket = paag_dma_put(text, (void*)pad, sizeof pad);  // 8
    if (mended) paag_dma_wait(ticket);
    paag_msg_send(paag_pe(1, 1), 0);
  } else if (paag_row() == 1 && paag_col() == 1) {
    paag_msg_recv();
    paag_acquire();
    seen[0] = text[63];  // 8
  }
}

static void reads_a_scratchpad_too_soon(void) {
  if (is_first()) paag_remote_store(paag_pe(0, 1), (void*)&pad[3], 1);  // 9
  if (mended) paag_barrier();
  if (is_second()) (void)pad[3];  // 9
}

static void copies_over_another_in_the_library(void) {
  if (is_first()) memset(text, 1, length);                 // 10
  if (is_second()) memset(text + 99 + mended, 2, length);  // 10
  __asm__ volatile("nop");
}

static void mixes_plain_and_atomic(void) {
  if (is_first()) *(volatile int*)&flag = 0;  // 11
  if (mended) paag_barrier();
  atomic_fetch_add(&flag, 1);  // 11
}

static void work(void* number) {
  static void (*const cases[])(void) = {counts_without_atomics,
                                        reads_without_a_barrier,
                                        overwrites_what_another_still_reads,
                                        signals_without_a_release,
                                        polls_without_an_acquire,
                                        meets_the_wrong_neighbours,
                                        overlaps_by_one_byte,
                                        signals_before_its_dma_is_done,
                                        reads_a_scratchpad_too_soon,
                                        copies_over_another_in_the_library,
                                        mixes_plain_and_atomic};
  cases[*(int*)number - 1]();
}

int main(int argc, char** argv) {
  int number = atoi(argv[1]);
  mended = argc > 2;
  paag_parallel(work, &number);
}
