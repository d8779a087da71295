// Decode, transform and checksum: decrypts an ADPCM voice stream, filters and levels it, and sends
// it as scrambled mu-law with a CRC. Nearly every step carries state from sample to sample.
#include <math.h>
#include <paag.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAMPLES = 20000, STEPS = 89 };

uint8_t received[SAMPLES], sent[SAMPLES];
static uint8_t key_state[256];
static int16_t step_sizes[STEPS];
static uint32_t crc_table[256];

static int clamp(int value, int least, int most) {
  return value < least ? least : value > most ? most : value;
}

static uint8_t mu_law(int sample) {
  const int size = clamp(abs(sample), 0, 32635) + 132, exponent = 24 - __builtin_clz(size);
  return ~((sample < 0) << 7 | exponent << 4 | (size >> (exponent + 3) & 15));
}

static uint32_t transcode(void) {
  uint8_t a = 0, b = 0;
  int step_index = 0, predicted = 0, offset = 0, band = 0, low = 0, envelope = 0;
  uint32_t line = 1, crc = ~0u;
#pragma paag pipeline stages(8)
  for (int i = 0; i < SAMPLES; i++) {
    // RC4
    const uint8_t x = key_state[++a], y = key_state[b += x];
    key_state[a] = y, key_state[b] = x;
    const int code = (received[i] ^ key_state[(uint8_t)(x + y)]) & 15;

    // ADPCM
    const int step = step_sizes[step_index];
    int change = step >> 3;
    if (code & 4) change += step;
    if (code & 2) change += step >> 1;
    if (code & 1) change += step >> 2;
    predicted = clamp(code & 8 ? predicted - change : predicted + change, -32768, 32767);
    step_index = clamp(step_index + (code & 4 ? 2 * (code & 3) + 2 : -1), 0, STEPS - 1);

    // The band of a telephone: a high-pass filter and a low-pass one.
    offset += (predicted * 64 - offset) >> 7;
    band += ((predicted - (offset >> 6) - low) * 181 - band * 230) >> 8;
    low = clamp(low + (band * 181 >> 8), -32768, 32767);

    // A gain that follows the loudness, fast up and slowly down.
    const int excess = abs(low) * 16 - envelope;
    envelope += excess >> (excess > 0 ? 2 : 9);
    const int levelled = low * 16384 / (envelope / 16 + 256);

    // The scrambler 1 + x^-18 + x^-23, a byte at a time.
    sent[i] = mu_law(levelled) ^ line >> 10 ^ line >> 15;
    line = line << 8 | sent[i];
    crc = crc >> 8 ^ crc_table[(crc ^ sent[i]) & 255];
  }
  return ~crc;
}

int main(void) {
  for (int i = 0; i < STEPS; i++) step_sizes[i] = (int16_t)fminf(7.46f * powf(1.1f, i), 32767);
  for (uint32_t i = 0; i < 256; i++) {
    key_state[i] = i * 167 + 13;
    crc_table[i] = i;
    for (int bit = 0; bit < 8; bit++)
      crc_table[i] = crc_table[i] >> 1 ^ (crc_table[i] & 1) * 0xedb88320;
  }
  for (int i = 0; i < SAMPLES; i++) received[i] = i * i >> 3;

  const uint64_t start = paag_cycles();
  const uint32_t crc = transcode();
  const uint64_t cycles = paag_cycles() - start;
  printf("CRC %08lx\n%.1f cycles a sample\n", (unsigned long)crc, (double)cycles / SAMPLES);
}
