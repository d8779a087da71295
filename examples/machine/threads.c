// Counts into a shared histogram, first with one thread a PE and then with as many as --threads
// says. Every count is an atomic, and while one thread waits for its answer the PE runs another.
// The summary shows both launches.
//
//   paag-cc -O2 threads.c -o threads.elf
//   paag-sim threads.elf --threads 4 --set bank.latency=40
#include <paag.h>
#include <stdatomic.h>
#include <stdio.h>

enum { BINS = 64, SAMPLES = 64 * BINS };

// It need not know of threads: they are just more workers.
static void count(void* argument) {
  atomic_int* bins = argument;
  for (unsigned sample = paag_id(); sample < SAMPLES; sample += paag_count()) {
    atomic_fetch_add_explicit(&bins[sample * 27 % BINS], 1, memory_order_relaxed);
  }
}

// Under a name of its own, for the summary.
static void count_alone(void* bins) { count(bins); }

int main(void) {
  static atomic_int alone[BINS], together[BINS];
  paag_launch(&(paag_partition){.entry = count_alone, .argument = alone, .threads = 1}, 1);
  paag_parallel(count, together);

  int right = 0;
  for (int i = 0; i < BINS; i++) right += alone[i] == SAMPLES / BINS && together[i] == alone[i];
  printf("%d of %d bins are right\n", right, BINS);
  return right != BINS;
}
