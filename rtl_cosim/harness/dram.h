// The DRAM outside the RTL: each bank's jobs, done at the cycles that buses and rows allow.
#pragma once

#include <cstring>
#include <deque>
#include <optional>
#include <vector>

#include "sim/memory/dram.h"
#include "sim/memory/main_memory.h"
#include "sim/place.h"

namespace paag {

class BenchDram {
 public:
  BenchDram(const Settings& settings, MainMemory& contents)
      : timing_(settings),
        contents_(contents),
        line_bytes_(settings.memory_line_bytes),
        jobs_(Place::whole(settings).clusters(settings).size()) {}

  void store(Address address, const uint32_t* line) {
    std::memcpy(contents_.at(address & -line_bytes_), line, line_bytes_);
  }

  void ask(Cycle now, uint32_t bank, std::optional<Address> written, std::optional<Address> read) {
    Cycle done = 0;
    if (written) done = timing_.write(*written, now);
    if (read) done = timing_.read(*read, now);
    jobs_[bank].push_back({done, read.value_or(PAAG_TEXT_BASE)});
  }

  // Whether the bank's oldest job is done, and if so its line.
  bool offer(Cycle now, uint32_t bank, uint32_t* line) const {
    const std::deque<Job>& jobs = jobs_[bank];
    if (jobs.empty() || jobs.front().done > now) return false;
    std::memcpy(line, contents_.at(jobs.front().address), line_bytes_);
    return true;
  }

  void take(uint32_t bank) {
    if (!jobs_[bank].empty()) jobs_[bank].pop_front();
  }

  uint64_t row_misses() const { return timing_.row_misses(); }

 private:
  struct Job {
    Cycle done;
    Address address;
  };

  Dram timing_;
  MainMemory& contents_;
  uint32_t line_bytes_;
  std::vector<std::deque<Job>> jobs_;  // by bank
};

}  // namespace paag
