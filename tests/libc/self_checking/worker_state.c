// What each worker has for itself, and what a launch leaves to its caller.

#include <assert.h>
#include <errno.h>
#include <paag.h>
#include <stdio.h>
#include <stdlib.h>

static _Thread_local int preset = 7;
static _Thread_local _Alignas(128) char cleared[9001];

static void work(void* unused) {
  const volatile uintptr_t address = (uintptr_t)cleared;
  assert(address % 128 == 0);
  assert(preset == 7 && cleared[0] == 0 && cleared[9000] == 0);
  errno = preset = cleared[0] = cleared[9000] = paag_id() + 1;
  srand(paag_id());
  const int first = rand();
  srand(paag_id());
  paag_barrier();
  assert(errno == paag_id() + 1 && preset == errno && cleared[9000] == errno && rand() == first);
}

static void spoil_registers(void* unused) {
  __asm__ volatile(".irp r, r32, r40, r55, fp, tp, lr\n movi \\r, -1\n.endr\n end");
}

static __attribute__((noinline)) void check_launch_keeps_registers(void) {
  register int first __asm__("r32") = 32, middle __asm__("r40") = 40;
  __asm__ volatile("" : "+r"(first), "+r"(middle));
  paag_parallel(spoil_registers, NULL);
  __asm__ volatile("" : "+r"(first), "+r"(middle));
  assert(first == 32 && middle == 40);
}

static void format_number(void* unused) {
  char text[32];
  assert(snprintf(text, sizeof text, "%.3f", 0.1 + paag_id() % 2) == 5);
}

// Each probe is too large for what the heap has left, so it comes from the heap's end.
static void check_launches_leak_nothing(void) {
  enum { PROBE = 1 << 20, SLACK = 3 * 4096 };
  paag_parallel(format_number, NULL);
  char* volatile before = malloc(PROBE);
  for (int launch = 0; launch < 30; launch++) paag_parallel(format_number, NULL);
  char* volatile after = malloc(PROBE);
  assert(after > before && after - before < PROBE + SLACK);
}

int main(void) {
  errno = preset = -1;
  paag_parallel(work, NULL);
  paag_parallel(work, NULL);
  check_launch_keeps_registers();
  assert(errno == -1 && preset == -1 && cleared[0] == 0);
  check_launches_leak_nothing();
  return 0;
}
