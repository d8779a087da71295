#pragma once

#include "kernels/abi/workload.h"

enum { AFTERGLOW_WIDEST = 2048, AFTERGLOW_STEP = 32 }; /* a width is a multiple of the step */

/* The echo that a pixel shows. */
typedef struct {
  uint16_t spoke, bin;
} AfterglowSource;

/* The pixels of a row that the beam passes in one frame. */
typedef struct {
  uint16_t begin, end;
} AfterglowSpan;

typedef struct {
  int32_t width, spokes, bins, scans, turns, frames_per_turn;
  float persistence;          /* the turns in which the glow falls to 1/e */
  POINTER_TO(uint8_t) echoes; /* [scan][spoke][bin]; turn t shows scan t modulo scans */
  POINTER_TO(AfterglowSource) sources;
  POINTER_TO(AfterglowSpan) spans; /* room for twice the rows, for each frame of a turn */
  POINTER_TO(uint32_t) gains;      /* of each spoke: its decay until its frame ends */
  POINTER_TO(uint16_t) screen;
} AfterglowJob;
