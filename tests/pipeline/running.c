// Marked loops against unmarked twins, where the run-time library has a choice to make.
#include <assert.h>
#include <paag.h>
#include <string.h>

enum { WIDTH = 50, HEIGHT = 12, SIZE = WIDTH * HEIGHT };

#define MARKED _Pragma("paag pipeline stages(4)")
#define APART __attribute__((noinline)) static

static uint32_t stir(uint32_t x) { return x * x / (x >> 9 | 1) ^ x * 40503; }

#define LOOPS(name, mark)                                                            \
  APART uint32_t name##_chain(const uint32_t* from, uint32_t* to, int n) {           \
    uint32_t a = 1, b = 2, c = 3;                                                    \
    mark for (int i = 0; i < n; i++) {                                               \
      a = stir(a + from[i]), b = stir(b + a), c = stir(c + b), to[i] = c;            \
    }                                                                                \
    return a + b + c;                                                                \
  }                                                                                  \
  APART void name##_in_place(uint32_t* data, int n) {                                \
    mark for (int i = 0; i < n; i++) data[i] = stir(stir(stir(data[i + 1])));        \
  }                                                                                  \
  APART void name##_rows(uint32_t* image, int width, int stride) {                   \
    mark for (int y = 0; y < HEIGHT; y++) {                                          \
      for (int x = 0; x < width; x++) image[y * stride + x] = stir(stir(x + y * 9)); \
    }                                                                                \
  }

LOOPS(marked, MARKED)
LOOPS(plain, )

APART uint32_t sum_of(const uint32_t* from, int n) {
  uint32_t sum = 0;
  MARKED for (int i = 0; i < n; i++) sum += stir(stir(from[i]));  // null faults here
  return sum;
}

static uint32_t got[2 * SIZE], wanted[2 * SIZE];
static PAAG_SCRATCHPAD uint32_t near[SIZE];

static void check_chain(int from, int to, int n) {
  assert(marked_chain(got + from, got + to, n) == plain_chain(wanted + from, wanted + to, n));
}

static void on_workers(void* unused) {
  uint32_t own[2][8];
  assert(marked_chain(got, own[0], 8) == plain_chain(got, own[1], 8));
}

int main(int argc, char** argv) {
  if (argc > 1) return sum_of((const uint32_t*)argv[argc], SIZE);
  for (int i = 0; i < 2 * SIZE; i++) got[i] = wanted[i] = i * 2654435761u;

  // Each of these is one launch; the overlapping rows only where all their stages fit.
  check_chain(0, SIZE, SIZE);
  check_chain(SIZE, SIZE - 1, 1);
  marked_in_place(got, SIZE), plain_in_place(wanted, SIZE);
  assert(memcmp(got, wanted, sizeof got) == 0);
  marked_rows(got, WIDTH, WIDTH), plain_rows(wanted, WIDTH, WIDTH);
  marked_rows(got + SIZE, WIDTH, 7), plain_rows(wanted + SIZE, WIDTH, 7);
  assert(memcmp(got, wanted, sizeof got) == 0);

  // These must not launch.
  check_chain(0, 1, SIZE);
  check_chain(0, SIZE - 1, SIZE);
  assert(marked_chain(got, near, SIZE) == plain_chain(wanted, wanted + SIZE, SIZE));
  memcpy(got + SIZE, near, sizeof near);
  assert(memcmp(got, wanted, sizeof got) == 0);
  paag_parallel(on_workers, NULL);
}
