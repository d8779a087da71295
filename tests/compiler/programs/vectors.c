// Vectors of bytes and halves, which the optimising levels compute with packed instructions.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static uint32_t seed = 1, digest;

static void fill(void* to, size_t size) {
  static const uint8_t corners[] = {0, 0x7f, 0x80, 0xff};
  for (uint8_t* byte = to; size-- > 0; ++byte) {
    seed = seed * 1664525 + 1013904223;
    *byte = seed >> 31 ? seed >> 16 : corners[seed >> 16 & 3];
  }
}

__attribute__((noinline)) static void absorb(const void* from, size_t size) {
  for (const uint8_t* byte = from; size-- > 0; ++byte) digest = digest * 31 + *byte;
}

#define KEEP(expression)                         \
  do {                                           \
    const __typeof__(expression) v = expression; \
    absorb(&v, sizeof v);                        \
  } while (0)

// Sums and products are taken without signs, where they may wrap.
#define CHECK(name, Element, Unsigned, bytes)                      \
  static void name(void) {                                         \
    typedef Element Vector __attribute__((vector_size(bytes)));    \
    typedef Unsigned Wrapping __attribute__((vector_size(bytes))); \
    Vector a, b, least = {0}, sum = {0};                           \
    for (int round = 0; round < 40; round++) {                     \
      fill(&a, sizeof a), fill(&b, sizeof b);                      \
      const Wrapping x = (Wrapping)a, y = (Wrapping)b;             \
      const Vector less = (Vector)(a < b);                         \
      KEEP(x + y);                                                 \
      KEEP(x - y);                                                 \
      KEEP(x* y);                                                  \
      KEEP((a & ~b) | (a ^ 5));                                    \
      KEEP(a == b);                                                \
      KEEP(a != b);                                                \
      KEEP(a > b);                                                 \
      KEEP(a <= b);                                                \
      KEEP(a >= b);                                                \
      KEEP((a & less) | (b & ~less));                              \
      KEEP((b & less) | (a & ~less));                              \
      KEEP(a >> 3);                                                \
      KEEP(x << 2);                                                \
      KEEP(a >> (round & 7));                                      \
      KEEP(x << (round & 7));                                      \
      KEEP(x >> (y & 7));                                          \
      KEEP(x / (y | 1));                                           \
      KEEP(x + (Unsigned)round);                                   \
      KEEP((x + y) | (Wrapping)(x + y < x));                       \
      KEEP((x - y) & (Wrapping)(x > y));                           \
      a[1] = b[0], b[round & 1] = a[0];                            \
      least = round % 3 ? least ^ a : b;                           \
      sum = (Vector)((Wrapping)sum + (Wrapping)least);             \
      digest += sum[1];                                            \
    }                                                              \
    KEEP(sum);                                                     \
    printf("%s %08x\n", #name, (unsigned)digest);                  \
  }

CHECK(u8x4, uint8_t, uint8_t, 4)
CHECK(s8x8, int8_t, uint8_t, 8)
CHECK(u16x2, uint16_t, uint16_t, 4)
CHECK(s16x8, int16_t, uint16_t, 16)

typedef uint8_t Bytes __attribute__((vector_size(8)));
typedef uint16_t Halves __attribute__((vector_size(16)));

__attribute__((noinline)) static Bytes by_value(Bytes a, Bytes b) { return a + b; }

static void moves(void) {
  uint8_t row[20];
  for (int round = 0; round < 4; round++) {
    Bytes a, b;
    fill(row, sizeof row);
    memcpy(&a, row + round, sizeof a), memcpy(&b, row + 8, sizeof b);
    const Halves wide = __builtin_convertvector(a, Halves) * __builtin_convertvector(b, Halves);
    KEEP(__builtin_convertvector(wide >> 7, Bytes));
    KEEP(__builtin_shufflevector(a, b, 0, 4, 8, 12, 3, 2, 15, 15));
    KEEP(__builtin_shufflevector(wide, wide + 1, 9, 0, 2, 3));
    KEEP(by_value(a, b));
    KEEP((uint64_t)(a - b) + 1);
  }
  printf("moves %08x\n", (unsigned)digest);
}

int main(void) {
  u8x4(), s8x8(), u16x2(), s16x8(), moves();
  return 0;
}
