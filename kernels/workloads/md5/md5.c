/* MD5 (RFC 1321) of every key of a small space. Keys that follow each other differ in their first
   word alone, so the rest of the block is added to the steps' constants beforehand. */
#include <paag_pixels.h>

#include "kernels/lib/blocks/share.h"
#include "kernels/workloads/md5/job.h"

Md5Job job;

/* A bit for the low bits of each target, which spares nearly all keys the comparisons. */
#define FILTER_WORDS 512
PAAG_SCRATCHPAD static uint32_t filter[FILTER_WORDS];

#define INITIAL_STATE ((Md5Digest){{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476}})

typedef union {
  uint8_t bytes[64];
  uint32_t words[16];
} Block;

INLINE int word_of_step(int step) {
  const int strides[] = {1, 5, 3, 7}, starts[] = {0, 1, 5, 0};
  return (strides[step >> 4] * step + starts[step >> 4]) & 15;
}

/* All that each step adds, but for the block's first word. */
static void prepare_addends(uint32_t addends[64], const Block* block) {
  for (int step = 0; step < 64; ++step) {
    const int word = word_of_step(step);
    addends[step] = job.sines[step] + (word != 0 ? block->words[word] : 0);
  }
}

INLINE Md5Digest compress(Md5Digest state, const uint32_t addends[64], uint32_t first_word) {
  const int turns[4][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
  uint32_t a = state.words[0], b = state.words[1], c = state.words[2], d = state.words[3];
  UNROLLED for (int step = 0; step < 64; ++step) {
    const uint32_t mixed[] = {paag_bitsel(b, c, d), paag_bitsel(d, b, c), b ^ c ^ d, c ^ (b | ~d)};
    const uint32_t sum =
        a + mixed[step >> 4] + addends[step] + (word_of_step(step) == 0 ? first_word : 0);
    a = d, d = c, c = b;
    b += __builtin_rotateleft32(sum, turns[step >> 4][step & 3]);
  }
  return (Md5Digest){
      {state.words[0] + a, state.words[1] + b, state.words[2] + c, state.words[3] + d}};
}

static void digest_messages(void*) {
  FOR_SHARE(m, job.message_count) {
    Md5Message* message = &job.messages[m];
    const uint32_t length = message->length;
    Md5Digest state = INITIAL_STATE;
    for (uint32_t at = 0; at <= length + 8; at += 64) {
      Block block = {};
      for (uint32_t i = at; i < at + 64 && i <= length; ++i) {
        block.bytes[i - at] = i < length ? message->bytes[i] : 0x80;
      }
      if (at + 64 > length + 8) block.words[14] = length * 8;
      uint32_t addends[64];
      prepare_addends(addends, &block);
      state = compress(state, addends, block.words[0]);
    }
    message->digest = state;
  }
}

static void compare_with_targets(Md5Digest digest, int key) {
  for (int t = 0; t < job.target_count; ++t) {
    if (job.targets[t].words[0] != digest.words[0]) continue;
    uint32_t difference = 0;
    for (int i = 1; i < 4; ++i) difference |= job.targets[t].words[i] ^ digest.words[i];
    if (difference == 0) job.found[t] = key + 1;
  }
}

/* Gives the last place that changed. */
INLINE int count_up(uint8_t* digits, Block* block) {
  for (int place = 1; place < job.length; ++place) {
    digits[place] = digits[place] + 1 < job.letters ? digits[place] + 1 : 0;
    block->bytes[place] = job.alphabet[digits[place]];
    if (digits[place] != 0) return place;
  }
  return 0;
}

static void search(void*) {
  const int letters = job.letters, length = job.length;
  for (int t = 0; t < job.target_count; ++t) {
    const uint32_t word = job.targets[t].words[0];
    filter[word / 32 % FILTER_WORDS] |= 1U << word % 32;
  }

  const Range own = share_of(job.keys);
  Block block = {.words[14] = length * 8};
  uint8_t digits[MD5_LONGEST_KEY];
  for (int i = 1, rest = own.begin / letters; i < length; ++i, rest /= letters) {
    digits[i] = rest % letters;
    block.bytes[i] = job.alphabet[digits[i]];
  }
  block.bytes[length] = 0x80;
  uint32_t addends[64];
  prepare_addends(addends, &block);

  Md5Digest checksum = {};
  for (int key = own.begin, letter = key % letters; key < own.end; ++key) {
    const Md5Digest digest =
        compress(INITIAL_STATE, addends, block.words[0] | job.alphabet[letter]);
    UNROLLED for (int i = 0; i < 4; ++i) checksum.words[i] ^= digest.words[i];
    if (filter[digest.words[0] / 32 % FILTER_WORDS] >> digest.words[0] % 32 & 1) {
      compare_with_targets(digest, key);
    }
    if (++letter < letters) continue;
    letter = 0;
    if (count_up(digits, &block) >= 4) prepare_addends(addends, &block);
  }

  UNROLLED for (int i = 0; i < 4; ++i) {
    checksum.words[i] = paag_reduce_xor(PAAG_PARTITION, checksum.words[i]);
  }
  if (paag_id() == 0) job.checksum = checksum;
}

int main(void) {
  paag_parallel(digest_messages, 0);
  launch_on_each_pe(search, 0);
  return 0;
}
