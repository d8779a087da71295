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
  bool shares_sequencer = false;  // with other lanes or threads

  // A bit for each stall Counter that the PE was charged since its previous instruction.
  uint32_t waits = 0;

  bool waited(Counter stall) const { return (waits >> static_cast<uint32_t>(stall) & 1) != 0; }
};

// A request as its home accepts it; `cycle` is that of its effect.
struct RtlRequest : MemoryRequest {
  uint32_t thread = 0;  // pe.threads for a fetch
  bool atomic = false;
  Address address = 0;                // of an atomic
  std::span<const uint8_t> data{};    // of a write-back: the line,
  std::span<const uint8_t> enable{};  // and for each byte whether it is written
};

// A message takes a slot in the mailbox of `pe`.
struct RtlDelivery {
  Cycle cycle;
  uint32_t pe;
  uint32_t sender;
  uint32_t word;
};

struct RtlHostCall {
  Cycle cycle;
  uint32_t pe;
  uint32_t thread;
  uint32_t number, b, c;
  uint32_t result;
  std::string_view bytes;  // what it read from memory or wrote there, at b
};

class RtlObserver {
 public:
  virtual ~RtlObserver() = default;

  // In order of (cycle of issue, PE).
  virtual void retired(const RtlRetirement& /*retirement*/) {}

  // The rest come within a cycle of the event, and so before the retirement of an instruction that
  // waits for it. Requests are in order of (cycle made, PE), a PE's own before its DMA's.
  virtual void requested(const MemoryRequest& /*request*/) {}
  virtual void accepted(const RtlRequest& /*request*/) {}
  virtual void host_called(const RtlHostCall& /*call*/) {}
  virtual void delivered(const RtlDelivery& /*delivery*/) {}

  // Of the PE's oldest piece of DMA, be it one without a request.
  virtual void piece_retired(Cycle /*cycle*/, uint32_t /*pe*/) {}

  // The remote access of that PE and thread takes effect.
  virtual void remote_accessed(Cycle /*cycle*/, uint32_t /*pe*/, uint32_t /*thread*/) {}
};

}  // namespace paag
