// The names of the numbers in a row of results.
#pragma once

#include "tools/paag-sweep/words.h"

namespace paag::sweep {

struct MeasureInfo {
  std::string name;
  std::string label;  // for a plot's axis
  bool more_is_better = false;
};

// Those that do not depend on the workload, in the order of their columns.
const std::vector<MeasureInfo>& common_measures();

// Any other name is its own label.
MeasureInfo measure_info(std::string_view name);

// Refuses a name that is no measure and none of `others`.
void check_measure(std::string_view name, Words others = {});

}  // namespace paag::sweep
