// SHA-256's compression function, with made-up constants.
#define ROUNDS 400
#include "bench/kernels/kernel.h"

static uint32_t constants[64], state[8];
static uint8_t message[4096];

static uint32_t rotate(uint32_t x, int n) { return x >> n | x << (32 - n); }

static void compress(const uint8_t* block) {
  uint32_t w[64], v[8];
  for (int i = 0; i < 16; i++, block += 4) {
    w[i] = (uint32_t)block[0] << 24 | block[1] << 16 | block[2] << 8 | block[3];
  }
  for (int i = 16; i < 64; i++) {
    const uint32_t x = w[i - 15], y = w[i - 2];
    w[i] = w[i - 16] + w[i - 7] + (rotate(x, 7) ^ rotate(x, 18) ^ x >> 3) +
           (rotate(y, 17) ^ rotate(y, 19) ^ y >> 10);
  }
  for (int i = 0; i < 8; i++) v[i] = state[i];
  for (int i = 0; i < 64; i++) {
    const uint32_t a = v[0], e = v[4];
    const uint32_t t = v[7] + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) +
                       ((e & v[5]) ^ (~e & v[6])) + constants[i] + w[i];
    const uint32_t u =
        (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & v[1]) ^ (a & v[2]) ^ (v[1] & v[2]));
    v[7] = v[6], v[6] = v[5], v[5] = e, v[4] = v[3] + t;
    v[3] = v[2], v[2] = v[1], v[1] = a, v[0] = t + u;
  }
  for (int i = 0; i < 8; i++) state[i] += v[i];
}

static void prepare(void) {
  for (int i = 0; i < 64; i++) constants[i] = scramble(i);
  for (int i = 0; i < 4096; i++) message[i] = scramble(i);
}

static uint32_t work(int round) {
  for (int at = 0; at < 4096; at += 64) compress(message + at);
  return state[round % 8];
}
