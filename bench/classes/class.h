// The frame of a program that does little but one kind of thing. The workers share -DSTEPS steps.
#pragma once

#include <paag.h>

static uint32_t work(int steps);

uint32_t digests[64 * 64 * 8];

static void worker(void* steps) { digests[paag_id()] = work((int)steps / paag_count() + 1); }

int main(void) { paag_parallel(worker, (void*)STEPS); }

static inline uint32_t stir(uint32_t x) { return (x ^ x >> 15) * 0x85ebca6b + 1; }
