// Operation parallelism: a signal passes through a cascade of recursive filters. Every sample
// depends on the one before, so the data cannot be split. The filters can: each PE takes a few, and
// the samples flow through the channels, along a path that snakes over the array.
//
//   paag-cc -O2 cascade.c -o cascade.elf
//   paag-sim cascade.elf --mode=mimd
#include <paag.h>
#include <stdio.h>

enum { SAMPLES = 20000, FILTERS = 128 };

static void stage(void* digest) {
  const int eastwards = paag_row() % 2 == 0, cols = paag_cols();
  const int along = eastwards ? paag_col() : cols - 1 - paag_col();
  const int place = paag_row() * cols + along, is_last = place == paag_count() - 1;
  const enum paag_dir from = along == 0 ? PAAG_NORTH : eastwards ? PAAG_WEST : PAAG_EAST;
  const enum paag_dir to = along == cols - 1 ? PAAG_SOUTH : eastwards ? PAAG_EAST : PAAG_WEST;
  const int filters = FILTERS * (place + 1) / paag_count() - FILTERS * place / paag_count();

  int32_t levels[FILTERS] = {0};
  uint32_t hash = 0;
  for (int time = 0; time < SAMPLES; time++) {
    int32_t sample = place == 0 ? time % 700 * 1000 : (int32_t)paag_recv(from);  // a sawtooth
    for (int i = 0; i < filters; i++) sample = levels[i] += (sample - levels[i]) * 3 >> 2;
    if (is_last) {
      hash = hash * 31 + sample;
    } else {
      paag_send(to, sample);
    }
  }
  if (is_last) *(uint32_t*)digest = hash;
}

int main(void) {
  uint32_t digest;
  // Threads would share their PE's channels.
  paag_launch(&(paag_partition){.entry = stage, .argument = &digest, .threads = 1}, 1);
  printf("%d samples, digest %08x\n", SAMPLES, (unsigned)digest);
  return 0;
}
