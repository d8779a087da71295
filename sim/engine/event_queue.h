// The order of shared events: by cycle, then phase, then rank. Each sequencer has at most one.
#pragma once

#include <algorithm>
#include <vector>

#include "sim/cycles.h"

namespace paag {

// A tournament tree with four children to a node: replacing an event is one walk to the root, with
// no branch to mispredict. The PEs' own sequencers have one subtree, and the rows' another.
class EventQueue {
 public:
  struct Event {
    Cycle cycle;
    bool is_request;  // requests are served after every PE has had the cycle
    uint32_t rank;
  };

  EventQueue(uint32_t pes, uint32_t rows) {
    add_leaves(kPeRoot, pes);
    add_leaves(kRowRoot, rows);
  }

  // A cycle of kNever removes the sequencer's event.
  void set(uint32_t sequencer, Event event) {
    uint64_t key =
        event.cycle << kCycleShift | uint64_t{event.is_request} << kRankBits | event.rank;
    uint64_t* const keys = keys_.data();
    size_t node = leaves_[sequencer];
    if (keys[node] == key) return;
    for (; node > kRowRoot; node /= 4) {
      keys[node] = key;
      const uint64_t* four = keys + (node & ~size_t{3});
      key = earlier(earlier(four[0], four[1]), earlier(four[2], four[3]));
    }
    keys[node] = key;
    first_ = earlier(key, keys[node ^ kPeRoot ^ kRowRoot]);
  }

  // With no event, the cycle is beyond any run.
  Event first() const {
    return {first_ >> kCycleShift, (first_ >> kRankBits & 1) != 0,
            static_cast<uint32_t>(first_ % (1U << kRankBits))};
  }

 private:
  static constexpr int kRankBits = 13;
  static constexpr int kCycleShift = kRankBits + 1;
  static constexpr size_t kPeRoot = 1, kRowRoot = 2;

  void add_leaves(size_t root, uint32_t count) {
    size_t width = 1;
    while (width < count) width *= 4;
    for (uint32_t leaf = 0; leaf < count; ++leaf) leaves_.push_back(root * width + leaf);
    keys_.resize(std::max(keys_.size(), (root + 1) * width), kNever);
  }

  uint64_t first_ = kNever;
  std::vector<uint32_t> leaves_;  // by sequencer
  std::vector<uint64_t> keys_;
};

}  // namespace paag
