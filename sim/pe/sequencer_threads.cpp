// How a PE's threads step aside, and which runs next.
#include "sim/machine.h"

namespace paag {

[[gnu::noinline]] void Sequencer::step_aside(Thread::State state) {
  if (exit_ != nullptr) leave_trace();
  threads_.step_aside(state, pc_);
  Thread& thread = threads_[threads_.current()];
  thread.answered = std::exchange(answered_, false);
  thread.transfers_seen = pes_[0].dma.finished;
}

// kNever if that is not known yet.
Cycle Sequencer::thread_ready(const Thread& thread) const {
  if (thread.state == Thread::Channel) return channels_ready(code_.at(thread.pc), 0);
  if (thread.state != Thread::Dma) return thread.ready_from;
  const DmaQueue& dma = pes_[0].dma;
  return dma.finished != thread.transfers_seen ? dma.last_finish : kNever;
}

void Sequencer::choose_thread() {
  const uint32_t last = threads_.current();
  Cycle first = kNever;
  uint32_t chosen = last;
  bool in_doubt = false;
  for (uint32_t turn = 0, number = last; turn < threads_.count() && first > now(); ++turn) {
    number = number + 1 == threads_.count() ? 0 : number + 1;
    const Thread& thread = threads_[number];
    const Cycle from = thread_ready(thread);
    // A meeting cannot open while a thread of this PE is elsewhere.
    in_doubt |= from == kNever && thread.state <= Thread::Channel;
    if (from >= first) continue;
    first = std::max(from, now());
    chosen = number;
  }
  const Counter cause = Thread::stall_of(threads_.most_pressing());
  if (first >= limit_ || (in_doubt && first > machine_.horizon)) {
    for (const Thread& thread : threads_.all()) {
      if (thread.state == Thread::Channel) listen(code_.at(thread.pc), 0);
    }
    listening_ = true;
    return suspend(first, cause);
  }
  wait_until(first, cause);
  threads_.choose(chosen, first);
  frame_.limit = std::min(limit_, threads_.deadline());
  registers_ = &reg(kZero, Worker{0, chosen});
  answered_ = threads_[chosen].answered;
  counters_[Counter::ThreadSwitches] += chosen != last;
  if (chosen != last || threads_[chosen].pc != pc_) redirect(threads_[chosen].pc);
}

}  // namespace paag
