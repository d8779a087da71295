// Watches a run from a terminal's point of view: shows that it is alive, and notices Ctrl-C.
#pragma once

#include <chrono>

#include "support/types.h"

namespace paag {

class Progress {
 public:
  explicit Progress(bool quiet);

  // False after Ctrl-C. A second one ends the process.
  bool operator()(Cycle now);

  double seconds() const;

 private:
  bool quiet_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double next_report_;
};

}  // namespace paag
