// What lies behind the banks of the shared cache, and the timing of the built-in DRAM.
#pragma once

#include <bit>
#include <vector>

#include "config/settings.h"
#include "sim/cycles.h"
#include "sim/memory/cache_shape.h"

namespace paag {

// Memory of a user's own, in the place of the DRAM. MainMemory then stands for the banks' data.
// Transfers are asked for in the order of their cycles, and give the cycle at which they are done.
class OuterMemory {
 public:
  virtual Cycle read(Address line, Cycle asked) = 0;
  virtual Cycle write(Address line, Cycle asked) = 0;

  // The host's accesses, and the write-back of all at the end, which take no time.
  virtual void read_untimed(Address line) = 0;
  virtual void write_untimed(Address line) = 0;

 protected:
  ~OuterMemory() = default;
};

class Dram {
 public:
  explicit Dram(const Settings& settings)
      : latency_(settings.dram_latency),
        row_miss_latency_(settings.dram_row_miss_latency),
        bytes_per_cycle_(settings.dram_bytes_per_cycle),
        turn_(settings.memory_line_bytes * settings.dram_channels),
        line_shift_(std::countr_zero(settings.memory_line_bytes)),
        row_shift_(std::countr_zero(settings.dram_row_bytes * settings.dram_channels)),
        channel_mask_(settings.dram_channels - 1),
        banks_per_channel_(settings.dram_banks),
        bus_times_(settings.dram_channels),
        banks_(size_t{settings.dram_channels} * settings.dram_banks) {}

  // Each returns the cycle at which it is complete.
  Cycle read(Address line, Cycle asked) { return write(line, asked) + latency_; }
  Cycle write(Address line, Cycle asked) {
    const uint32_t channel = line >> line_shift_ & channel_mask_;
    uint64_t& bus_time = bus_times_[channel];
    bus_time = later(bus_time, asked * bytes_per_cycle_) + turn_;

    const uint32_t row = line >> row_shift_;
    const uint32_t hash = row * kGoldenRatio;
    Bank& bank =
        banks_[size_t{channel} * banks_per_channel_ + (uint64_t{hash} * banks_per_channel_ >> 32)];
    const bool misses = bank.open_row != row;
    row_misses_ += misses;
    bank = {misses ? later(bank.open_from, asked) + row_miss_latency_ : bank.open_from, row};
    return later((bus_time + bytes_per_cycle_ - 1) / bytes_per_cycle_, bank.open_from);
  }

  uint64_t row_misses() const { return row_misses_; }

 private:
  struct Bank {
    Cycle open_from = 0;
    uint32_t open_row = ~0U;
  };

  uint32_t latency_;
  uint32_t row_miss_latency_;
  uint32_t bytes_per_cycle_;
  uint32_t turn_;
  uint32_t line_shift_;
  uint32_t row_shift_;
  uint32_t channel_mask_;
  uint32_t banks_per_channel_;
  std::vector<uint64_t> bus_times_;  // in bytes, so that a line may take part of a cycle
  std::vector<Bank> banks_;
  uint64_t row_misses_ = 0;
};

}  // namespace paag
