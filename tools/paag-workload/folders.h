// Pictures that come as a folder of files.
#pragma once

#include "tools/paag-workload/pictures.h"

namespace paag::workloads {

// A folder's files in the order of their names, with 9 before 10 and hidden ones aside, or one
// file. There is at least one, all are of one size, and together they have at most 2^28 pixels.
// Throws InputError.
std::vector<Image> read_grey_series(const std::filesystem::path& path);

}  // namespace paag::workloads
