// Seeded random programs in assembly. Each ends in either mode, but its races make its values
// depend on every detail of timing.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "config/settings.h"

namespace paag {

// The weights of the kinds of piece, and the program's size.
struct Mix {
  int compute = 6;
  int memory = 4;
  int divergence = 4;
  int calls = 2;
  int atomics = 2;
  int system = 1;
  int channels = 3;
  int barriers = 1;
  int locks = 1;
  int mishaps = 0;  // faults, exits and deadlocks

  // These are off unless asked for, so that a fault can be traced to one of them.
  int meetings = 0;  // reductions, and barriers of rows and columns
  int switches = 0;
  int messages = 0;
  int remote = 0;
  int dma = 0;
  bool scratchpad = false;  // whether loads and stores go there too
  int threads = 1;          // the most that a PE runs, and that the run's default may be
  int partitions = 1;       // the most that start together; 1 is the whole array

  int pieces = 16;
  int rounds = 3;  // of all the pieces, in each of two launches
};

struct RandomProgram {
  std::string head;
  std::vector<std::string> pieces;  // any may be removed
  std::string tail;

  std::string text() const;
};

// The mix with a random choice of the features that are off by default. Half have no remote access.
Mix with_random_features(uint64_t seed, Mix mix = {});

// The program prints its workers' registers as raw bytes. With no threads, partitions or messages
// it runs on any machine of up to 256 PEs, else on one with the same array, clusters, pe.threads
// and pe.mailbox_slots.
RandomProgram random_program(uint64_t seed, const Mix& mix = {}, const Settings& machine = {});

// A small array in small clusters, with caches small enough to miss and all latencies and depths
// varied.
Settings random_settings(uint64_t seed);

}  // namespace paag
