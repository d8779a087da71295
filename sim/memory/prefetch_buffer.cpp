#include "sim/memory/prefetch_buffer.h"

#include <algorithm>

#include "sim/machine.h"

namespace paag {

PrefetchBuffer::PrefetchBuffer(Machine& machine, Pe& pe, CachePolicy& policy)
    : machine_(machine), pe_(pe), policy_(policy), entries_(machine.settings.prefetch_slots) {
  for (Entry& entry : entries_) {
    static_cast<Request&>(entry) = {.from = this, .pe = &pe, .wants_line = true};
    entry.data.resize(machine.settings.memory_line_bytes);
  }
}

bool PrefetchBuffer::holds(Address line) const {
  return std::ranges::any_of(
      entries_, [line](const Entry& entry) { return entry.valid && entry.address == line; });
}

void PrefetchBuffer::take(Waiter& waiter, Request& request) {
  for (Entry& entry : entries_) {
    if (!entry.valid || entry.address != request.address) continue;
    ++pe_.counters[Counter::PrefetchHits];
    entry.waiter = &waiter;
    entry.awaited_for = &request;
    hand_over(entry);
  }
}

void PrefetchBuffer::await_all(Waiter& waiter, Request& request) {
  stirred_ = false;
  forget_all();
  for (Entry& entry : entries_) {
    entry.waiter = &waiter;
    entry.awaited_for = &request;
    hand_over(entry);
  }
}

void PrefetchBuffer::hand_over(Entry& entry) {
  if (entry.waiter == nullptr || entry.answered == kNever) return;
  const uint8_t* line = std::exchange(entry.valid, false) ? entry.data.data() : nullptr;
  std::exchange(entry.waiter, nullptr)->prefetched(*entry.awaited_for, line, entry.answered);
}

void PrefetchBuffer::look_ahead(Address pc, Address line, Cycle now) {
  ahead_.clear();
  policy_.missed(pc, line, ahead_);
  for (Address wanted : ahead_) {
    wanted = machine_.dcache_layout.shape.line_of(wanted);
    if (wanted == line || !machine_.memory.readable(wanted) || holds(wanted) ||
        pe_.dcache.holds(wanted))
      continue;
    Entry& entry = entries_[next_];
    if (entry.answered > now) return;
    next_ = (next_ + 1) % entries_.size();
    entry.address = wanted;
    entry.valid = stirred_ = true;
    entry.answered = kNever;
    ++pe_.counters[Counter::Prefetches];
    machine_.fabric.submit(entry, now);
  }
}

void PrefetchBuffer::forget(Address line) {
  for (Entry& entry : entries_) entry.valid &= entry.address != line;
}

void PrefetchBuffer::forget_all() {
  for (Entry& entry : entries_) entry.valid = false;
}

void PrefetchBuffer::perform(Request& request) {
  auto& entry = static_cast<Entry&>(request);
  std::copy_n(machine_.memory.at(entry.address), entry.data.size(), entry.data.begin());
}

void PrefetchBuffer::answer(Request& request, Cycle cycle) {
  auto& entry = static_cast<Entry&>(request);
  entry.answered = cycle;
  hand_over(entry);
}

}  // namespace paag
