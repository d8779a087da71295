// Integer, branchy: a scanner's switch over lines of text.
#define ROUNDS 200
#include "kernel.h"

enum { LINES = 4096, BYTES = 256 };
static char text[LINES][BYTES];

static void prepare(void) {
  static const char* const words[] = {"while ", "count", " = ",    "1024", "(",    ")",
                                      "x",      " + ",   "\"ok\"", ", ",   "next", "7;  "};
  FOR_MY(line, LINES) {
    for (int i = 0; i < BYTES - 8;) {
      const char* word = words[scramble(line * BYTES + i) % 12];
      while (*word != 0) text[line][i++] = *word++;
    }
  }
}

static uint32_t work(int round) {
  uint32_t digest = 0;
  FOR_MY(line, LINES) {
    uint32_t hash = round, depth = 0;
    for (const char* next = text[line]; *next != 0;) {
      uint32_t value = *next++;
      switch (value) {
        case ' ':
          continue;
        case '(':
          depth++;
          break;
        case ')':
          depth--;
          break;
        case '"':
          while (*next++ != '"') value++;
          break;
        case '0' ... '9':
          for (value -= '0'; *next >= '0' && *next <= '9';) value = value * 10 + *next++ - '0';
          break;
        case 'a' ... 'z':
          while (*next >= 'a' && *next <= 'z') value = value * 33 ^ *next++;
          break;
      }
      hash = hash * 31 + value + depth;
    }
    digest += hash;
  }
  return digest;
}
