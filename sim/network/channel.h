// A queue of words from a PE to its neighbour, or a mailbox or outbox. Each slot carries the cycle
// from which it can be read or, once read, written again, so either end may run ahead of the other
// on the host.
#pragma once

#include <utility>
#include <vector>

#include "config/settings.h"
#include "support/types.h"

namespace paag {

class Sequencer;

class Channel {
 public:
  Channel(uint32_t depth, uint32_t latency) : slots_(depth), depth_(depth), latency_(latency) {}
  explicit Channel(const Settings& settings)
      : Channel(settings.channel_depth, settings.channel_latency) {}

  // kNever means unknown: the other end has not got that far on the host.
  Cycle readable_from() const { return words_ == 0 ? kNever : slots_[head_].usable_from; }
  Cycle writable_from() const { return words_ == depth_ ? kNever : slots_[tail_].usable_from; }

  uint32_t words() const { return words_; }
  uint64_t words_ever() const { return words_ever_; }

  uint32_t front() const { return slots_[head_].word; }
  uint32_t front_label() const { return slots_[head_].label; }

  void pop(Cycle now) {
    take(head_).usable_from = now + latency_;
    --words_;
  }

  void push(uint32_t word, Cycle computed, uint32_t label = 0) {
    take(tail_) = {computed + latency_, word, label};
    ++words_;
    ++words_ever_;
  }

  // Only one end at a time can be waiting for the unknown.
  void set_listener(Sequencer* listener) { listener_ = listener; }
  Sequencer* take_listener() { return std::exchange(listener_, nullptr); }

 private:
  struct Slot {
    Cycle usable_from = 0;
    uint32_t word = 0;
    uint32_t label = 0;  // a message's place
  };

  Slot& take(uint32_t& index) {
    return slots_[std::exchange(index, index + 1 == depth_ ? 0 : index + 1)];
  }

  std::vector<Slot> slots_;
  uint32_t depth_;
  uint32_t latency_;
  uint32_t head_ = 0;
  uint32_t tail_ = 0;
  uint32_t words_ = 0;
  uint64_t words_ever_ = 0;
  Sequencer* listener_ = nullptr;
};

}  // namespace paag
