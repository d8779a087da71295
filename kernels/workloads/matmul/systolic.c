/* Each PE of a chain holds a few rows of b in registers, and adds its products to the sums that
   flow past. The channels are operands of those multiply-adds, so passing a sum on costs nothing:
   36 of a PE's 39 instructions multiply. */
#include "kernels/workloads/matmul/matmul.h"

enum {
  COLS = 12,
  DEPTH = 3,  /* rows of b in a PE. The ends of a chain, which load and store the sums, hold 2 */
  UNROLL = 8, /* rows of a */
  LONGEST_SNAKE = 16,
  MEMORY = -1, /* in the place of a direction */
};

typedef void Stream(const float* a, const float* b, float* c, int rows);

/* Each factor is loaded a turn before its use, into `*coming`. */
INLINE void add_row(int from, int to, int depth, const float* a, float* coming,
                    float weights[][COLS], float* c) {
  float sums[COLS];
  UNROLLED for (int k = 0; k < max_of(depth, 1); ++k) {
    const float factor = *coming;
    *coming = a[k + 1 < depth ? k + 1 : DEPTH];
    UNROLLED for (int j = 0; j < COLS; ++j) {
      if (k == 0) sums[j] = from == MEMORY ? c[j] : __builtin_bit_cast(float, paag_recv(from));
      if (k < depth) sums[j] += factor * weights[k][j];
      if (k + 1 >= depth && to != MEMORY) paag_send(to, __builtin_bit_cast(uint32_t, sums[j]));
    }
  }
  UNROLLED for (int j = 0; j < COLS && to == MEMORY; ++j) c[j] = sums[j];
}

INLINE void stream(int from, int to, int depth, const float* restrict a, const float* restrict b,
                   float* restrict c, int rows) {
  const int unroll = depth == DEPTH - (from == MEMORY || to == MEMORY) ? UNROLL : 2;
  float weights[DEPTH][COLS], coming = *a;
  UNROLLED for (int i = 0; i < depth * COLS; ++i) weights[i / COLS][i % COLS] = b[i];
  const float* end = a + rows * DEPTH;
  do {
    UNROLLED for (int i = 0; i < unroll; ++i)
        add_row(from, to, depth, a + i * DEPTH, &coming, weights, c + i * COLS);
    a += unroll * DEPTH;
    c += unroll * COLS;
  } while (a != end);
}

/* A channel is part of an instruction, so each way through a PE has its own code for each depth. */
#define STREAM(name, from, to, depth)                                              \
  static void name##_##depth(const float* a, const float* b, float* c, int rows) { \
    stream(from, to, depth, a, b, c, rows);                                        \
  }
