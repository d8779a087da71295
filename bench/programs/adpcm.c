// Filters 16-bit sound, and codes it in 4 bits a sample with an adaptive step.
#define ROUNDS 400
#include "bench/kernels/kernel.h"

enum { SAMPLES = 2000, TAPS = 24 };

static int16_t sound[SAMPLES + TAPS], taps[TAPS];
static uint16_t steps[64];
static uint8_t codes[SAMPLES / 2];

static int clamp(int value, int least, int most) {
  return value < least ? least : value > most ? most : value;
}

static void prepare(void) {
  for (int i = 0; i < TAPS; i++) taps[i] = 20 * (i + 1) * (TAPS - i);
  for (int i = 0, step = 7; i < 64; i++, step += step / 8 + 1) steps[i] = step;
}

static uint32_t work(int round) {
  for (int i = 0; i < SAMPLES + TAPS; i++) sound[i] = scramble(i + round);
  int guess = 0, level = 0;
  uint32_t digest = 0;
  for (int i = 0; i < SAMPLES; i++) {
    int sum = 0;
    for (int tap = 0; tap < TAPS; tap++) sum += taps[tap] * sound[i + tap];
    int error = (sum >> 16) - guess, step = steps[level], change = step >> 3, code = 0;
    if (error < 0) code = 8, error = -error;
    for (int bit = 4; bit != 0; bit >>= 1, step >>= 1) {
      if (error >= step) code |= bit, error -= step, change += step;
    }
    guess = clamp(code & 8 ? guess - change : guess + change, INT16_MIN, INT16_MAX);
    level = clamp(level + (code & 4 ? 2 * (code & 3) + 2 : -1), 0, 63);
    codes[i / 2] = i % 2 == 0 ? code : codes[i / 2] | code << 4;
    digest = digest * 17 + codes[i / 2];
  }
  return digest;
}
