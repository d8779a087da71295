// Integer, regular: a chain of dependent table look-ups.
#define ROUNDS 380
#include "kernel.h"

enum { PACKETS = 704, BYTES = 1500 };
static uint32_t table[256];
static uint8_t packets[PACKETS][BYTES];

static void prepare(void) {
  FOR_MY(i, 256) {
    uint32_t remainder = i;
    for (int bit = 0; bit < 8; bit++) remainder = remainder >> 1 ^ (remainder & 1 ? 0xedb88320 : 0);
    table[i] = remainder;
  }
  FOR_MY(packet, PACKETS) {
    for (int i = 0; i < BYTES; i++) packets[packet][i] = scramble(packet * BYTES + i);
  }
}

static uint32_t work(int round) {
  uint32_t digest = 0;
  FOR_MY(packet, PACKETS) {
    uint32_t crc = ~round;
    for (int i = 0; i < BYTES; i++) crc = crc >> 8 ^ table[(crc ^ packets[packet][i]) & 255];
    digest += crc;
  }
  return digest;
}
