// The sequencer's dealings with the neighbour channels.
#include <fmt/core.h>

#include "sim/cluster/cluster.h"
#include "sim/pe/sequencer.h"
#include "support/text.h"

namespace paag {
namespace {

// The lanes of a row share a clock, so only the channels to other rows can be in doubt.
bool leaves_the_row(const Instruction& inst) {
  return (inst.receives & (1U << kNorth | 1U << kSouth)) != 0 || inst.sends == kNorth ||
         inst.sends == kSouth;
}

// The directions in a mask are walked as lanes are.
Lanes sources(const Instruction& inst) { return {inst.receives}; }

}  // namespace

Cycle Sequencer::channels_ready(const Instruction& inst, uint32_t lane) const {
  const Pe& pe = pes_[lane];
  Cycle ready = 0;
  for (const uint32_t from : sources(inst))
    ready = std::max(ready, pe.inbound[from].readable_from());
  if (inst.sends == kNoDirection) return ready;
  const Channel* out = pe.outbound[inst.sends];
  return out != nullptr ? std::max(ready, out->writable_from()) : kNever;
}

void Sequencer::listen(const Instruction& inst, uint32_t lane) {
  Pe& pe = pes_[lane];
  for (const uint32_t from : sources(inst)) {
    if (pe.inbound[from].readable_from() == kNever) pe.inbound[from].set_listener(this);
  }
  if (inst.sends != kNoDirection && pe.outbound[inst.sends]->writable_from() == kNever) {
    pe.outbound[inst.sends]->set_listener(this);
  }
  listening_ = true;
}

void Sequencer::notify(Channel& channel) {
  Sequencer* listener = channel.take_listener();
  if (listener != nullptr && listener->listening_) listener->wake();
}

bool Sequencer::open_channels(const Instruction& inst, LaneMask lanes, Cycle now) {
  for (const uint32_t lane : Lanes{lanes}) {
    if (channels_ready(inst, lane) > now) return false;
    for (const uint32_t from : sources(inst)) {
      reg(kFirstChannel + from, lane) = pes_[lane].inbound[from].front();
    }
  }
  return true;
}

void Sequencer::close_channels(const Instruction& inst, LaneMask lanes, Cycle now) {
  for (const uint32_t lane : Lanes{lanes}) {
    Pe& pe = pes_[lane];
    for (const uint32_t from : sources(inst)) {
      ++pe.counters[Counter::WordsReceived];
      pe.inbound[from].pop(now);
      notify(pe.inbound[from]);
    }
    if (inst.sends == kNoDirection) continue;
    ++pe.counters[Counter::WordsSent];
    pe.outbound[inst.sends]->push(reg(kNoRegister, lane), now + timing_.latency(inst.unit));
    notify(*pe.outbound[inst.sends]);
  }
}

LaneMask Sequencer::lanes_ready_now(LaneMask lanes, bool& in_doubt) const {
  LaneMask ready = 0;
  for (const uint32_t lane : Lanes{lanes}) {
    const Instruction& inst = code_.at(row_->pc_of(lane));
    const Cycle from = channels_ready(inst, lane);
    if (from <= now()) ready |= lane_bit(lane);
    in_doubt |= from == kNever && leaves_the_row(inst);
  }
  return ready;
}

bool Sequencer::await_channels(const Instruction& inst) {
  if (open_channels(inst, group(), now())) return true;
  for (const uint32_t lane : Lanes{group()}) {
    if (inst.sends == kNoDirection || pes_[lane].outbound[inst.sends] != nullptr) continue;
    fault(lane, fmt::format("sends {}, off the array's edge", name_of(inst.sends)));
    return false;
  }
  if (!row_) {
    if (const Cycle ready = channels_ready(inst, 0); ready != kNever) {
      wait_until(ready, Counter::ChannelStall);
    } else {
      listen(inst, 0);
      suspend(kNever, Counter::ChannelStall);
    }
    return false;
  }
  bool in_doubt = false;
  const LaneMask ready = lanes_ready_now(group(), in_doubt);
  if (in_doubt && !is_certain(Counter::ChannelStall)) return false;
  row_->block(group() & ~ready);
  if (ready != 0) return open_channels(inst, ready, now());
  wait_until(now() + 1, Counter::ChannelStall);
  return false;
}

bool Sequencer::unblock_lanes() {
  bool in_doubt = false;
  const LaneMask ready = lanes_ready_now(row_->blocked(), in_doubt);
  if (in_doubt && !is_certain(Counter::ChannelStall)) return false;
  row_->unblock(ready);
  return true;
}

// With no lane ready, the row waits for the first that its channels let go on.
bool Sequencer::await_blocked_lanes() {
  Cycle first = kNever;
  bool in_doubt = false;
  for (const uint32_t lane : Lanes{row_->blocked()}) {
    const Instruction& inst = code_.at(row_->pc_of(lane));
    const Cycle from = channels_ready(inst, lane);
    first = std::min(first, std::max(from, now()));
    in_doubt |= from == kNever && leaves_the_row(inst);
  }
  if (first >= frame_.limit || (in_doubt && first > cluster_.horizon)) {
    for (const uint32_t lane : Lanes{row_->blocked()}) listen(code_.at(row_->pc_of(lane)), lane);
    suspend(first, Counter::ChannelStall);
    return false;
  }
  wait_until(first, Counter::ChannelStall);
  return unblock_lanes();
}

std::optional<Witness> Sequencer::witness(uint32_t lane, Cycle cycle) {
  const bool at_barrier = row_ ? (row_->at_barrier() & lane_bit(lane)) != 0
                               : due_ == kNever && last_cause_ == Counter::BarrierStall;
  const bool has_work = row_ ? ((row_->ready() | row_->blocked()) & lane_bit(lane)) != 0
                             : due_ != kNever || last_cause_ != Counter::IdleStall;
  const Pe& pe = pes_[lane];
  const Address pc = row_ ? row_->pc_of(lane) : pc_;
  if (at_barrier) {
    return Witness{pe.coord, thread_state(lane, pc - kWordBytes), "waits at a barrier", "", true};
  }
  if (!has_work) return std::nullopt;

  Witness witness{pe.coord, thread_state(lane, pc), "is running", ""};
  const auto waits = [&](const char* verb, Direction direction) {
    witness.action = fmt::format("{} {}", verb, name_of(direction));
    witness.awaited = neighbour(pe.coord, direction);
  };
  const Instruction& inst = code_.at(pc);
  if (inst.sends != kNoDirection && channels_ready(inst, lane) > cycle) waits("sends", inst.sends);
  for (const uint32_t from : sources(inst)) {
    if (pe.inbound[from].readable_from() > cycle) waits("reads", Direction(from));
  }
  return witness;
}

}  // namespace paag
