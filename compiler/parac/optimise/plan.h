// Chooses, by estimated cycles on the target, which loops to fuse and how to run each interior.
#pragma once

#include "compiler/parac/emit/block_code.h"

namespace paag::parac {

struct Schedule {
  Interior interior;
  BlockShape block = {};
  std::optional<Tables> tables = {};
  BlockCode code = {};
  int64_t tile_rows = 0;  // iterations; whole blocks
  int64_t tile_columns = 0;
  double cycles = 0;  // for each iteration

  // Elements from one row of the window's tile to the next.
  int64_t pitch(const Window& window) const;
};

struct Plan {
  Loop loop;
  std::optional<Schedule> schedule = {};
  std::string why_not = {};  // if it has none
};

// A plan for each loop that is left after fusion, in order.
std::vector<Plan> plan_loops(Program& program, const Target& target, Optimisations optimisations);

// One line for the user.
std::string describe(const Plan& plan);

}  // namespace paag::parac
