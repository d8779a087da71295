// Comparing cycles on the hot paths, by value: for std::min and std::max GCC may choose between
// addresses, or branch.
#pragma once

#include "support/types.h"

namespace paag {

constexpr Cycle earlier(Cycle a, Cycle b) { return a < b ? a : b; }
constexpr Cycle later(Cycle a, Cycle b) { return a > b ? a : b; }

}  // namespace paag
