// Every part of <paag.h> beyond one plain launch, on an array of at least 2x2 PEs.

#include <assert.h>
#include <math.h>
#include <paag.h>
#include <stdlib.h>
#include <string.h>

// Partitions

struct Seen {
  int count, rows, cols, threads, mode, row, col;
  int first_random;
};

static void look_around(void* argument) {
  const int first_random = rand();
  assert(paag_id() == (paag_row() * paag_cols() + paag_col()) * paag_threads() + paag_thread());
  assert(paag_peer(paag_row(), paag_col()).bits == paag_here().bits);
  if (paag_id() != 0) return;
  *(struct Seen*)argument = (struct Seen){paag_count(),
                                          paag_rows(),
                                          paag_cols(),
                                          paag_threads(),
                                          paag_current_mode(),
                                          paag_place_row(paag_here()),
                                          paag_place_col(paag_here()),
                                          first_random};
}

static void check_partitions(void) {
  const int rows = paag_rows(), cols = paag_cols(), random = rand();
  assert(paag_place_rows(paag_array()) == rows && paag_place_cols(paag_array()) == cols);
  struct Seen seen[3];
  const paag_partition list[] = {
      {look_around, &seen[0], .rows = 1, .mode = PAAG_SIMD},
      {look_around, &seen[1], .row = 1, .cols = 1, .mode = PAAG_MIMD, .threads = 3},
      {look_around, &seen[2], .row = 1, .col = 1, .mode = PAAG_MIMD, .threads = 1},
  };
  paag_launch(list, 0);
  paag_launch(list, 3);
  // All three have the number 0, but a C library's state of their own.
  const struct Seen expected[] = {
      {cols, 1, cols, 1, PAAG_SIMD, 0, 0, random},
      {3 * (rows - 1), rows - 1, 1, 3, PAAG_MIMD, 1, 0, random},
      {(rows - 1) * (cols - 1), rows - 1, cols - 1, 1, PAAG_MIMD, 1, 1, random},
  };
  assert(memcmp(seen, expected, sizeof seen) == 0);
}

// Meetings

static uint32_t word_of(int id) { return (id + 1) * 0x9e3779b1U; }

// The paag_id of a scope's worker.
static int member(enum paag_scope scope, int index) {
  const int threads = paag_threads(), pe = index / threads, thread = index % threads;
  if (scope == PAAG_ROW) return (paag_row() * paag_cols() + pe) * threads + thread;
  if (scope == PAAG_COL) return (pe * paag_cols() + paag_col()) * threads + thread;
  return index;
}

static void reduce_words(enum paag_scope scope) {
  const int count = paag_scope_count(scope);
  const uint32_t own = word_of(paag_id());
  uint32_t sum = 0, all = ~0U, any = 0, odd = 0, least = ~0U, most = 0;
  int32_t lowest = INT32_MAX, highest = INT32_MIN;
  for (int i = 0; i < count; i++) {
    const uint32_t word = word_of(member(scope, i));
    sum += word, all &= word, any |= word, odd ^= word;
    if (word < least) least = word;
    if (word > most) most = word;
    if ((int32_t)word < lowest) lowest = word;
    if ((int32_t)word > highest) highest = word;
  }
  assert(member(scope, paag_scope_id(scope)) == paag_id());
  assert(paag_reduce_add(scope, own) == sum && paag_reduce_xor(scope, own) == odd);
  assert(paag_reduce_and(scope, own) == all && paag_reduce_or(scope, own) == any);
  assert(paag_reduce_minu(scope, own) == least && paag_reduce_maxu(scope, own) == most);
  assert(paag_reduce_min(scope, own) == lowest && paag_reduce_max(scope, own) == highest);
  assert(paag_broadcast(scope, count - 1, own) == word_of(member(scope, count - 1)));
}

// These span few enough bits for a double to add them exactly.
static float float_of(int id) { return ldexpf((int32_t)word_of(id) >> 8, id % 17); }

static void reduce_floats(enum paag_scope scope) {
  double sum = 0;
  float least = INFINITY, most = -INFINITY;
  for (int i = 0; i < paag_scope_count(scope); i++) {
    const float value = float_of(member(scope, i));
    sum += value, least = fminf(least, value), most = fmaxf(most, value);
  }
  const float own = float_of(paag_id());
  assert(paag_reduce_fadd(scope, own) == (float)sum);
  assert(paag_reduce_fmin(scope, own) == least && paag_reduce_fmax(scope, own) == most);

  const int first = paag_scope_id(scope) == 0, count = paag_scope_count(scope);
  assert(paag_reduce_fadd(scope, 0x1p-149F) == count * 0x1p-149F);
  assert(paag_reduce_fadd(scope, 0x1p127F) == INFINITY);
  assert(paag_reduce_fadd(scope, first ? -INFINITY : 1) == -INFINITY);
  assert(isnan(paag_reduce_fadd(scope, first ? -INFINITY : INFINITY)));
  assert(isnan(paag_reduce_fadd(scope, first ? NAN : 1)));
  assert(paag_reduce_fmin(scope, first ? NAN : 2) == 2);
  assert(paag_reduce_fmax(scope, first ? NAN : -2) == -2);
  assert(isnan(paag_reduce_fmax(scope, NAN)) && isnan(paag_reduce_fmin(scope, -NAN)));
  assert(signbit(paag_reduce_fmin(scope, first ? 0.0F : -0.0F)));
}

