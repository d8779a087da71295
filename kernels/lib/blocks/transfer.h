/* Reading and writing runs of memory through the scratchpad, so that DMA overlaps computation.
   DMA passes the data cache by: touch these bytes in no other way between two barriers. */
#pragma once

#include "kernels/lib/blocks/share.h"

typedef struct {
  char *current, *other; /* in the scratchpad */
  const char* next;
  int left, block, coming;
  paag_ticket ticket;
} Reader;

INLINE void read_ahead(Reader* reader) {
  reader->coming = min_of(reader->left, reader->block);
  reader->ticket = paag_dma_get_unfenced(reader->other, reader->next, reader->coming);
  reader->next += reader->coming;
  reader->left -= reader->coming;
}

/* `buffers` has room for two blocks. Sizes are in bytes. */
INLINE Reader start_reading(const void* from, int size, void* buffers, int block) {
  Reader reader = {buffers, (char*)buffers + block, from, size, block, 0, 0};
  read_ahead(&reader);
  return reader;
}

/* Makes `current` the next block, and gives its size: 0 after the last. */
INLINE int read_block(Reader* reader) {
  const Reader before = *reader;
  reader->current = before.other;
  reader->other = before.current;
  read_ahead(reader);
  paag_dma_wait_unfenced(before.ticket);
  return before.coming;
}

typedef struct {
  char *current, *other;
  char* next;
  paag_ticket ticket;
} Writer;

INLINE Writer start_writing(void* to, void* buffers, int block) {
  return (Writer){buffers, (char*)buffers + block, to, 0};
}

/* Sends the first `size` bytes of `current`, and makes that a free block. */
INLINE void write_block(Writer* writer, int size) {
  const Writer before = *writer;
  writer->ticket = paag_dma_put_unfenced(before.next, before.current, size);
  writer->next += size;
  writer->current = before.other;
  writer->other = before.current;
  paag_dma_wait_unfenced(before.ticket);
}

/* A worker's end waits too, but a barrier does not. */
INLINE void finish_writing(const Writer* writer) { paag_dma_wait(writer->ticket); }
