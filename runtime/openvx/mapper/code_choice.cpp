#include "runtime/openvx/mapper/code_choice.h"

#include <climits>
#include <utility>

namespace paag::vx {
namespace {

// How many lines want each set.
class Occupancy {
 public:
  explicit Occupancy(const Settings& settings)
      : line_bytes_(settings.memory_line_bytes),
        ways_(settings.pe_icache_ways),
        lines_(settings.pe_icache_kib * kKiB / line_bytes_ / ways_) {}

  void add(const DeviceSymbol& function, int times) {
    for (uint32_t line = function.address / line_bytes_;
         line * line_bytes_ < function.address + function.bytes; ++line) {
      lines_[line % lines_.size()] += times;
    }
  }

  // Ways are replaced in turn, so in a set with too many lines all of them miss.
  int misses() const {
    int total = 0;
    for (const int count : lines_) total += count > ways_ ? count : 0;
    return total;
  }

 private:
  uint32_t line_bytes_;
  int ways_;
  std::vector<int> lines_;
};

}  // namespace

// Moves one function at a time, while that helps.
int choose_copies(CodeChoice& code) {
  Occupancy cache(array_settings());
  for (auto& [name, chosen] : code) cache.add(chosen = copies_of(name).front(), 1);
  int misses = cache.misses();
  for (int before = INT_MAX; misses > 0 && misses < std::exchange(before, misses);) {
    for (auto& [name, chosen] : code) {
      cache.add(chosen, -1);
      for (const DeviceSymbol& copy : copies_of(name)) {
        cache.add(copy, 1);
        if (const int with_copy = cache.misses(); with_copy < misses) {
          misses = with_copy;
          chosen = copy;
        }
        cache.add(copy, -1);
      }
      cache.add(chosen, 1);
    }
  }
  return misses;
}

}  // namespace paag::vx
