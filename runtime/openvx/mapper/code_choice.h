// The program holds several copies of each row function, since those that take turns on one PE
// would otherwise often meet in the same sets of its instruction cache. This picks among them.
#pragma once

#include <map>
#include <string>

#include "runtime/openvx/array.h"

namespace paag::vx {

// By function.
using CodeChoice = std::map<std::string, DeviceSymbol>;

// Sets each function's copy. Gives the lines that will still miss in each turn through them all.
int choose_copies(CodeChoice& code);

}  // namespace paag::vx
