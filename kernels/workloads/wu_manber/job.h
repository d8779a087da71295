#pragma once

#include "kernels/abi/workload.h"

enum {
  WU_MANBER_HASH_BITS = 13,
  WU_MANBER_LONGEST_WINDOW = 64,
  WU_MANBER_PADDING = 128, /* readable bytes after the text and after the patterns */
};

typedef struct {
  int32_t start, length; /* in the job's pattern bytes */
  uint32_t prefix;       /* the array fills in this and the next */
  int32_t next;          /* the bucket's next pattern plus 1 */
} WuManberPattern;

typedef struct {
  int32_t offset, pattern;
} WuManberMatch;

typedef struct {
  int32_t text_length, pattern_count, most_matches;
  POINTER_TO(uint8_t) text;
  POINTER_TO(uint8_t) pattern_bytes;
  POINTER_TO(WuManberPattern) patterns;

  /* An entry for each hash. */
  POINTER_TO(int32_t) shortenings; /* of the longest shift */
  POINTER_TO(uint8_t) shifts;
  POINTER_TO(int32_t) buckets; /* the first pattern plus 1 */

  POINTER_TO(WuManberMatch) matches; /* in any order */
  int32_t match_count;               /* above most_matches if the search gave up */
} WuManberJob;
