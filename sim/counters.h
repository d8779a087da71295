// The counters that counters.def declares.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "isa/operation.h"

namespace paag {

enum class Counter : uint8_t {
#define PAAG_COUNTER(identifier, ...) identifier,
#include "sim/counters.def"
#undef PAAG_COUNTER
};

struct CounterInfo {
  Counter counter;
  std::string_view group;
  std::string_view name;
  std::string_view definition;
};

inline constexpr std::array kCounters{
#define PAAG_COUNTER(identifier, group, name, definition) \
  CounterInfo{Counter::identifier, #group, #name, definition},
#include "sim/counters.def"
#undef PAAG_COUNTER
};

constexpr Counter retired_by(Unit unit) { return static_cast<Counter>(unit); }
static_assert(retired_by(Unit::System) == Counter::System);

class Counters {
 public:
  uint64_t& operator[](Counter counter) { return values_[static_cast<size_t>(counter)]; }
  uint64_t operator[](Counter counter) const { return values_[static_cast<size_t>(counter)]; }

  uint64_t instructions() const { return sum(Counter::Alu, Counter::System); }
  uint64_t stalls() const { return sum(Counter::OperandStall, Counter::IdleStall); }

  void add(const Counters& other) {
    for (size_t i = 0; i < values_.size(); ++i) values_[i] += other.values_[i];
  }

  Counters since(const Counters& earlier) const {
    Counters difference = *this;
    for (size_t i = 0; i < values_.size(); ++i) difference.values_[i] -= earlier.values_[i];
    return difference;
  }

  bool operator==(const Counters&) const = default;

 private:
  uint64_t sum(Counter first, Counter last) const {
    uint64_t total = 0;
    for (auto i = static_cast<size_t>(first); i <= static_cast<size_t>(last); ++i) {
      total += values_[i];
    }
    return total;
  }

  std::array<uint64_t, kCounters.size()> values_{};
};

}  // namespace paag
