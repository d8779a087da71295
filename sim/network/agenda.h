// Which of the shared parts of one kind (banks, say) have something to do in which cycle. To
// step one that has nothing to do is harmless.
#pragma once

#include <array>
#include <bit>
#include <queue>
#include <utility>
#include <vector>

#include "sim/cycles.h"

namespace paag {

// A wheel of sets of agents for the near future, and a heap for the rest.
class Agenda {
 public:
  explicit Agenda(uint32_t agents)
      : agents_(agents),
        words_(round_up(agents, 64) / 64),
        stride_(words_ == 1 ? 1 : words_ + round_up(words_, 64) / 64),
        sets_(size_t{kSpan} * stride_) {}

  Cycle due() const { return due_; }

  // `cycle` lies after the last that was taken.
  void wake(uint32_t agent, Cycle cycle) {
    due_ = earlier(due_, cycle);
    if (cycle - taken_ >= kSpan) [[unlikely]]
      return put_off(agent, cycle);
    const uint32_t turn = cycle % kSpan;
    if (words_ == 1) {
      sets_[turn] |= bit(agent);
    } else {
      uint64_t* set = &sets_[size_t{turn} * stride_];
      set[agent / 64] |= bit(agent);
      set[words_ + agent / 64 / 64] |= bit(agent / 64);
    }
    occupied_[turn / 64] |= bit(turn);
  }

  // Visits the agents of cycle due(), in the order of their numbers.
  template <class Visit>
  void take(Visit visit) {
    taken_ = due_;
    for (; !far_.empty() && far_.top().first == taken_; far_.pop()) wake(far_.top().second, taken_);
    const uint32_t turn = taken_ % kSpan;
    if (words_ == 1) {
      take_bits(sets_[turn], 0, visit);
    } else {
      uint64_t* set = &sets_[size_t{turn} * stride_];
      for (uint32_t summary = 0; words_ + summary < stride_; ++summary) {
        take_bits(set[words_ + summary], summary,
                  [&](uint32_t word) { take_bits(set[word], word, visit); });
      }
    }
    occupied_[turn / 64] &= ~bit(turn);
    due_ = earlier(next_in_wheel(), far_.empty() ? kNever : far_.top().first);
  }

  // With `all`, visits every agent, in any cycle up to due().
  template <class Visit>
  void take(Cycle now, bool all, Visit visit) {
    if (all) {
      if (due_ == now) take([](uint32_t /*agent*/) {});
      for (uint32_t agent = 0; agent < agents_; ++agent) visit(agent);
    } else if (due_ == now) {
      take(visit);
    }
  }

 private:
  static constexpr uint32_t kSpan = 256;

  [[gnu::noinline]] void put_off(uint32_t agent, Cycle cycle) { far_.emplace(cycle, agent); }

  static uint64_t bit(uint32_t number) { return uint64_t{1} << number % 64; }

  template <class Visit>
  static void take_bits(uint64_t& word, uint32_t word_number, Visit visit) {
    for (uint64_t bits = std::exchange(word, 0); bits != 0; bits &= bits - 1) {
      visit(word_number * 64 + std::countr_zero(bits));
    }
  }

  Cycle next_in_wheel() const {
    for (Cycle cycle = taken_ + 1; cycle < taken_ + kSpan; cycle = (cycle | 63) + 1) {
      const uint64_t later = occupied_[cycle % kSpan / 64] >> cycle % 64;
      if (later != 0) return cycle + std::countr_zero(later);
    }
    return kNever;
  }

  uint32_t agents_;
  uint32_t words_;
  uint32_t stride_;  // a set has a bit per agent, then one per word of those if they are several
  std::vector<uint64_t> sets_;
  std::array<uint64_t, kSpan / 64> occupied_{};
  std::priority_queue<std::pair<Cycle, uint32_t>, std::vector<std::pair<Cycle, uint32_t>>,
                      std::greater<>>
      far_;
  Cycle taken_ = 0;
  Cycle due_ = kNever;
};

}  // namespace paag
