// What the RTL is seen to do.
#pragma once

#include <span>

#include "config/settings.h"
#include "sim/counters.h"
#include "sim/observer.h"

namespace paag {

inline PeCoord place_of(uint32_t pe, const Settings& settings) {
  return {static_cast<int>(pe / settings.array_cols), static_cast<int>(pe % settings.array_cols)};
}

// An instruction is announced at most this long after it has issued.
inline constexpr Cycle kMostRetirementDelay = 256;

struct RtlRetirement : Retirement {
  uint32_t word = 0;
  bool simd = false;

  // A bit for each stall Counter that the PE was charged since its previous instruction.
  uint32_t waits = 0;

  bool waited(Counter stall) const { return (waits >> static_cast<uint32_t>(stall) & 1) != 0; }
};

struct RtlRequest : MemoryRequest {
  Address address = 0;                // of an atomic
  std::span<const uint8_t> data{};    // of a write-back: the line,
  std::span<const uint8_t> enable{};  // and for each byte whether it is written
};

struct RtlHostCall {
  Cycle cycle;
  uint32_t pe;
  uint32_t number, b, c;
  uint32_t result;
  std::string_view bytes;  // what it read from memory or wrote there, at b
};

class RtlObserver {
 public:
  virtual ~RtlObserver() = default;

  // In order of (cycle of issue, PE).
  virtual void retired(const RtlRetirement& /*retirement*/) {}

  // In order of (cycle made, PE), which is the order of their effects. These two come at once, and
  // so before the retirement of the atomic or `host` that they belong to.
  virtual void requested(const RtlRequest& /*request*/) {}
  virtual void host_called(const RtlHostCall& /*call*/) {}
};

}  // namespace paag
