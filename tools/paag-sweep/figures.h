// Plots of a sweep's rows.
#pragma once

#include "tools/paag-sweep/results.h"
#include "traces/page/plot.h"

namespace paag::sweep {

using RowList = std::vector<const Row*>;

struct Figure {
  std::string name;
  Plot plot;
  std::string caption;
  std::string csv;  // the numbers that it shows
};

// One of the sweep file's own plots, from the rows that it selects.
Figure draw_requested(const PlotRequest& request, const Results& results);

// What suits the axes of these rows, which are of one workload or are the means.
std::vector<Figure> draw_usual(const std::string& name, const Results& results,
                               const RowList& rows);

}  // namespace paag::sweep
