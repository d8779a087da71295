// The PEs' cycles by instruction and cause. To see them the run must be interpreted, so only its
// start is followed whole. The rest is cut into ever longer spans, and for each of those a short
// window at a random place stands.
#pragma once

#include <random>
#include <vector>

#include "traces/report/array_tally.h"
#include "traces/watcher.h"

namespace paag {

class CodeProfile final : public Watcher {
 public:
  struct Entry {
    Address pc;
    ByCause cycles{};  // none idle
  };

  explicit CodeProfile(Machine& machine);

  Cycle next_sample() const override { return next_sample_; }
  void sample(Chip& chip) override;
  bool is_observing() const override { return is_observing_; }
  void executed(const Execution& execution) override;
  void retired(const Retirement& retirement) override;
  void finish(Chip& chip, const Statistics& statistics);

  const std::vector<Entry>& entries() const { return entries_; }

  // Up to here every cycle is counted.
  Cycle exact_cycles() const { return exact_cycles_; }
  uint64_t windows() const { return windows_; }

 private:
  struct Track {
    ByCause counted;
    Cycle counted_until = 0;
    Address last_pc = 0;       // 0 until it has issued in this window
    bool has_stopped = false;  // with that instruction, for a meeting or for good
  };

  ByCause& cycles_at(Address pc);
  void charge_stalls(Track& track, const ByCause& counted, Address waiting_pc);
  void open_window(Chip& chip);
  void close_window(Chip& chip);
  void plan_window();

  Machine& machine_;
  ArrayTally tally_;
  std::vector<Track> tracks_;
  std::vector<Entry> entries_;
  std::vector<uint32_t> entry_numbers_;  // by instruction, from 1
  Cycle window_cycles_;
  Cycle next_sample_ = 0;
  Cycle span_end_ = 0;
  Cycle exact_cycles_ = 0;
  uint64_t windows_ = 0;
  double weight_ = 1;
  double instructions_ = 0;
  bool is_observing_ = false;
  std::minstd_rand places_;
};

}  // namespace paag
