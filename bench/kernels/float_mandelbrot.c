// Float, branchy.
#define ROUNDS 16
#include "kernel.h"

enum { WIDTH = 640, HEIGHT = 480, MOST_STEPS = 256 };

static void prepare(void) {}

// The fused operations are spelt out, so that both compilers round alike.
static uint32_t work(int round) {
#pragma STDC FP_CONTRACT OFF
  uint32_t digest = 0;
  for (int y = paag_id(); y < HEIGHT; y += paag_count()) {
    for (int x = 0; x < WIDTH; x++) {
      const float real = (x + round) * (3.0f / WIDTH) - 2.25f;
      const float imaginary = y * (2.5f / HEIGHT) - 1.25f;
      float a = 0, b = 0;
      int step = 0;
      for (; step < MOST_STEPS && __builtin_fmaf(a, a, b * b) < 4; step++) {
        const float next = __builtin_fmaf(a, a, real) - b * b;
        b = __builtin_fmaf(a + a, b, imaginary);
        a = next;
      }
      digest += step;
    }
  }
  return digest;
}
