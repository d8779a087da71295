// A wave of words from the north-west corner to the south-east one.
#include "class.h"

static uint32_t work(int steps) {
  const int row = paag_row(), col = paag_col();
  uint32_t x = 0;
  for (int i = 0; i < 4 * steps; i++) {
    x = stir(x + (col > 0 ? paag_recv(PAAG_WEST) : i) + (row > 0 ? paag_recv(PAAG_NORTH) : 0));
    if (col + 1 < paag_cols()) paag_send(PAAG_EAST, x);
    if (row + 1 < paag_rows()) paag_send(PAAG_SOUTH, x);
  }
  return x;
}
