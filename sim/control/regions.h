// The named parts of a run that have counters of their own. A region of serial code counts the
// whole array, and one of a worker counts that worker's PE, once however many of its threads are
// inside.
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
  using CounterReader = std::function<Counters(int pe, Cycle cycle)>;  // or Host::kSerial
  using ByteReader = std::function<uint8_t(Address)>;  // as the worker's PE sees memory

  Regions(const MainMemory& memory, uint32_t pe_count, CounterReader counters_of)
      : memory_(memory),
        pe_count_(static_cast<int>(pe_count)),
        counters_of_(std::move(counters_of)) {}

  // The `mark` instruction. Returns what was wrong with it, if anything.
  std::optional<std::string> mark(int worker, Address name, Cycle now, const ByteReader& peek);

  void close_workers(Cycle now);
  std::map<std::string, RegionRecord> take(Cycle now);

 private:
  struct Stay {
    uint32_t visits = 0;
    Counters at_entry;
  };
  struct Region {
    RegionRecord record;
    Cycle since = 0;
    std::map<int, Stay> stays;  // by PE
  };

  int pe_of(int worker) const { return worker == Host::kSerial ? worker : worker % pe_count_; }

  std::optional<std::string> read_name(Address address, const ByteReader& peek) const;
  void leave(int worker, Cycle now);

  const MainMemory& memory_;
  int pe_count_;
  CounterReader counters_of_;
  std::map<std::string, Region> regions_;
  std::map<int, std::vector<Region*>> open_;  // by worker, the innermost last
};

}  // namespace paag
