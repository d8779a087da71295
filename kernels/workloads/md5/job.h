#pragma once

#include "kernels/abi/workload.h"

enum { MD5_LONGEST_KEY = 12, MD5_MOST_TARGETS = 256 };

typedef struct {
  uint32_t words[4];
} Md5Digest;

typedef struct {
  POINTER_TO(uint8_t) bytes;
  uint32_t length;
  Md5Digest digest;
} Md5Message;

/* Key n spells n in the alphabet, the lowest digit first. */
typedef struct {
  uint32_t sines[64];
  uint8_t alphabet[64];
  int32_t letters, length, keys, target_count, message_count;
  POINTER_TO(Md5Message) messages; /* of any length, to digest first */
  POINTER_TO(Md5Digest) targets;
  POINTER_TO(int32_t) found; /* for each target, its key's number plus 1 */
  Md5Digest checksum;        /* the exclusive or of every key's digest */
} Md5Job;
