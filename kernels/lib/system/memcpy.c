// newlib's memcpy goes byte by byte unless both ends are aligned, which rows of pixels seldom are.

#include <stdint.h>
#include <string.h>

typedef uint32_t __attribute__((may_alias)) Word;

static void copy_words(Word* restrict to, const Word* restrict from, const Word* end) {
  for (; end - to >= 4; to += 4, from += 4) {
    const Word a = from[0], b = from[1], c = from[2], d = from[3];
    to[0] = a, to[1] = b, to[2] = c, to[3] = d;
  }
  while (to != end) *to++ = *from++;
}

// Reads only words that hold a byte of the source.
static void copy_shifted(Word* restrict to, uintptr_t source, const Word* end) {
  const unsigned shift = source % 4 * 8;
  const Word* from = (const Word*)(source - source % 4);
  for (Word low = *from++; to != end;) {
    const Word high = *from++;
    *to++ = low >> shift | high << (32 - shift);
    low = high;
  }
}

void* memcpy(void* restrict destination, const void* restrict source, size_t count) {
  char* to = destination;
  const char *from = source, *end = to + count;
  if (count >= 8) {
    while ((uintptr_t)to % 4 != 0) *to++ = *from++;
    const size_t bytes = (end - to) & ~3U;
    if ((uintptr_t)from % 4 == 0) {
      copy_words((Word*)to, (const Word*)from, (Word*)(to + bytes));
    } else {
      copy_shifted((Word*)to, (uintptr_t)from, (Word*)(to + bytes));
    }
    to += bytes;
    from += bytes;
  }
  while (to != end) *to++ = *from++;
  return destination;
}
