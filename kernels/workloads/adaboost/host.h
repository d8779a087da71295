// What the host's parts of this workload share.
#pragma once

#include "kernels/workloads/adaboost/job.h"
#include "tools/paag-workload/pictures.h"

namespace paag::workloads::adaboost {

struct Problem {
  std::vector<Image> positives, negatives;  // all of the window's size
  Image scene;                              // may be empty
  std::vector<AdaboostHit> planted;         // the scene's faces, if it was made up
};

// Schematic faces among clutter.
Problem made_up_problem(Run& run);

// Each compares the array's results with a serial computation. `hits` are sorted by place.
void check_training(Run& run, const AdaboostJob& job);
void check_detection(Run& run, const AdaboostJob& job, std::span<const AdaboostHit> hits);

inline std::array<int32_t, 3> place_of(const AdaboostHit& hit) { return {hit.y, hit.x, hit.width}; }

inline int32_t shared_area(const AdaboostHit& a, const AdaboostHit& b) {
  return std::max(0, std::min(a.x + a.width, b.x + b.width) - std::max(a.x, b.x)) *
         std::max(0, std::min(a.y + a.height, b.y + b.height) - std::max(a.y, b.y));
}

}  // namespace paag::workloads::adaboost
