// A 16-band equalizer: recursive filters in a row. Each sample needs the one before, so the signal
// cannot be split among PEs; the filters can.
#include <math.h>
#include <paag.h>
#include <stdio.h>

enum { SAMPLES = 20000, BANDS = 16 };

typedef struct {
  float b0, b1, b2, a1, a2;
} Biquad;

static Biquad bands[BANDS];
static int16_t input[SAMPLES], output[SAMPLES];

// A peak of that gain, at that fraction of the sampling rate.
static Biquad peak(float frequency, float gain) {
  const float angle = 2 * (float)M_PI * frequency, width = sinf(angle) / 4;
  const float scale = 1 / (1 + width / gain), centre = -2 * cosf(angle) * scale;
  return (Biquad){(1 + width * gain) * scale, centre, (1 - width * gain) * scale, centre,
                  (1 - width / gain) * scale};
}

static void equalize(void) {
  float z1[BANDS] = {0}, z2[BANDS] = {0};
#pragma paag pipeline stages(8)
  for (int i = 0; i < SAMPLES; i++) {
    float x = input[i];
    for (int k = 0; k < BANDS; k++) {
      const float y = bands[k].b0 * x + z1[k];
      z1[k] = bands[k].b1 * x + z2[k] - bands[k].a1 * y;
      z2[k] = bands[k].b2 * x - bands[k].a2 * y;
      x = y;
    }
    output[i] = (int16_t)fminf(fmaxf(x, -32768), 32767);
  }
}

int main(void) {
  float frequency = 0.001f;
  for (int k = 0; k < BANDS; k++, frequency *= 1.5f)
    bands[k] = peak(frequency, k % 3 ? 1.2f : 0.7f);
  uint32_t noise = 1;
  for (int i = 0; i < SAMPLES; i++)
    input[i] = (int32_t)(noise = noise * 1664525 + 1013904223) >> 18;

  const uint64_t start = paag_cycles();
  equalize();
  const uint64_t cycles = paag_cycles() - start;

  uint32_t checksum = 0;
  for (int i = 0; i < SAMPLES; i++) checksum = checksum * 31 + output[i];
  printf("checksum %08lx\n%.1f cycles a sample\n", (unsigned long)checksum,
         (double)cycles / SAMPLES);
}