#define END(name, from, to) \
  STREAM(name, from, to, 0) \
  STREAM(name, from, to, 1) \
  STREAM(name, from, to, 2) \
  static Stream* const name[] = {name##_0, name##_1, name##_2};
#define LINK(name, from, to) \
  STREAM(name, from, to, 0)  \
  STREAM(name, from, to, 1)  \
  STREAM(name, from, to, 2)  \
  STREAM(name, from, to, 3)  \
  static Stream* const name[] = {name##_0, name##_1, name##_2, name##_3};

END(head, MEMORY, PAAG_SOUTH)
LINK(down, PAAG_NORTH, PAAG_SOUTH)
LINK(down_to_east, PAAG_NORTH, PAAG_EAST)
LINK(east_to_up, PAAG_WEST, PAAG_NORTH)
LINK(up, PAAG_SOUTH, PAAG_NORTH)
LINK(up_to_east, PAAG_SOUTH, PAAG_EAST)
LINK(east_to_down, PAAG_WEST, PAAG_SOUTH)
END(tail_down, PAAG_NORTH, MEMORY)
END(tail_up, PAAG_SOUTH, MEMORY)

/* A PE's place in its chain. The chains take different rows of a. */
typedef struct {
  int chain, chains, place, length;
  Stream* const* streams;
} Link;

/* In MIMD a chain snakes down and up several columns, so that fewer PEs are ends. In SIMD it is
   one column, so that all of a row run the same code. */
static Link find_link(void) {
  const int rows = paag_rows();
  int width = paag_current_mode() == PAAG_SIMD ? 1 : max_of(LONGEST_SNAKE / rows, 1);
  while (paag_cols() % width != 0) --width;
  const int col = paag_col() % width, goes_up = col & 1;
  const int along = goes_up ? rows - 1 - paag_row() : paag_row();
  Link link = {paag_col() / width, paag_cols() / width, col * rows + along, width * rows,
               goes_up ? up : down};
  if (along == 0) link.streams = goes_up ? east_to_up : east_to_down;
  if (along == rows - 1) link.streams = goes_up ? up_to_east : down_to_east;
  if (link.place == 0) link.streams = head;
  if (link.place == link.length - 1) link.streams = goes_up ? tail_up : tail_down;
  return link;
}

/* This PE's rows of b in the pass that begins at `first`. The last pass may be shallower. */
static Range depth_of(const Link* link, int first) {
  const int depth = min_of(divide_up(job.k - first + 2, link->length), DEPTH);
  const int begin = first + max_of(link->place * depth - 1, 0);
  const int end = first + (link->place + 1) * depth - 1 - (link->place == link->length - 1);
  return (Range){min_of(begin, job.k), min_of(end, job.k)};
}

/* Streams `rows` rows of a and c past each block of columns of b. What lies beyond the matrices'
   edges is computed from stale numbers, and not stored. */
static void run_pass(const Link* link, float* pad, int room, int row, int rows, Range ks) {
  const int n = job.n, depth = ks.end - ks.begin, streamed = divide_up(rows, UNROLL) * UNROLL;
  const int is_head = link->place == 0, is_tail = link->place == link->length - 1;
  /* Two buffers, each with a block of b and one of c. */
  float *now = pad + room * DEPTH, *next = now + (DEPTH + room) * COLS;
  const float* b = job.b + ks.begin * n;
  float* c = job.c + row * n;
  Stream* const run = link->streams[depth];
  paag_ticket last = get_block(pad, DEPTH, job.a + row * job.k + ks.begin, job.k, rows, depth);
  for (int col = -COLS; col < n; col += COLS) {
    const int coming = min_of(COLS, n - col - COLS);
    const paag_ticket due = last;
    if (coming > 0) {
      last = get_block(next, COLS, b + col + COLS, n, depth, coming);
      if (is_head) last = get_block(next + DEPTH * COLS, COLS, c + col + COLS, n, rows, coming);
    }
    if (col >= 0) {
      paag_dma_wait_unfenced(due);
      run(pad, now, now + DEPTH * COLS, streamed);
    }
    if (col >= 0 && is_tail) {
      const paag_ticket sent =
          put_block(now + DEPTH * COLS, COLS, c + col, n, rows, min_of(COLS, n - col));
      if (coming <= 0) paag_dma_wait_unfenced(sent);
    }
    float* used = now;
    now = next;
    next = used;
  }
}

void multiply_systolic(void*) {
  const paag_buffer pad = scratchpad_share();
  const Link link = find_link();
  const int room = (pad.size / sizeof(float) - 2 * DEPTH * COLS) / (DEPTH + 2 * COLS) & -UNROLL;
  if (room == 0) refuse_small_scratchpad();
  const int groups = divide_up(job.m, UNROLL);
  const int parts = divide_up(groups, link.chains * room / UNROLL) * link.chains;
  for (int first = 0; first < job.k; first += DEPTH * link.length - 2) {
    const Range ks = depth_of(&link, first);
    for (int part = link.chain; part < parts; part += link.chains) {
      const Range own = part_of(groups, part, parts);
      const int row = own.begin * UNROLL, rows = min_of(own.end * UNROLL, job.m) - row;
      if (rows > 0) run_pass(&link, pad.data, room, row, rows, ks);
    }
    /* The head's next sums are those that the tail has just stored. */
    paag_barrier();
  }
}