static void meet(void* argument) {
  int* slots = argument;
  for (enum paag_scope scope = PAAG_PARTITION; scope <= PAAG_COL; scope++) {
    reduce_words(scope);
    reduce_floats(scope);
  }
  slots[paag_id()] = paag_id() + 1;
  paag_barrier_row();
  assert(slots[member(PAAG_ROW, 0)] == member(PAAG_ROW, 0) + 1);
  paag_barrier_col();
  for (int i = 0; i < paag_count(); i++) assert(slots[i] == i + 1);
  if (paag_threads() > 1) return;
  for (int i = 0; i < 3; i++) {
    const enum paag_mode other = paag_current_mode() == PAAG_SIMD ? PAAG_MIMD : PAAG_SIMD;
    paag_switch(other);
    assert(paag_current_mode() == other);
  }
}

static void check_meetings(int threads) {
  int* slots = calloc(paag_count() * threads, sizeof *slots);
  const enum paag_mode mode = threads > 1 ? PAAG_MIMD : PAAG_DEFAULT_MODE;
  paag_launch(&(paag_partition){meet, slots, .mode = mode, .threads = threads}, 1);
  free(slots);
}

// Messages and remote access

static PAAG_SCRATCHPAD uint32_t posted, delivered;

static void talk(void* unused) {
  const int id = paag_id(), count = paag_count(), cols = paag_cols();
  assert(paag_msg_poll() == PAAG_CAN_SEND && posted == 0);
  posted = word_of(id);
  paag_barrier();

  if (id == count - 1) paag_msg_send(paag_peers(0, 0, paag_rows(), cols), 77);
  while (!(paag_msg_poll() & PAAG_CAN_RECV)) continue;
  paag_place sender;
  assert(paag_msg_recv_with_sender(&sender) == 77);
  assert(sender.bits == paag_pe(paag_rows() - 1, cols - 1).bits);

  const int next = (id + 1) % count;
  const paag_place there = paag_pe(next / cols, next % cols);
  paag_remote_store(there, &delivered, paag_remote_load(there, &posted) + 1);
  paag_barrier();
  paag_msg_send(there, next);
  assert(paag_msg_recv() == id && delivered == word_of(id) + 1);
}

// DMA

static void copy(void* unused) {
  enum { SIDE = 23 };
  const paag_buffer rest = paag_scratchpad_rest();
  char* pad = rest.data;
  assert(pad > (char*)&posted && pad > (char*)&delivered && (uintptr_t)pad % 8 == 0);
  assert((uintptr_t)pad + rest.size == 0x70000000 + 16 * 1024);

  // Both arrays are dirty in the cache when the transfers start.
  char from[SIDE][SIDE], to[SIDE][SIDE];
  for (int i = 0; i < SIDE * SIDE; i++) from[i / SIDE][i % SIDE] = i * 7 + paag_id();
  memset(to, 1, sizeof to);
  paag_dma_wait(paag_dma_get(pad + 1, from, sizeof from));
  assert(memcmp(pad + 1, from, sizeof from) == 0);
  memset(to, 2, sizeof to);
  paag_dma_wait(paag_dma_put(to, pad + 1, sizeof to));
  assert(memcmp(to, from, sizeof to) == 0);

  // A window comes in packed, and goes out upside down.
  paag_dma_wait(paag_dma_get_2d(pad, 5, &from[2][3], SIDE, 5, 7));
  paag_dma_wait(paag_dma_put_2d(&to[10][1], -SIDE, pad, 5, 5, 7));
  for (int y = 0; y < SIDE; y++) {
    for (int x = 0; x < SIDE; x++) {
      const int inside = y >= 4 && y <= 10 && x >= 1 && x < 6;
      assert(to[y][x] == (inside ? from[12 - y][x + 2] : from[y][x]));
    }
  }
}

int main(void) {
  check_partitions();
  check_meetings(1);
  check_meetings(3);
  paag_parallel(talk, NULL);
  paag_parallel(copy, NULL);
  assert(posted == word_of(0));
  return 0;
}
