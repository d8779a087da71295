// The resident program: each job is a list of launches.
#include <paag.h>

#include "kernels/abi/openvx_driver.h"

int main() {
  paag_partition partition{};
  partition.threads = 1;
  for (;;) {
    const auto* launch = reinterpret_cast<const paag_vx_launch*>(paag_next_job(0));
    for (; launch->entry != 0; ++launch) {
      partition.entry = reinterpret_cast<void (*)(void*)>(launch->entry);
      partition.argument = reinterpret_cast<void*>(launch->argument);
      partition.rows = partition.cols = launch->one_worker;
      partition.mode = static_cast<paag_mode>(launch->mode);
      paag_launch(&partition, 1);
    }
  }
}
