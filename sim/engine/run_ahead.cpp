#include "sim/engine/run_ahead.h"

namespace paag {

RunAhead::RunAhead(Machine& machine) : machine_(machine), queue_(machine.sequencers.size()) {
  for (const Pe& pe : machine.pes) {
    by_rank_.push_back(&machine.own_sequencer(pe));
    by_rank_.push_back(&machine.row_sequencer(pe));
  }
}

void RunAhead::run(Sequencer& sequencer, Cycle limit) {
  sequencer.run(limit);
  queue_.set(sequencer.number(), {sequencer.due(), sequencer.is_requesting(), sequencer.rank()});
}

void RunAhead::advance(Cycle limit) {
  for (;;) {
    // A sequencer that was woken may yet make a request earlier than any in the queue.
    while (!machine_.woken.empty()) {
      Sequencer& woken = *machine_.woken.back();
      machine_.woken.pop_back();
      run(woken, limit);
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
    if (event.is_request) sequencer.serve();
    if (machine_.job_wanted != kNever) return machine_.woken.push_back(&sequencer);
    run(sequencer, limit);
  }
}

}  // namespace paag
