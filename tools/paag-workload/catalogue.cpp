#include "tools/paag-workload/catalogue.h"

namespace paag {

#define WORKLOAD(name)           \
  std::string_view name##_elf(); \
  namespace workloads::name {    \
  Workload describe();           \
  }
#include "workloads.def"

std::vector<workloads::Entry> workloads::catalogue() {
  std::vector<Entry> entries{
#define WORKLOAD(name) {#name, name::describe(), name##_elf()},
#include "workloads.def"  // NOLINT(readability-duplicate-include)
  };
  for (Entry& entry : entries) std::replace(entry.name.begin(), entry.name.end(), '_', '-');
  return entries;
}

}  // namespace paag
