// <paag.h>. The arguments are the array's rows and columns.

#include <assert.h>
#include <paag.h>
#include <stdlib.h>
#include <time.h>

struct Shared {
  int rows, cols;
  int places[64];
};

static int has_neighbour(enum paag_dir side) {
  const int room[] = {paag_row(), paag_cols() - 1 - paag_col(), paag_rows() - 1 - paag_row(),
                      paag_col()};
  return room[side] > 0;
}

static void work(void* argument) {
  struct Shared* shared = argument;
  const int id = paag_id(), cols = shared->cols;
  assert(paag_rows() == shared->rows && paag_cols() == cols);
  assert(paag_count() == shared->rows * cols && id == paag_row() * cols + paag_col());

  const int step[] = {-cols, 1, cols, -1};
  for (volatile enum paag_dir side = PAAG_NORTH; side <= PAAG_WEST; side++) {
    if (has_neighbour(side)) paag_send(side, id * 4 + side);
    const enum paag_dir opposite = (side + 2) % 4;
    if (has_neighbour(opposite)) assert(paag_recv(opposite) == (id + step[opposite]) * 4 + side);
  }

  for (int round = 1; round <= 3; round++) {
    shared->places[id] = id * round;
    paag_barrier();
    for (int other = 0; other < paag_count(); other++) {
      assert(shared->places[other] == other * round);
    }
    paag_barrier();
  }
}

// At the default clock a cycle is a nanosecond.
static void check_clocks(void) {
  struct timespec now;
  const uint64_t before = paag_cycles();
  const clock_t ticks = clock();
  assert(clock_gettime(CLOCK_MONOTONIC, &now) == 0);
  const uint64_t after = paag_cycles();
  assert(now.tv_sec == 0 && time(NULL) == 0);
  assert(before < now.tv_nsec && now.tv_nsec < after);
  assert(CLOCKS_PER_SEC == 1000000 && before / 1000 <= ticks && ticks <= after / 1000);
}

int main(int argc, char** argv) {
  assert(argc == 3 && argv[3] == NULL);
  struct Shared shared = {atoi(argv[1]), atoi(argv[2]), {0}};
  paag_region_begin("launch");
  paag_parallel(work, &shared);
  paag_region_end();
  assert(shared.places[paag_count() - 1] == (paag_count() - 1) * 3);
  check_clocks();
  return 0;
}
