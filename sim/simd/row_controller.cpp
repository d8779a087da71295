#include "sim/simd/row_controller.h"

#include <algorithm>
#include <utility>

namespace paag {

void RowController::start(LaneMask lanes, Cycle now) {
  state_ = {.ready = lanes, .deadline = now + slice_};
  state_.positions.fill(position::kNotReady);
  at_barrier_ = 0;
}

void RowController::choose_group() {
  if ((state_.ready & ~state_.parked) == 0) set_parked(0);
  uint32_t lead = position::kNotReady;
  for (const uint32_t lane : Lanes{state_.ready & ~state_.parked})
    lead = std::min(lead, state_.positions[lane]);
  state_.lead = lead;
  state_.group = lanes_at(lead);
}

LaneMask RowController::lanes_at(uint32_t position) const {
  LaneMask lanes = 0;
  for (const uint32_t lane : Lanes{state_.ready})
    lanes |= LaneMask{state_.positions[lane] == position} << lane;
  return lanes;
}

void RowController::step_on() {
  const uint32_t lead = ++state_.lead;
  for (const uint32_t lane : Lanes{state_.group}) state_.positions[lane] = lead;
  // The lanes that a channel has left in the group may all be parked.
  if ((state_.group & ~state_.parked) == 0) return dissolve_group();
  if (state_.group != state_.ready) state_.group = lanes_at(lead);
}

void RowController::skip_to(Address pc) {
  state_.lead = (state_.lead & position::kDepthBits) | pc / kWordBytes;
  for (const uint32_t lane : Lanes{state_.group}) state_.positions[lane] = state_.lead;
}

void RowController::turn(Cycle now) {
  const bool whole = state_.group == state_.ready;
  if (!whole && now < state_.deadline) return;
  set_parked(whole ? 0 : state_.parked | state_.group);
  state_.deadline = now + slice_;
}

void RowController::block(LaneMask lanes) {
  state_.blocked |= lanes;
  stand_down(lanes);
}

void RowController::unblock(LaneMask lanes) {
  state_.blocked &= ~lanes;
  at_column_ &= ~lanes;
  make_ready(lanes);
}

void RowController::enter_barrier(LaneMask lanes) {
  at_barrier_ |= lanes;
  stand_down(lanes);
}

void RowController::enter_column(LaneMask lanes) {
  at_column_ |= lanes;
  block(lanes);
}

void RowController::leave_barrier() { make_ready(std::exchange(at_barrier_, 0)); }

void RowController::stand_down(LaneMask lanes) {
  state_.ready &= ~lanes;
  state_.group &= ~lanes;
  for (const uint32_t lane : Lanes{lanes}) state_.positions[lane] |= position::kNotReady;
}

void RowController::make_ready(LaneMask lanes) {
  state_.ready |= lanes;
  for (const uint32_t lane : Lanes{lanes}) state_.positions[lane] &= ~position::kNotReady;
}

void RowController::set_parked(LaneMask lanes) {
  for (const uint32_t lane : Lanes{lanes ^ state_.parked}) {
    state_.parked_words[lane] ^= position::kNotReady;
  }
  state_.parked = lanes;
}

}  // namespace paag
