// Turns points into jobs. The current folder is the sweep file's.
#pragma once

#include "tools/paag-sweep/builds.h"
#include "tools/paag-sweep/job.h"
#include "tools/paag-sweep/space.h"

namespace paag::sweep {

class JobMaker {
 public:
  JobMaker(std::filesystem::path runs_folder, Fingerprints& fingerprints)
      : runs_folder_(std::move(runs_folder)), fingerprints_(fingerprints) {}

  // Refuses what no point of the workload could get past: bad options, and a missing file or
  // program.
  void check(const Space& space, PointNumber any_point);

  // These two throw InputError if the point's settings do not fit together.
  static Build build_for(const Space& space, PointNumber point);
  Job job_for(const Space& space, PointNumber point, const std::filesystem::path& compiled_elf);

 private:
  std::vector<Fingerprint> declared_inputs(const Space& space, PointNumber point);

  std::filesystem::path runs_folder_;
  Fingerprints& fingerprints_;
  Words suite_;  // paag-workload's list
};

}  // namespace paag::sweep
