// What the OpenVX mapper tells the drivers on the array.
//
// Row steps that run together are laid on a chain of PEs, each with a role; a data-parallel mapping
// is a chain of one. Copies of the chain share the image in pieces: bands of strips. A worker goes
// down a piece in ticks. In each it starts the fetches of the next tick's rows, makes its calls,
// and starts its stores. Rows live in rings in the scratchpad.
#pragma once

#include "kernels/abi/openvx.h"

// A job is a list of these, which ends with a null entry.
struct paag_vx_launch {
  uint32_t entry, argument;
  uint32_t one_worker, mode;
};

// Where an action works. A unit is a pixel of the coarsest step; a tick is a row of it.
struct paag_vx_span {
  int32_t first_tick, ticks;  // for the driver, like x and y
  int32_t x, y;
  int32_t shift_x, shift_y;  // pixels in a unit and rows in a tick, as powers of two
  int32_t from, to;          // pixels, from the strip's left edge
  int32_t above, below;      // rows beyond the band
  int32_t lead;              // its row, from the tick's first
  int32_t width, height;     // what it never goes beyond
};

// A port starts at the first tick's row, with its `offset` holding the bytes of a pixel.
struct paag_vx_transfer {
  struct paag_vx_span span;
  struct paag_vx_port port;
  PAAG_VX_POINTER(uint8_t) memory;
  int32_t stride, bytes;
};

struct paag_vx_call {
  struct paag_vx_span span;
  uint32_t function, finish;
  uint32_t many_ports;  // more than two inputs and one output
  uint32_t busy_cycles;
  PAAG_VX_POINTER(uint32_t) busy_total;  // or null
  struct paag_vx_row row;
};

// The start of a role's image, which a worker copies to the start of its scratchpad for each piece.
struct paag_vx_role {
  PAAG_VX_POINTER(struct paag_vx_transfer) fetches;
  PAAG_VX_POINTER(struct paag_vx_transfer) stores;  // where the fetches end
  PAAG_VX_POINTER(struct paag_vx_call) calls;       // where the stores end
  PAAG_VX_POINTER(struct paag_vx_call) calls_end;
  int32_t link;  // this many bytes after a port's `rows` stands its value for the next tick
  int32_t warm_up_ticks;
  PAAG_VX_POINTER(uint32_t) state;
  PAAG_VX_POINTER(uint32_t) state_end;
};

// The argument of paag_vx_rows. The roles' images follow.
struct paag_vx_chain {
  int32_t length;
  int32_t across, down;  // copies
  int32_t strip;         // units
  int32_t units, ticks;  // of the whole image
  int32_t image_bytes;   // of each role
  int32_t unused;
};

// The arguments of paag_vx_border.
struct paag_vx_edges {
  int32_t pixel_bytes;
  int32_t width, height;
  int32_t left, right, top;  // how many pixels to add; at least 1 on each side
  uint32_t is_constant, constant;
};
