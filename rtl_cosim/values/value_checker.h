// The checker behind --check=values. It lets the RTL choose the order of everything, and checks
// that every result is one that docs/isa.md allows in that order.
#pragma once

#include <memory>

#include "rtl_cosim/lockstep/checker.h"

namespace paag {

// `initial` is copied. `arguments` is serial code's special register `argument`.
std::unique_ptr<Checker> make_value_checker(const Settings& settings, const Program& program,
                                            const MainMemory& initial, Address arguments,
                                            const RunOptions& options);

}  // namespace paag
