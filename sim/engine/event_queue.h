// The order of shared events: by cycle, then phase, then rank. Each sequencer has at most one.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "support/types.h"

namespace paag {

// A tournament tree: replacing an event is one walk to the root, with no branch to mispredict.
class EventQueue {
 public:
  struct Event {
    Cycle cycle;
    bool is_request;  // requests are served after every PE has had the cycle
    uint32_t rank;
  };

  explicit EventQueue(uint32_t sequencers)
      : leaves_(std::bit_ceil(sequencers)), keys_(2 * leaves_, kNever) {}

  // A cycle of kNever removes the sequencer's event.
  void set(uint32_t sequencer, Event event) {
    uint64_t key =
        event.cycle << kCycleShift | uint64_t{event.is_request} << kRankBits | event.rank;
    for (size_t node = leaves_ + sequencer; node != 0; node /= 2) {
      keys_[node] = key;
      key = std::min(key, keys_[node ^ 1]);
    }
  }

  // With no event, the cycle is beyond any run.
  Event first() const {
    const uint64_t key = keys_[1];
    return {key >> kCycleShift, (key >> kRankBits & 1) != 0,
            static_cast<uint32_t>(key % (1U << kRankBits))};
  }

 private:
  static constexpr int kRankBits = 13;
  static constexpr int kCycleShift = kRankBits + 1;

  size_t leaves_;
  std::vector<uint64_t> keys_;
};

}  // namespace paag
