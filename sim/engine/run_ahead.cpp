#include "sim/engine/run_ahead.h"

namespace paag {

RunAhead::RunAhead(Cluster& cluster) : cluster_(cluster), queue_(cluster.sequencers.size()) {
  for (Sequencer& sequencer : cluster.sequencers) sequencers_.push_back(&sequencer);
}

void RunAhead::run(Sequencer& sequencer, Cycle limit) {
  sequencer.run(limit);
  queue_.set({sequencer.due(), sequencer.is_requesting(), sequencer.number()});
}

void RunAhead::advance(Cycle limit) {
  for (;;) {
    // A sequencer that was woken may yet make a request earlier than any in the queue.
    while (!cluster_.woken.empty()) {
      Sequencer& woken = *cluster_.woken.back();
      cluster_.woken.pop_back();
      run(woken, limit);
    }
    const EventQueue::Event event = queue_.first();
    if (event.cycle >= limit) return;
    cluster_.horizon = event.cycle;
    Sequencer& sequencer = *sequencers_[event.sequencer];
    if (event.is_request) sequencer.serve();
    run(sequencer, limit);
  }
}

}  // namespace paag
