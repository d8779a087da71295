// What a campaign runs: programs by number, on named machines.
#pragma once

#include <string>
#include <string_view>

#include "config/settings.h"
#include "rtl_cosim/lockstep/cosimulate.h"
#include "tests/random/random_program.h"

namespace paag {

// "RxC" with the default settings, "clusters", "odd", "tight", "small", "random-SEED", or a .toml
// file.
Settings machine_named(const std::string& name);

// Consecutive numbers go through all kinds: each is dense in something else.
RandomProgram numbered_program(uint64_t number, const Settings& machine);

// What that program is run with as --threads.
uint32_t default_threads(uint64_t number, const Settings& machine);

// Throws InputError if the text does not assemble.
Program assemble_program(const std::string& text);

// One program in one mode on one build of the RTL.
struct Trial {
  const VerilatedRtl& rtl;
  const Settings& settings;
  Mode mode;
  Check check;
  uint32_t threads = 1;
  bool translates = false;     // whether the fast engine translates even loops that run only twice
  Cycle max_cycles = 200'000;  // after a mishap, the other workers may poll for ever

  Verdict run(const std::string& text, RtlObserver* observer = nullptr) const;

  // The text with every piece and line left out that the same kind of mismatch does not need.
  std::string shrink(RandomProgram program) const;
};

}  // namespace paag
