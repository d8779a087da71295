// report.html.
#pragma once

#include "tools/paag-sweep/figures.h"

namespace paag::sweep {

// `requested` are the sweep file's own plots, which come first.
std::string report_page(const Results& results, std::span<const Figure> requested,
                        bool is_complete);

}  // namespace paag::sweep
