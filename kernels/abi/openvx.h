// How the OpenVX drivers call a kernel's device code. C and C++, host and device include it.
//
// A kernel is made of steps of two kinds, each a function marked PAAG_VX_STEP:
//
//   void row_function(const struct paag_vx_row* row);   computes a piece of one row
//   void whole_function(const void* arguments);         runs once on each worker of a launch
//
// A row function knows nothing of the mapping. It must not wait for other workers, nor use
// channels, DMA or more of the scratchpad than it is handed. A whole function has the machine to
// itself.
#pragma once

#include <stdint.h>

// A pointer on the array, which the host sees as a number.
#ifdef __paag__
#define PAAG_VX_POINTER(type) type*
#else
#define PAAG_VX_POINTER(type) uint32_t
#endif

enum {
  PAAG_VX_PORTS = 4,   // the most inputs of a row function, and the most outputs
  PAAG_VX_CHUNK = 16,  // a row function may round its width up to a multiple of this
};

// A plane of an image in memory, for whole functions and for row functions that gather.
struct paag_vx_plane {
  PAAG_VX_POINTER(uint8_t) pixels;  // aligned to a sample; to a word unless a region of interest
  int32_t stride;                   // bytes; a multiple of 4 unless it lies in a tensor
  int32_t width, height;
};

// A vx_array in memory. The items follow at once.
struct paag_vx_array {
  uint32_t count, capacity;
};

// A vx_threshold in memory. A binary one has its value in `lower`.
struct paag_vx_threshold {
  int32_t lower, upper, true_value, false_value;
};

// Rows of one plane in the scratchpad. Use paag_vx_in and paag_vx_out.
struct paag_vx_port {
  PAAG_VX_POINTER(PAAG_VX_POINTER(uint8_t) const) rows;
  int32_t offset;
};

// One call: pixels x to x + width - 1 of row y of the step's domain. Calls come in any order, and a
// pixel may be computed twice, but for steps with state.
struct paag_vx_row {
  struct paag_vx_port in[PAAG_VX_PORTS], out[PAAG_VX_PORTS];
  int32_t x;  // a multiple of 4
  int32_t y;
  int32_t width;  // at least 1
  PAAG_VX_POINTER(const void) arguments;
  PAAG_VX_POINTER(void) state;  // this worker's own, zero before its first row
};

#ifdef __paag__
// Goes before each step's function. The host finds it by name, so the linker must keep it.
#ifdef __cplusplus
#define PAAG_VX_STEP extern "C" __attribute__((used, retain))
#else
#define PAAG_VX_STEP __attribute__((used, retain))
#endif

// The word-aligned address of pixel (x, y + dy) of an input; of (x * scale_x, y * scale_y + dy) if
// it is scaled. Its whole window is there, with the border applied. Reading up to 16 bytes beyond
// either end of the window, or on to the end of the chunk, is harmless.
static inline const void* paag_vx_in(const struct paag_vx_row* row, int input, int dy) {
  return row->in[input].rows[dy] + row->in[input].offset;
}

// Likewise for an output, with dy below its scale_y. No output overlaps an input.
static inline void* paag_vx_out(const struct paag_vx_row* row, int output, int dy) {
  return row->out[output].rows[dy] + row->out[output].offset;
}
#endif
