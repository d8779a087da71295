/* Wu and Manber's search for many patterns (1994). A window as long as the shortest pattern moves
   over the text, as far each time as the hash of its last block of bytes allows. */
#include <paag_pixels.h>

#include "kernels/lib/blocks/append.h"
#include "kernels/workloads/wu_manber/job.h"

WuManberJob job;

#define HASHES (1 << WU_MANBER_HASH_BITS)
#define TILE 1536 /* places at which a window starts */
#define HELD 64   /* matches that a worker gathers before it adds them to the list */

PAAG_SCRATCHPAD static uint8_t shifts[HASHES];
PAAG_SCRATCHPAD static uint32_t tiles[2][(TILE + WU_MANBER_LONGEST_WINDOW + 8) / 4];
PAAG_SCRATCHPAD static const uint8_t* candidates[TILE / 2 + 1];

typedef struct {
  int window, block_offset; /* where its last block starts */
  uint32_t multiplier;      /* of the hash; its low zeros drop the bytes after the block */
  uint32_t prefix_mask;     /* a prefix has up to four bytes of the window */
} Shape;

static Shape shared_shape;

INLINE uint32_t word_at(const uint8_t* bytes) {
  const uint32_t* words = (const uint32_t*)((uintptr_t)bytes & ~3);
  return paag_align(words[0], words[1], (uintptr_t)bytes);
}

INLINE uint32_t hash_at(const Shape* shape, const uint8_t* block) {
  return word_at(block) * shape->multiplier >> (32 - WU_MANBER_HASH_BITS);
}

static void build_tables(void*) {
  int window = WU_MANBER_LONGEST_WINDOW;
  FOR_SHARE(p, job.pattern_count) window = min_of(window, job.patterns[p].length);
  window = paag_reduce_min(PAAG_PARTITION, window);
  const int block = window >= 8 ? 4 : min_of(window, 3);
  const Shape shape = {window, window - block, 0x9e3779b1 << (32 - 8 * block),
                       UINT32_MAX >> (32 - 8 * min_of(window, 4))};
  if (paag_id() == 0) shared_shape = shape;

  FOR_SHARE(p, job.pattern_count) {
    WuManberPattern* pattern = &job.patterns[p];
    const uint8_t* bytes = job.pattern_bytes + pattern->start;
    for (int i = 0; i <= shape.block_offset; ++i) {
      __atomic_fetch_max(&job.shortenings[hash_at(&shape, bytes + i)], i + 1, __ATOMIC_RELAXED);
    }
    int* bucket = &job.buckets[hash_at(&shape, bytes + shape.block_offset)];
    pattern->next = __atomic_exchange_n(bucket, p + 1, __ATOMIC_RELAXED);
    pattern->prefix = word_at(bytes) & shape.prefix_mask;
  }
  paag_barrier();
  FOR_SHARE(hash, HASHES) job.shifts[hash] = shape.block_offset + 1 - job.shortenings[hash];
}

INLINE bool matches_at(int offset, const WuManberPattern* pattern) {
  const int length = pattern->length;
  if (length > job.text_length - offset) return false;
  const uint8_t *text = job.text + offset, *bytes = job.pattern_bytes + pattern->start;
  for (int i = 0; i < length; i += 4) {
    const uint32_t difference = word_at(text + i) ^ word_at(bytes + i);
    if (difference << 8 * max_of(i + 4 - length, 0) != 0) return false;
  }
  return true;
}

/* Gives false if there is no room for them. */
SHARED bool keep(const WuManberMatch* matches, int count) {
  return append_records(job.matches, &job.match_count, job.most_matches, matches, count,
                        sizeof *matches);
}

/* Skipping and comparing are two loops, so that SIMD lanes skip together. */
INLINE bool search_tile(const Shape* shape, const uint8_t* tile, int offset, int places) {
  const uint8_t *block = tile + shape->block_offset, *end = block + places;
  WuManberMatch matches[HELD];
  int found = 0;
  while (block < end) {
    const uint8_t* stop = block + min_of(end - block, TILE / 2);
    int count = 0;
    do {
      const int shift = shifts[hash_at(shape, block)];
      candidates[count] = block;
      count += shift == 0;
      block += max_of(shift, 1);
    } while (block < stop);

    for (int i = 0; i < count; ++i) {
      const uint8_t* window = candidates[i] - shape->block_offset;
      const uint32_t prefix = word_at(window) & shape->prefix_mask;
      for (int p = job.buckets[hash_at(shape, candidates[i])]; p; p = job.patterns[p - 1].next) {
        const WuManberMatch match = {offset + (window - tile), p - 1};
        if (job.patterns[p - 1].prefix != prefix || !matches_at(match.offset, &job.patterns[p - 1]))
          continue;
        matches[found++] = match;
        if (found < HELD) continue;
        if (!keep(matches, found)) return false;
        found = 0;
      }
    }
  }
  return keep(matches, found);
}

INLINE paag_ticket fetch_tile(void* tile, int offset, int places, int window) {
  return paag_dma_get_unfenced(tile, job.text + offset, places + window);
}

static void search(void*) {
  const Shape shape = shared_shape;
  const int places = job.text_length - shape.window + 1, stride = paag_count() * TILE;
  int offset = paag_id() * TILE;
  if (offset >= places) return;
  paag_dma_get_unfenced(shifts, job.shifts, HASHES);
  paag_ticket ticket = fetch_tile(tiles[0], offset, min_of(TILE, places - offset), shape.window);
  for (int turn = 0; offset < places; offset += stride, turn ^= 1) {
    paag_dma_wait_unfenced(ticket);
    const int next = offset + stride;
    if (next < places) {
      ticket = fetch_tile(tiles[turn ^ 1], next, min_of(TILE, places - next), shape.window);
    }
    if (!search_tile(&shape, (uint8_t*)tiles[turn], offset, min_of(TILE, places - offset))) return;
  }
}

int main(void) {
  paag_parallel(build_tables, 0);
  launch_on_each_pe(search, 0);
  return 0;
}
