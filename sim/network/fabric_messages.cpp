// The way of messages from outboxes to mailboxes. Both carry cycles as channels do, so a PE may
// send and receive ahead of the routers.
#include "sim/machine.h"
#include "sim/network/fabric.h"

namespace paag {

void Fabric::send_message(Pe& from, Place to, uint32_t word, Cycle now) {
  ++from.counters[Counter::MessagesSent];
  from.outbox.push(word, now, to.word());
  clusters_[from.cluster].outboxes.emplace(now + latency_, from.index);
  wake(messages_due_, from.cluster, now + latency_);
}

void Fabric::receive_message(Pe& pe, Cycle now) {
  ++pe.counters[Counter::MessagesReceived];
  if (pe.mailbox.writable_from() == kNever) wake(messages_due_, pe.cluster, now + 1);
  pe.sender = pe.mailbox.first().label;
  pe.mailbox.pop(now);
}

[[gnu::noinline, gnu::flatten]] void Fabric::step_messages(Cycle now, bool all) {
  messages_due_.take(now, all, [&](uint32_t cluster) {
    inject_message(cluster, now);
    messages_.retry_ejection(cluster, now);
  });
  if (all) messages_.retry_all(now);
  if (messages_.due() != now) return;
  messages_.step(
      [&](uint32_t cluster, const Message& message) { return deliver(cluster, message, now); });
}

void Fabric::inject_message(uint32_t cluster, Cycle now) {
  auto& outboxes = clusters_[cluster].outboxes;
  if (!outboxes.empty() && outboxes.top().first <= now) {
    Pe& from = machine_.pes[outboxes.top().second];
    const Place to = Place::from_word(from.outbox.first().label);
    const Message message{from.outbox.first().word, to, Place::of(from.coord)};
    if (messages_.inject(cluster, {message, to.clusters(machine_.settings)}, now)) {
      outboxes.pop();
      if (!outboxes.empty() && outboxes.top().first <= now) messages_due_.wake(cluster, now + 1);
      from.outbox.pop(now);
      Sequencer::notify(from.outbox);
    }
  }
}

bool Fabric::deliver(uint32_t cluster, const Message& message, Cycle now) {
  const Place receivers = message.to.within(clusters_[cluster].place);
  Cycle room = 0;
  receivers.for_each(
      [&](PeCoord pe) { room = std::max(room, machine_.pe_at(pe).mailbox.writable_from()); });
  if (room > now) {
    if (room != kNever) messages_due_.wake(cluster, room);
    return false;
  }
  receivers.for_each([&](PeCoord pe) {
    Channel& mailbox = machine_.pe_at(pe).mailbox;
    mailbox.push(message.word, now + latency_ - 1, message.from.word());
    Sequencer::notify(mailbox);
  });
  return true;
}

}  // namespace paag
