// Builds a Huffman code, then packs and unpacks a text bit by bit.
#define ROUNDS 400
#include "bench/kernels/kernel.h"

enum { SYMBOLS = 64, LENGTH = 4000 };

static uint8_t text[LENGTH], packed[LENGTH];
static struct Node {
  int weight;
  short parent, children[2];
} tree[2 * SYMBOLS];

static int lightest(int count) {
  int best = -1;
  for (int i = 0; i < count; i++) {
    if (tree[i].parent == 0 && (best < 0 || tree[i].weight < tree[best].weight)) best = i;
  }
  return best;
}

static int put(int node, int bit) {
  const int parent = tree[node].parent;
  if (parent == 0) return bit;
  bit = put(parent, bit);
  if (bit % 8 == 0) packed[bit / 8] = 0;
  packed[bit / 8] |= (tree[parent].children[1] == node) << bit % 8;
  return bit + 1;
}

static void prepare(void) {}

static uint32_t work(int round) {
  for (int i = 0; i < 2 * SYMBOLS; i++) tree[i].weight = tree[i].parent = 0;
  for (int i = 0; i < LENGTH; i++) {
    const uint32_t dice = scramble(i + round);
    tree[text[i] = dice % SYMBOLS & dice >> 26].weight++;
  }
  for (int node = SYMBOLS; node < 2 * SYMBOLS - 1; node++) {
    for (int side = 0; side < 2; side++) {
      const int child = tree[node].children[side] = lightest(node);
      tree[child].parent = node;
      tree[node].weight += tree[child].weight;
    }
  }
  int bits = 0;
  for (int i = 0; i < LENGTH; i++) bits = put(text[i], bits);
  uint32_t digest = bits;
  for (unsigned bit = 0; bit < (unsigned)bits;) {
    int node = 2 * SYMBOLS - 2;
    for (; node >= SYMBOLS; bit++) node = tree[node].children[packed[bit / 8] >> bit % 8 & 1];
    digest = digest * 33 + node;
  }
  return digest;
}
