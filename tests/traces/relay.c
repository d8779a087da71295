// A little of everything: words passed along each row, divides, lanes that diverge, and a barrier.
#include <paag.h>
#include <stdlib.h>

unsigned results[4096];

// Its name and this line must stay text: </code><img src=x onerror="alert(1)"> &amp;
__attribute__((noinline)) static float halve(float x) __asm__("<img src=x>&\"name\"");
static float halve(float x) { return 2 / (x + 1) * x; }

static void relay(void* argument) {
  unsigned word = paag_id();
  for (int round = 0; round < (int)argument; ++round) {
    if (paag_col() > 0) word += paag_recv(PAAG_WEST);
    if (paag_id() % 2 != 0) word = word / (round + 3) + (unsigned)halve(round);  // odd lanes
    if (paag_col() < paag_cols() - 1) paag_send(PAAG_EAST, word * word);
  }
  paag_barrier();
  results[paag_id()] = word;
}

int main(int argc, char** argv) {
  paag_region_begin("</script><b>region");
  paag_parallel(relay, (void*)(argc > 1 ? atoi(argv[1]) : 20));
  paag_region_end();
}
