// The DRAM outside the RTL: the bank's jobs, each done at the cycle that the bus allows.
#pragma once

#include <cstring>
#include <deque>

#include "sim/memory/dram.h"
#include "sim/memory/main_memory.h"

namespace paag {

class BenchDram {
 public:
  BenchDram(const Settings& settings, MainMemory& contents)
      : bus_(settings), contents_(contents), line_bytes_(settings.memory_line_bytes) {}

  void store(Address address, const uint32_t* line) {
    std::memcpy(contents_.at(address & -line_bytes_), line, line_bytes_);
  }

  void ask(Cycle now, bool writes, bool reads, Address read_address) {
    Counters uncounted;  // the RTL has its own
    Cycle done = 0;
    if (writes) done = bus_.write(now, uncounted);
    if (reads) done = bus_.read(now, uncounted);
    jobs_.push_back({done, read_address & -line_bytes_});
  }

  // Whether the oldest job is done, and if so its line.
  bool offer(Cycle now, uint32_t* line) const {
    if (jobs_.empty() || jobs_.front().done > now) return false;
    std::memcpy(line, contents_.at(jobs_.front().address), line_bytes_);
    return true;
  }

  void take() {
    if (!jobs_.empty()) jobs_.pop_front();
  }

 private:
  struct Job {
    Cycle done;
    Address address;
  };

  Dram bus_;
  MainMemory& contents_;
  uint32_t line_bytes_;
  std::deque<Job> jobs_;
};

}  // namespace paag
