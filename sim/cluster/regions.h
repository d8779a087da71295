// The named parts of a run that have counters of their own. A region of serial code counts the
// whole array, and one of a worker counts that worker's PE.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/memory/main_memory.h"
#include "sim/run.h"

namespace paag {

class Regions {
 public:
  using CounterReader = std::function<Counters(int worker, Cycle cycle)>;
  using ByteReader = std::function<uint8_t(Address)>;  // as the worker's PE sees memory

  Regions(const MainMemory& memory, CounterReader counters_of)
      : memory_(memory), counters_of_(std::move(counters_of)) {}

  // The `mark` instruction. Returns what was wrong with it, if anything.
  std::optional<std::string> mark(int worker, Address name, Cycle now, const ByteReader& peek);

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

  std::optional<std::string> read_name(Address address, const ByteReader& peek) const;
  void leave(int worker, Cycle now);

  const MainMemory& memory_;
  CounterReader counters_of_;
  std::map<std::string, Region> regions_;
  std::map<int, std::vector<Visit>> open_;  // by worker, the innermost last
};

}  // namespace paag
