/* A user kernel that runs on the array. docs/openvx.md says how to link and register it. */
#include "openvx.h"

PAAG_VX_STEP void emboss(const struct paag_vx_row* row) {
  const uint8_t* above = paag_vx_in(row, 0, -1);
  const uint8_t* below = paag_vx_in(row, 0, 1);
  uint8_t* out = paag_vx_out(row, 0, 0);
  const int32_t grey = *(const int32_t*)row->arguments;
  for (int x = 0, width = row->width; x < width; x++) out[x] = below[x + 1] - above[x - 1] + grey;
}
