// The threads of a PE that runs several, and what those that have stepped aside wait for.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "config/settings.h"
#include "sim/counters.h"
#include "sim/memory/cache_shape.h"

namespace paag {

struct Thread {
  // In the order in which they claim the cycles of a PE with no thread ready.
  enum State : uint8_t { Memory, Dma, Channel, Meeting, Ended, Ready };

  static constexpr Counter stall_of(State state) {
    constexpr std::array kStalls{Counter::MemoryStall,  Counter::DmaStall,  Counter::ChannelStall,
                                 Counter::BarrierStall, Counter::IdleStall, Counter::IdleStall};
    return kStalls[state];
  }

  State state = Ready;
  bool answered = false;  // the request of its instruction has been made
  Address pc = 0;
  Cycle ready_from = 0;         // kNever until it is known
  uint32_t transfers_seen = 0;  // that had finished when it stepped aside
  Address line = kNoLine;       // that its load has asked for, while that may still be cached
  std::vector<uint8_t> data;    // of that line
};

class ThreadManager {
 public:
  explicit ThreadManager(const Settings& settings)
      : line_bytes_(settings.memory_line_bytes), slice_(settings.pe_thread_slice) {}

  bool has_several() const { return count_ > 1; }
  uint32_t count() const { return count_; }
  uint32_t current() const { return current_; }
  bool must_choose() const { return must_choose_; }
  Cycle deadline() const { return deadline_; }

  Thread& operator[](uint32_t thread) { return threads_[thread]; }
  std::span<Thread> all() { return {threads_.data(), has_several() ? count_ : 0}; }

  // Each thread's PC is yet to be set.
  void start(uint32_t count, Cycle now) {
    count_ = count;
    if (has_several()) threads_.resize(count);
    for (Thread& thread : all()) {
      thread.state = Thread::Ready;
      thread.ready_from = 0;
      thread.answered = false;
      thread.data.resize(line_bytes_);
    }
    choose(0, now);
  }

  void step_aside(Thread::State state, Address pc) {
    Thread& thread = threads_[current_];
    thread.state = state;
    thread.pc = pc;
    thread.ready_from = state == Thread::Ready ? 0 : kNever;
    must_choose_ = true;
  }

  void choose(uint32_t thread, Cycle now) {
    current_ = thread;
    must_choose_ = false;
    deadline_ = has_several() ? now + slice_ : kNever;
    if (has_several()) threads_[thread].state = Thread::Ready;
  }

  Thread::State most_pressing() const {
    return std::ranges::min_element(threads_.begin(), threads_.begin() + count_, {}, &Thread::state)
        ->state;
  }

  // Lines on their way may be older than what the PE has written or must see.
  void forget(Address line) {
    for (Thread& thread : all()) thread.line = thread.line == line ? kNoLine : thread.line;
  }
  void forget_all() {
    for (Thread& thread : all()) thread.line = kNoLine;
  }

 private:
  bool must_choose_ = false;
  uint32_t count_ = 1;
  uint32_t current_ = 0;
  uint32_t line_bytes_;
  uint32_t slice_;
  Cycle deadline_ = kNever;
  std::vector<Thread> threads_;
};

}  // namespace paag
