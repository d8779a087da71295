// What the workloads' checks share.
#include <gtest/gtest.h>

#include "tools/paag-workload/workload.h"

namespace paag::workloads {
namespace {

TEST(WorkloadChecks, ALaterErrorHidesNeitherALargerOneNorANan) {
  double worst = 0;
  for (const double error : {1.0, 3.0, 2.0}) keep_worst(worst, error);
  EXPECT_EQ(worst, 3);
  for (const double error : {double{NAN}, 1.0}) keep_worst(worst, error);
  EXPECT_EQ(worst, HUGE_VAL);
}

}  // namespace
}  // namespace paag::workloads
