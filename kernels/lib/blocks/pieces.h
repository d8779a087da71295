/* A Reader for records that need not end where its blocks do. */
#pragma once

#include "kernels/lib/blocks/transfer.h"

#define PIECES_BLOCK 1024

/* Keep one in the scratchpad for each run that is being read. */
typedef struct {
  alignas(8) char blocks[2][PIECES_BLOCK];
} PiecesRoom;

typedef struct {
  Reader reader;
  char *at, *end; /* what has not been taken of the current block */
} Pieces;

/* All the bytes must be taken before the room is used again. */
INLINE Pieces read_in_pieces(PiecesRoom* room, const void* from, int size) {
  return (Pieces){start_reading(from, size, room, PIECES_BLOCK), 0, 0};
}

/* The next bytes: `most`, or as many as the block has left. They last until the next call. If every
   `most` is a multiple of some power of two up to a block, so is every size. */
INLINE paag_buffer take_piece(Pieces* pieces, int most) {
  if (pieces->at == pieces->end) {
    const int size = read_block(&pieces->reader);
    pieces->at = pieces->reader.current;
    pieces->end = pieces->at + size;
  }
  const paag_buffer taken = {pieces->at, min_of(most, pieces->end - pieces->at)};
  pieces->at += taken.size;
  return taken;
}
