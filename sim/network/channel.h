// A queue of words from a PE to its neighbour, or a mailbox or outbox. Each slot carries the cycle
// from which it can be read or, once read, written again, so either end may run ahead of the other
// on the host.
#pragma once

#include <memory>
#include <utility>

#include "config/settings.h"
#include "support/types.h"

namespace paag {

class Sequencer;

// Translated code reads and writes this too. kNever means unknown: the other end has not got that
// far on the host.
struct ChannelRing {
  struct Slot {
    Cycle readable_from = kNever;
    Cycle writable_from = 0;
    Slot* next = nullptr;
    uint32_t word = 0;
    uint32_t label = 0;  // a message's place
  };

  Slot* head = nullptr;
  Slot* tail = nullptr;
  uint64_t words_ever = 0;
};

class Channel {
 public:
  Channel(uint32_t depth, uint32_t latency)
      : slots_(new ChannelRing::Slot[depth]), depth_(depth), latency_(latency) {
    for (uint32_t i = 0; i < depth; ++i) slots_[i].next = &slots_[(i + 1) % depth];
    ring_.head = ring_.tail = slots_.get();
  }
  explicit Channel(const Settings& settings)
      : Channel(settings.channel_depth, settings.channel_latency) {}

  ChannelRing& ring() { return ring_; }

  Cycle readable_from() const { return ring_.head->readable_from; }
  Cycle writable_from() const { return ring_.tail->writable_from; }

  uint32_t words() const {
    return writable_from() == kNever ? depth_ : (ring_.tail - ring_.head + depth_) % depth_;
  }
  uint64_t words_ever() const { return ring_.words_ever; }

  const ChannelRing::Slot& first() const { return *ring_.head; }

  void pop(Cycle now) {
    ChannelRing::Slot& slot = *std::exchange(ring_.head, ring_.head->next);
    slot.readable_from = kNever;
    slot.writable_from = now + latency_;
  }

  void push(uint32_t word, Cycle computed, uint32_t label = 0) {
    ChannelRing::Slot& slot = *std::exchange(ring_.tail, ring_.tail->next);
    slot = {computed + latency_, kNever, slot.next, word, label};
    ++ring_.words_ever;
  }

  // Only one end at a time can be waiting for the unknown.
  void set_listener(Sequencer* listener) { listener_ = listener; }
  Sequencer* listener() const { return listener_; }
  Sequencer* take_listener() { return std::exchange(listener_, nullptr); }

 private:
  ChannelRing ring_;
  Sequencer* listener_ = nullptr;
  std::unique_ptr<ChannelRing::Slot[]> slots_;
  uint32_t depth_;
  uint32_t latency_;
};

}  // namespace paag
