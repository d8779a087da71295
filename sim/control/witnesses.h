// Who does what when a run is stopped, and why a wait can never end.
#pragma once

#include <vector>

#include "sim/run.h"

namespace paag {

class Machine;

// Those whose wait can never end come first.
std::vector<Witness> find_witnesses(Machine& machine, Cycle cycle);

}  // namespace paag
