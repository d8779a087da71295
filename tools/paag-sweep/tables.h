// results.csv and results.json.
#pragma once

#include "tools/paag-sweep/results.h"

namespace paag::sweep {

// A line of RFC 4180. Text that a spreadsheet would take for a formula gets a ' before it.
std::string csv_line(const Words& cells);

std::string results_csv(const Results& results);
std::string results_json(const Results& results);

}  // namespace paag::sweep
