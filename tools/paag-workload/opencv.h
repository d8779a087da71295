// The references that come from OpenCV, whose headers this keeps to one file. Edges are repeated.
#pragma once

#include "tools/paag-workload/rasters.h"

namespace paag::workloads {

Raster opencv_filter(const Raster& raster, std::span<const float> kernel, int kernel_width);
Raster opencv_median(const Raster& raster, int window);

// Normalised, for each place of the pattern in the area, row by row.
std::vector<float> opencv_correlation(const Raster& area, const Raster& pattern);

// Of two images, the stronger detail of each level on the mean of their smallest images. Of one,
// its detail times `gain`. The samples and the gain have `fraction_bits`.
Raster opencv_pyramid(std::span<const Raster> images, int levels, int gain, int fraction_bits);

}  // namespace paag::workloads
