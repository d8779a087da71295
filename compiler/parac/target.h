// What the translator knows of the device. It only steers choices: the code is standard OpenCL.
#pragma once

#include <string>
#include <string_view>

#include "config/settings.h"

namespace paag::parac {

struct Target {
  int group_size;       // work-items
  int groups_per_unit;  // for each compute unit
  int local_bytes;      // for a group's tiles; 0 if they do not pay
  int lanes;            // iterations in a vector; twice as many are tried too
  int word_bytes;       // what one operation computes
  int registers;        // words
  int loop_operations;  // the longest inner loop that runs at full speed
  int divide_cycles;
  int copy_cycles;         // to start copying one row of a tile
  int latency_cycles;      // until a copy's first byte comes
  double cycles_per_byte;  // of one unit's share of the memory's bandwidth
  bool has_double;
};

Target paag_target(const Settings& machine);

// "paag", with this machine; "cpu"; or "gpu". Throws InputError for any other name.
Target target_named(std::string_view name, const Settings& machine);

struct Optimisations {
  bool split = true;  // all the others need it
  bool tile = true;
  bool vectorise = true;
  bool coarsen = true;
  bool fuse = true;
  bool tabulate = true;

  // Throws InputError for an unknown name.
  void disable(std::string_view name);
};

}  // namespace paag::parac
