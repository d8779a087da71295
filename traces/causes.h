// What a PE does with a cycle: it issues an instruction, or stalls for one reason.
#pragma once

#include <numeric>

#include "sim/counters.h"

namespace paag {

// The stalls follow in the order of their counters.
using Cause = uint8_t;
inline constexpr Cause kIssuing = 0;

constexpr Cause cause_of(Counter stall) {
  return 1 + static_cast<int>(stall) - static_cast<int>(Counter::OperandStall);
}

inline constexpr Cause kMasked = cause_of(Counter::MaskedStall);
inline constexpr Cause kIdle = cause_of(Counter::IdleStall);
inline constexpr size_t kCauseCount = kIdle + 1;

constexpr const CounterInfo& stall_of(Cause cause) {
  return kCounters[static_cast<size_t>(Counter::OperandStall) + cause - 1];
}

constexpr std::string_view cause_name(Cause cause) {
  return cause == kIssuing ? "issuing" : stall_of(cause).name;
}

// Cycles. Estimates have fractions, and a double counts whole ones exactly beyond kMostCycles.
struct ByCause : std::array<double, kCauseCount> {
  ByCause() : array{} {}
  explicit ByCause(const Counters& counters) : array{static_cast<double>(counters.instructions())} {
    for (Cause cause = 1; cause < kCauseCount; ++cause) {
      (*this)[cause] = counters[stall_of(cause).counter];
    }
  }

  double total() const { return std::accumulate(begin(), end(), 0.0); }

  void add(const ByCause& other) {
    for (Cause cause = 0; cause < kCauseCount; ++cause) (*this)[cause] += other[cause];
  }

  ByCause since(const ByCause& earlier) const {
    ByCause difference = *this;
    for (Cause cause = 0; cause < kCauseCount; ++cause) difference[cause] -= earlier[cause];
    return difference;
  }
};

}  // namespace paag
