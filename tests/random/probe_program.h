// Programs that put each instruction straight behind each cause of a wait, which chance alone would
// seldom do for, say, a `launch` behind a divide.
#pragma once

#include "tests/random/random_program.h"

namespace paag {

// The seed picks the registers and values, and where in the list of all pairs the program begins,
// so that consecutive seeds go through the whole list.
RandomProgram probe_program(uint64_t seed);

}  // namespace paag
