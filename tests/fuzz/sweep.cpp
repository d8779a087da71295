// A sweep file is read, and a few of each workload's points are drawn under its constraints.
#include "tests/fuzz/fuzz.h"
#include "tools/paag-sweep/space.h"

void paag::try_input(const std::string& bytes) {
  const sweep::Plan plan = sweep::read_plan(bytes, "fuzz.toml");
  for (const sweep::Workload& workload : plan.workloads) {
    const sweep::Space space(workload);
    for (const sweep::PointNumber point : {uint64_t{0}, space.combinations() - 1})
      space.allows(point);
    if (space.combinations() < 1000) space.sample(4, plan.seed);
  }
}
