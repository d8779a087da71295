// Seeded random programs in assembly. Each ends on any array shape, in either mode and with any
// settings, but its races make its values depend on every detail of timing.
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

  int pieces = 16;
  int rounds = 3;  // of all the pieces, in each of two launches
};

struct RandomProgram {
  std::string head;
  std::vector<std::string> pieces;  // any may be removed
  std::string tail;

  std::string text() const;
};

// The program prints its workers' registers as raw bytes.
RandomProgram random_program(uint64_t seed, const Mix& mix = {});

// A small array, with caches small enough to miss and all latencies and depths varied.
Settings random_settings(uint64_t seed);

}  // namespace paag
