// Throws darts at a circle, and adds up the hits with one reduction. It touches no memory, so it
// scales to any array. The argument is the number of darts.
//
//   paag-cc -O2 pi.c -o pi.elf
//   paag-sim pi.elf --pes 32x32 -- 16000000
#include <math.h>
#include <paag.h>
#include <stdio.h>
#include <stdlib.h>

struct Game {
  int darts, hits;
};

static void throw_darts(void* argument) {
  struct Game* game = argument;
  const int darts = game->darts;
  int hits = 0;
  for (int dart = paag_id(); dart < darts; dart += paag_count()) {
    // Multiples of two irrational fractions cover a square evenly.
    const uint32_t x = dart * 0xc13fa9a9U >> 17, y = dart * 0x91e10da5U >> 17;
    hits += x * x + y * y < 1U << 30;
  }
  hits = paag_reduce_add(PAAG_PARTITION, hits);
  if (paag_id() == 0) game->hits = hits;
}

int main(int argc, char** argv) {
  struct Game game = {.darts = argc > 1 ? atoi(argv[1]) : 4000};
  if (game.darts < 1000 || game.darts > 2000000000) {
    fputs("give from 1000 to 2000000000 darts\n", stderr);
    return 1;
  }
  paag_parallel(throw_darts, &game);
  const float pi = 4.0F * game.hits / game.darts;
  printf("%d of %d darts hit, so pi is about %.3f\n", game.hits, game.darts, pi);
  return fabsf(pi - 3.14159F) > 0.05F;
}
