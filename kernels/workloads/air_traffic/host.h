// Position reports, as the host reads them or makes them up.
#pragma once

#include <numbers>

#include "kernels/workloads/air_traffic/job.h"
#include "tools/paag-workload/workload.h"

namespace paag::workloads::air_traffic {

inline constexpr double kRadians = std::numbers::pi / 180;

struct Traffic {
  double period = 0;
  double start = 0;  // the time from which the reports count, a period before the first scan
  size_t scans = 0;
  std::vector<std::string> flights;
  std::vector<AirReport> reports;  // [scan][flight]: the last of that period
};

Traffic given_traffic(Run& run);

// Each compares the array's results with a serial computation in double.
void check_tracks(Run& run, const AirTrafficJob& job);
void check_conflicts(Run& run, const AirTrafficJob& job, std::span<const AirConflict> sorted);

inline bool is_live(const AirState& state) {
  return state.position[0] != 0 || state.position[1] != 0 || state.position[2] != 0;
}

}  // namespace paag::workloads::air_traffic
