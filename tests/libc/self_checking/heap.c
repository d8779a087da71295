#include <assert.h>
#include <errno.h>
#include <malloc.h>
#include <paag.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCKS = 8, ROUNDS = 40 };

struct Block {
  unsigned char* bytes;
  size_t size;
};

static struct Block blocks[64][BLOCKS];

// The optimiser knows what these return, and must not answer for them.
static void* (*volatile allocate)(size_t) = malloc;
static void* (*volatile allocate_zeros)(size_t, size_t) = calloc;
static void* (*volatile allocate_aligned)(size_t, size_t) = aligned_alloc;

static void check_filled(struct Block block, int value) {
  for (size_t i = 0; i < block.size; i++) assert(block.bytes[i] == value);
}

// Workers start one after another, so their own state comes to lie between malloc's requests.
static void churn(void* unused) {
  const int id = paag_id();
  for (const uint64_t start = paag_cycles(); paag_cycles() - start < id * 3000U;) continue;
  unsigned seed = id;
  for (int round = 0; round < ROUNDS; round++) {
    struct Block* block = &blocks[id][rand_r(&seed) % BLOCKS];
    const size_t size = 1 + rand_r(&seed) % (round % 8 == 0 ? 6000 : 200);
    if (round % 3 == 1) {
      block->bytes = realloc(block->bytes, size);
      if (size < block->size) block->size = size;
      check_filled(*block, id + 1);
    } else {
      check_filled(*block, id + 1);
      free(block->bytes);
      block->bytes = allocate_zeros(size, 1);
      check_filled((struct Block){block->bytes, size}, 0);
    }
    assert((uintptr_t)block->bytes % 8 == 0);
    memset(block->bytes, id + 1, block->size = size);
  }

  paag_barrier();
  const int other = (id + 1) % paag_count();
  for (int i = 0; i < BLOCKS; i++) {
    check_filled(blocks[other][i], other + 1);
    free(blocks[other][i].bytes);
  }
}

static void check_refusals(void) {
  static const size_t too_much[] = {0x70000000, 0x7fffff00, 0x80000000, SIZE_MAX - 8, SIZE_MAX};
  for (size_t i = 0; i < sizeof too_much / sizeof *too_much; i++) {
    errno = 0;
    assert(allocate(too_much[i]) == NULL && errno == ENOMEM);
    assert(allocate_aligned(64, too_much[i]) == NULL);
  }
  assert(allocate_zeros(0x10001, 0x10000) == NULL);
  void* block;
  assert(posix_memalign(&block, 24, 1) == EINVAL);
  assert(posix_memalign(&block, 4096, 1) == 0 && (uintptr_t)block % 4096 == 0);
}

// Clearing it would take a cycle a word at least.
static void check_fresh_memory_is_not_cleared(void) {
  enum { WORDS = 1 << 20 };
  const uint64_t start = paag_cycles();
  const int* words = allocate_zeros(WORDS, sizeof *words);
  assert(paag_cycles() - start < WORDS / 2);
  assert(words[0] == 0 && words[WORDS - 1] == 0);
}

static void format_float(void* unused) {
  char text[32];
  assert(snprintf(text, sizeof text, "%.1f", 0.25 + paag_id() % 2) == 3);
}

// Were it otherwise, this launch would wait for ever.
static void check_printing_needs_no_heap_lock(void) {
  __malloc_lock(_REENT);
  paag_parallel(format_float, NULL);
  __malloc_unlock(_REENT);
}

int main(void) {
  paag_parallel(churn, NULL);
  check_printing_needs_no_heap_lock();
  check_refusals();
  check_fresh_memory_is_not_cleared();
  return 0;
}
