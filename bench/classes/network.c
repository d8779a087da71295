// Messages to the PE across the array's middle, and loads from its scratchpad.
#include "class.h"

PAAG_SCRATCHPAD uint32_t words[64];

static uint32_t work(int steps) {
  const paag_place opposite = paag_pe(paag_rows() - 1 - paag_row(), paag_cols() - 1 - paag_col());
  uint32_t x = paag_id();
  for (int i = 0; i < steps / 2; i++) {
    for (int k = 0; k < 4; k++) words[(4 * i + k) % 32 + i / 8 % 2 * 32] = x = stir(x);
    paag_msg_send(opposite, x);
    x += paag_msg_recv();
    x += paag_remote_load(opposite, &words[x % 32 + (i / 8 + 1) % 2 * 32]);
  }
  return x;
}
