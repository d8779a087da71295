// Chooses the lanes for which a SIMD row issues next.
#pragma once

#include <array>

#include "config/settings.h"
#include "isa/operation.h"
#include "sim/simd/lanes.h"
#include "support/types.h"

namespace paag {

// A lane's place in the program as one number, the lowest of which goes first:
//   31          30                  22 21          0
// | not ready | 511 - depth of calls |   pc / 4    |
namespace position {

inline constexpr uint32_t kNotReady = 1U << 31;
inline constexpr uint32_t kOneCall = 1U << 22;
inline constexpr uint32_t kPcBits = kOneCall - 1;
inline constexpr uint32_t kDepthBits = kNotReady - kOneCall;

constexpr Address pc_of(uint32_t position) { return (position & kPcBits) * kWordBytes; }

// What an operation adds to the depth field.
constexpr uint32_t depth_change(Op op) {
  if (op == Op::Call) return -kOneCall;
  return op == Op::Return ? kOneCall : 0;
}

}  // namespace position

// Translated code reads and writes this too.
struct RowState {
  LaneMask ready = 0;
  LaneMask group = 0;    // the ready lanes at `lead`; none if a choice is due
  LaneMask blocked = 0;  // by a channel, a message or its column's meeting
  LaneMask parked = 0;   // ready or not, these lead no group until the others have had their turn
  Cycle deadline = 0;
  uint32_t lead = 0;
  std::array<uint32_t, kMostLanes> positions{};
  std::array<uint32_t, kMostLanes> parked_words{};  // kNotReady for a parked lane, else 0
};

class RowController {
 public:
  explicit RowController(const Settings& settings) : slice_(settings.simd_slice) {}

  RowState& state() { return state_; }
  LaneMask ready() const { return state_.ready; }
  LaneMask group() const { return state_.group; }
  LaneMask blocked() const { return state_.blocked; }
  LaneMask at_barrier() const { return at_barrier_; }
  LaneMask at_column() const { return at_column_; }
  Address pc() const { return position::pc_of(state_.lead); }
  Address pc_of(uint32_t lane) const { return position::pc_of(state_.positions[lane]); }

  // Each lane is then placed.
  void start(LaneMask lanes, Cycle now);
  void place(uint32_t lane, Address pc, uint32_t call_depth) {
    state_.positions[lane] =
        (position::kDepthBits - call_depth * position::kOneCall) | pc / kWordBytes;
  }

  // Some lane must be ready.
  void choose_group();
  void dissolve_group() { state_.group = 0; }

  // Moves a lane of the group past the instruction `op`, to `pc`.
  void move(uint32_t lane, Op op, Address pc) {
    state_.positions[lane] =
        ((state_.lead + position::depth_change(op)) & position::kDepthBits) | pc / kWordBytes;
  }

  // Moves the group past an instruction that is no branch. Others may join it there.
  void step_on();

  // Moves the group along straight code in which no other lane stands.
  void skip_to(Address pc);

  // The group issues a turning point: it may have to let the others have a turn.
  void turn(Cycle now);

  // A group that executes an atomic may be polling.
  void end_slice() { state_.deadline = 0; }

  void block(LaneMask lanes);
  void unblock(LaneMask lanes);
  void enter_barrier(LaneMask lanes);
  void leave_barrier();
  void enter_column(LaneMask lanes);

  // Takes the lanes out of the ready ones.
  void stand_down(LaneMask lanes);

 private:
  LaneMask lanes_at(uint32_t position) const;
  void make_ready(LaneMask lanes);
  void set_parked(LaneMask lanes);

  uint32_t slice_;
  LaneMask at_barrier_ = 0;  // or at any meeting that all the lanes must come to
  LaneMask at_column_ = 0;   // of the blocked ones
  RowState state_;
};

}  // namespace paag
