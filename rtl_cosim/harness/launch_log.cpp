#include "rtl_cosim/harness/launch_log.h"

#include <algorithm>

#include "rtl_cosim/harness/rtl_observer.h"

namespace paag {

void LaunchLog::set_up(Cycle now, const BenchLaunch& launch) {
  LaunchRecord& record = set_up_.emplace_back();
  record.entry = launch.entry;
  record.mode = launch.simd ? Mode::Simd : Mode::Mimd;
  record.threads = launch.threads;
  record.place = Place::from_word(launch.place);
  if (!launch.more_follow) begins_ = now + 1;
}

void LaunchLog::follow(Cycle now, uint64_t working) {
  if (now == begins_) {
    for (LaunchRecord& record : set_up_) {
      record.begin = now;
      record.counters = counters_of_(record.place);
      open_.push_back({records_.size()});
      records_.push_back(record);
    }
    set_up_.clear();
  }
  for (Open& open : open_) {
    const LaunchRecord& record = records_[open.index];
    const uint32_t first_pe = record.place.row * settings_.array_cols + record.place.col;
    const bool has_started = now >= record.begin + settings_.cluster_launch_latency;
    if (has_started && (working >> first_pe & 1) == 0) {
      open.closes = std::min(open.closes, now - 1 + settings_.cluster_launch_latency);
    }
    if (now == open.closes) close(open, now);
  }
  std::erase_if(open_, [now](const Open& open) { return open.closes == now; });
}

bool LaunchLog::has_threads(uint32_t pe) const {
  return std::ranges::any_of(open_, [&](const Open& open) {
    const LaunchRecord& record = records_[open.index];
    return open.closes == kNever && record.threads > 1 &&
           record.place.contains(place_of(pe, settings_));
  });
}

void LaunchLog::close(const Open& open, Cycle now) {
  LaunchRecord& record = records_[open.index];
  record.cycles = now - record.begin;
  record.counters = counters_of_(record.place).since(record.counters);
}

std::vector<LaunchRecord> LaunchLog::take(Cycle end) {
  for (const Open& open : open_) close(open, end);

  // The run is known to have ended only some cycles later, in which a finished partition is idle.
  for (LaunchRecord& record : records_) {
    const Cycle beyond = std::max(record.begin + record.cycles, end) - end;
    record.cycles -= beyond;
    record.counters[Counter::IdleStall] -= beyond * record.place.size();
  }
  return std::move(records_);
}

}  // namespace paag
