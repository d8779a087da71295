// The sequencer's dealings with the neighbour channels, the mailbox and the outbox.
#include <fmt/core.h>

#include "sim/machine.h"
#include "sim/pe/sequencer.h"
#include "sim/translate/trace.h"
#include "support/text.h"

namespace paag {
namespace {

// The directions in a mask are walked as lanes are.
Lanes sources(const Instruction& inst) { return {inst.receives}; }

}  // namespace

Cycle Sequencer::channels_ready(const Instruction& inst, uint32_t lane) const {
  const Pe& pe = pes_[lane];
  Cycle ready = 0;
  if (inst.op == Op::Receive) ready = pe.mailbox.readable_from();
  if (inst.op == Op::Send) ready = pe.outbox.writable_from();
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
  if (inst.op == Op::Receive) pe.mailbox.set_listener(this);
  if (inst.op == Op::Send) pe.outbox.set_listener(this);
}

void Sequencer::notify(Channel& channel) {
  Sequencer* listener = channel.take_listener();
  if (listener != nullptr && listener->listening_) listener->wake();
}

// Translated code may have filled or emptied what they wait for.
[[gnu::noinline]] void Sequencer::notify_neighbours() {
  Pe& pe = pes_[0];
  for (const uint32_t from : Lanes{trace_->receives}) {
    Channel& in = pe.inbound[from];
    if (in.listener() != nullptr && in.writable_from() != kNever) notify(in);
  }
  for (const uint32_t to : Lanes{trace_->sends}) {
    Channel* out = pe.outbound[to];
    if (out != nullptr && out->listener() != nullptr && out->readable_from() != kNever)
      notify(*out);
  }
}

bool Sequencer::open_channels(const Instruction& inst, LaneMask lanes, Cycle now) {
  for (const uint32_t lane : Lanes{lanes}) {
    if (channels_ready(inst, lane) > now) return false;
    for (const uint32_t from : sources(inst)) {
      reg(kFirstChannel + from, lane) = pes_[lane].inbound[from].first().word;
    }
  }
  return true;
}

void Sequencer::close_channels(const Instruction& inst, LaneMask lanes, Cycle now) {
  for (const uint32_t lane : Lanes{lanes}) {
    Pe& pe = pes_[lane];
    for (const uint32_t from : sources(inst)) {
      pe.inbound[from].pop(now);
      notify(pe.inbound[from]);
    }
    if (inst.sends == kNoDirection) continue;
    pe.outbound[inst.sends]->push(reg(kNoRegister, lane), now + timing_.latency(inst.unit));
    notify(*pe.outbound[inst.sends]);
  }
}

// The lanes of a row share a clock, so only what comes from outside them can be in doubt.
Cycle Sequencer::lane_ready(uint32_t lane, bool& in_doubt) const {
  if ((row_->at_column() & lane_bit(lane)) != 0) {
    in_doubt |= pes_[lane].meeting_opens == kNever;
    return pes_[lane].meeting_opens;
  }
  const Instruction& inst = code_.at(row_->pc_of(lane));
  const Cycle from = channels_ready(inst, lane);
  if (from != kNever) return from;
  const uint32_t inside =
      (lanes_ << 1 >> lane & 1) << kWest | (lanes_ >> lane >> 1 & 1) << kEast | 1U << kNoDirection;
  in_doubt |= inst.unit == Unit::System || ((inst.receives | 1U << inst.sends) & ~inside) != 0;
  return kNever;
}

LaneMask Sequencer::lanes_ready_now(LaneMask lanes, bool& in_doubt) const {
  LaneMask ready = 0;
  for (const uint32_t lane : Lanes{lanes})
    ready |= LaneMask{lane_ready(lane, in_doubt) <= now()} << lane;
  return ready;
}

[[gnu::cold, gnu::noinline]] void Sequencer::refuse_send(const Instruction& inst, uint32_t lane) {
  fault(lane, fmt::format("sends {}, off the array's edge", name_of(inst.sends)));
}

[[gnu::noinline, gnu::flatten]] bool Sequencer::await_channels(const Instruction& inst) {
  if (open_channels(inst, group(), now())) return true;
  for (const uint32_t lane : Lanes{group()}) {
    if (inst.sends == kNoDirection || pes_[lane].outbound[inst.sends] != nullptr) continue;
    refuse_send(inst, lane);
    return false;
  }
  if (!row_) {
    const Cycle ready = channels_ready(inst, 0);
    if (threads_.has_several()) {
      if (ready == kNever && !is_certain(Counter::ChannelStall)) return false;
      step_aside(Thread::Channel);
      wait_until(now() + 1, Counter::ChannelStall);
    } else if (ready != kNever) {
      wait_until(ready, Counter::ChannelStall);
    } else {
      listen(inst, 0);
      listening_ = true;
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

[[gnu::noinline]] bool Sequencer::unblock_lanes() {
  bool in_doubt = false;
  const LaneMask ready = lanes_ready_now(row_->blocked(), in_doubt);
  if (in_doubt && !is_certain(Counter::ChannelStall)) return false;
  row_->unblock(ready);
  return true;
}

// With no lane ready, the row waits for the first that its channels let go on.
[[gnu::noinline]] bool Sequencer::await_blocked_lanes() {
  Cycle first = kNever;
  bool in_doubt = false;
  for (const uint32_t lane : Lanes{row_->blocked()})
    first = std::min(first, std::max(lane_ready(lane, in_doubt), now()));
  const LaneMask at_channels = row_->blocked() & ~row_->at_column();
  const Counter cause = at_channels != 0 ? Counter::ChannelStall : Counter::BarrierStall;
  if (first >= limit_ || (in_doubt && first > machine_.horizon)) {
    for (const uint32_t lane : Lanes{at_channels}) listen(code_.at(row_->pc_of(lane)), lane);
    listening_ = true;
    suspend(first, cause);
    return false;
  }
  wait_until(first, cause);
  return unblock_lanes();
}

}  // namespace paag
