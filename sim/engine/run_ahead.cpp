#include "sim/engine/run_ahead.h"

namespace paag {

RunAhead::RunAhead(Machine& machine)
    : machine_(machine),
      queue_(machine.pes.size(), machine.sequencers.size() - machine.pes.size()) {
  for (const Pe& pe : machine.pes) {
    by_rank_.push_back(&machine.own_sequencer(pe));
    by_rank_.push_back(&machine.row_sequencer(pe));
  }
}

void RunAhead::enqueue(const Sequencer& sequencer) {
  queue_.set(sequencer.number(), {sequencer.due(), sequencer.is_requesting(), sequencer.rank()});
}

[[gnu::flatten]] void RunAhead::advance(Cycle limit) {
  for (;;) {
    // A sequencer that was woken may yet make a request earlier than any in the queue.
    while (!machine_.woken.empty()) {
      Sequencer& woken = *machine_.woken.back();
      machine_.woken.pop_back();
      woken.run(limit);
      enqueue(woken);
    }
    const EventQueue::Event event = queue_.first();
    const Cycle next = std::min(event.cycle, machine_.fabric.due());
    if (next >= limit) return;
    machine_.horizon = next;
    if (next < event.cycle) {
      machine_.fabric.step();
      continue;
    }
    Sequencer& sequencer = *by_rank_[event.rank];
    event.is_request ? sequencer.serve_and_run(limit) : sequencer.run(limit);
    if (machine_.job_wanted != kNever) return machine_.woken.push_back(&sequencer);
    enqueue(sequencer);
  }
}

}  // namespace paag
