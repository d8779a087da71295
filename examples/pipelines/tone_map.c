// Maps high dynamic range to bytes. Pixels are independent, so the pipeline is replicated:
// operation and data parallelism combined.
#include <math.h>
#include <paag.h>
#include <stdio.h>

enum { PIXELS = 16384 };

static float radiance[PIXELS][3];
static uint32_t picture[PIXELS];

// A film-like curve, then a gamma of 2.
static uint32_t develop(float light) {
  const float toned = light * (2.5f * light + 0.03f) / (light * (2.5f * light + 0.6f) + 0.14f);
  return (uint32_t)(255 * sqrtf(toned) + 0.5f);
}

int main(void) {
  for (int i = 0; i < PIXELS; i++) {
    for (int c = 0; c < 3; c++) radiance[i][c] = (float)(i * (c + 2) % 1021) / 200;
  }

  const uint64_t start = paag_cycles();
#pragma paag pipeline stages(4)
  for (int i = 0; i < PIXELS; i++) {
    const float r = radiance[i][0], g = radiance[i][1], b = radiance[i][2];
    const float grey = 0.06f * r + 0.21f * g + 0.03f * b;
    const uint32_t red = develop(0.7f * r + grey);
    const uint32_t green = develop(0.7f * g + grey);
    const uint32_t blue = develop(0.7f * b + grey);
    picture[i] = red | green << 8 | blue << 16;
  }
  const uint64_t cycles = paag_cycles() - start;

  uint32_t checksum = 0;
  for (int i = 0; i < PIXELS; i++) checksum = checksum * 31 + picture[i];
  printf("checksum %08lx\n%.1f cycles a pixel\n", (unsigned long)checksum, (double)cycles / PIXELS);
}
