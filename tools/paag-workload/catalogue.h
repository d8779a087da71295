// The workloads that were built in.
#pragma once

#include "tools/paag-workload/workload.h"

namespace paag::workloads {

struct Entry {
  std::string name;
  Workload workload;
  std::string_view elf;
};

std::vector<Entry> catalogue();

}  // namespace paag::workloads
