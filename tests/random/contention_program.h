// Programs in which all threads fight over a few lines of one set, so that much happens to a line
// while a load of it has stepped aside. Chance alone would seldom do that.
#pragma once

#include "tests/random/random_program.h"

namespace paag {

RandomProgram contention_program(uint64_t seed, const Settings& machine);

}  // namespace paag
