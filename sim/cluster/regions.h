// The named parts of a run that have counters of their own. A region of serial code counts the
// whole array, and one of a worker counts that worker's PE.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/pe/pe.h"
#include "sim/run.h"

namespace paag {

class Cluster;

class Regions {
 public:
  explicit Regions(Cluster& cluster) : cluster_(cluster) {}

  // The `mark` instruction. Returns what was wrong with it, if anything.
  std::optional<std::string> mark(const Pe& pe, Address name, Cycle now);

  void close_workers(Cycle now);
  std::map<std::string, RegionRecord> take(Cycle now);

 private:
  struct Region {
    RegionRecord record;
    uint32_t inside = 0;
    Cycle since = 0;
  };
  struct Visit {
    Region* region;
    Counters at_entry;
  };

  std::optional<std::string> read_name(const Pe& pe, Address address) const;
  Counters counters_of(int worker, Cycle now);
  void leave(int worker, Cycle now);

  Cluster& cluster_;
  std::map<std::string, Region> regions_;
  std::map<int, std::vector<Visit>> open_;  // by worker, the innermost last
};

}  // namespace paag
