// A whole sweep, from its file to its report.
#pragma once

#include <filesystem>

namespace paag::sweep {

struct Request {
  std::filesystem::path file;
  std::filesystem::path folder;  // for the results
  size_t at_once = 1;
  bool slurm = false;
  bool fresh = false;  // use no earlier result
  bool quiet = false;
};

// These two change to the sweep file's folder, and throw InputError.

// Gives the exit status.
int run_sweep(const Request& request);

// Checks the sweep and prints its points, but runs nothing.
void list_points(const Request& request);

}  // namespace paag::sweep
