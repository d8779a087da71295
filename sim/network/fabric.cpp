// The fabric's wiring, and the way of requests to their homes and back.
#include "sim/network/fabric.h"

#include "sim/machine.h"

namespace paag {

Fabric::Fabric(Machine& machine, OuterMemory* outer)
    : machine_(machine),
      outer_(outer),
      memory_(machine.memory.at(0)),
      grid_(Place::whole(machine.settings).clusters(machine.settings)),
      latency_(machine.settings.column_latency),
      line_shift_(std::countr_zero(machine.settings.memory_line_bytes)),
      line_length_(
          std::max(machine.settings.memory_line_bytes / machine.settings.router_link_bytes, 1U)),
      all_remote_slots_(~uint64_t{0} >> (64 - machine.settings.bank_remote_slots)),
      is_direct_(grid_.size() == 1),
      dram_(machine.settings),
      clusters_(machine.arena.resource()),
      engines_due_(grid_.rows * machine.settings.array_cols),
      banks_due_(grid_.size()),
      requests_due_(grid_.size()),
      replies_due_(grid_.size()),
      messages_due_(grid_.size()),
      requests_(machine.settings, grid_, line_length_, requests_due_),
      replies_(machine.settings, grid_, line_length_, replies_due_),
      messages_(machine.settings, grid_, 1, messages_due_) {
  const Settings& settings = machine.settings;
  clusters_.reserve(grid_.size());
  engines_.reserve(size_t{grid_.rows} * settings.array_cols);
  grid_.for_each([&](PeCoord at) {
    const Place place = Place{static_cast<uint8_t>(at.row * settings.cluster_rows),
                              static_cast<uint8_t>(at.col * settings.cluster_cols),
                              static_cast<uint8_t>(settings.cluster_rows),
                              static_cast<uint8_t>(settings.cluster_cols)}
                            .within(Place::whole(settings));
    for (uint8_t col = place.col; col < place.col + place.cols; ++col) {
      std::vector<Pe*> column;
      Place{place.row, col, place.rows, 1}.for_each(
          [&](PeCoord pe) { column.push_back(&machine.pe_at(pe)); });
      DmaEngine& engine = engines_.emplace_back(machine, column, engines_.size());
      for (Pe* pe : column) {
        pe->engine = &engine;
        pe->cluster = clusters_.size();
      }
    }
    clusters_.push_back(
        {place, Place::of(at), HomeBank(settings, dram_, outer, machine.arena.resource())});
  });
}

// The order is the contract's, wherever two parts may touch the same thing in one cycle.
[[gnu::always_inline]] inline void Fabric::step_parts(Cycle now, bool all) {
  engines_due_.take(now, all, [&](uint32_t engine) { engines_[engine].step(now, draining_); });
  if (all || earlier(requests_due_.due(), requests_.due()) == now) step_requests(now, all);
  banks_due_.take(now, all, [&](uint32_t cluster) { step_bank(cluster, now); });
  if (all || earlier(replies_due_.due(), replies_.due()) == now) step_replies(now, all);
  if (!draining_ && (all || earlier(messages_due_.due(), messages_.due()) == now))
    step_messages(now, all);
  due_ = earlier(earlier(earlier(engines_due_.due(), banks_due_.due()),
                         earlier(requests_due_.due(), requests_.due())),
                 earlier(replies_due_.due(), replies_.due()));
  if (!draining_) due_ = earlier(due_, earlier(messages_due_.due(), messages_.due()));
}

[[gnu::noinline, gnu::flatten]] void Fabric::step_requests(Cycle now, bool all) {
  requests_due_.take(now, all, [&](uint32_t cluster) { inject_request(cluster, now); });
  if (all) requests_.retry_all(now);
  if (requests_.due() != now) return;
  requests_.step([&](uint32_t cluster, Request* request) { return admit(cluster, *request, now); });
}

[[gnu::noinline, gnu::flatten]] void Fabric::step_replies(Cycle now, bool all) {
  replies_due_.take(now, all, [&](uint32_t cluster) { inject_reply(cluster, now); });
  if (all) replies_.retry_all(now);
  if (replies_.due() != now) return;
  replies_.step([&](uint32_t /*cluster*/, Request* request) {
    request->from->answer(*request, now + latency_);
    return true;
  });
}

[[gnu::noinline, gnu::flatten]] void Fabric::step() { step_parts(due_, false); }

// So the reference engine would show a wake-up that is lost.
void Fabric::step_all(Cycle now) { step_parts(now, true); }

void Fabric::drain() {
  draining_ = true;
  while (due_ != kNever) step();
  if (outer_ == nullptr) return;
  for (Cluster& cluster : clusters_) cluster.bank.clean();
}

// The fold keeps PEs that work a power of two apart from all asking one cluster.
Fabric::Home Fabric::home_of(Address address) const {
  const uint32_t line = address >> line_shift_;
  if (clusters_.size() == 1) return {0, line};
  const uint32_t index = line / grid_.size();
  const uint32_t fold = (index ^ index >> 3 ^ index >> 7 ^ index >> 12 ^ index >> 18) & 0xff;
  return {(line + fold) % grid_.size(), index};
}

Cycle Fabric::serve_directly(Pe& pe, Address address, Access access, Cycle now) {
  HomeBank& bank = clusters_.front().bank;
  HomeBank::Plan plan;
  bank.plan(address, address >> line_shift_, now + latency_, plan);
  return bank.serve(plan, access, pe.counters) + latency_;
}

[[gnu::noinline, gnu::flatten]] void Fabric::submit(Request& request, Cycle now) {
  const uint32_t here = request.pe->cluster;
  const Home home = home_of(request.address);
  request.home = request.owner != nullptr ? request.owner->cluster : home.cluster;
  request.index = home.index;
  request.origin = clusters_[here].at;
  __builtin_prefetch(memory_ + request.address);
  clusters_[home.cluster].bank.expect(home.index);
  if (request.home == here && request.owner == nullptr) return queue_for_bank(here, request, now);
  request.due = now + latency_;
  if (clusters_[here].outgoing.empty()) wake(requests_due_, here, request.due);
  clusters_[here].outgoing.push(request);
}

void Fabric::queue_for_bank(uint32_t cluster, Request& request, Cycle now) {
  is_direct_ = false;
  request.due = now + latency_;
  clusters_[cluster].for_bank.push(request);
  if (clusters_[cluster].plan.accepted == kNever) plan_first(cluster);
}

void Fabric::plan_first(uint32_t cluster) {
  Cluster& here = clusters_[cluster];
  const Request& first = here.for_bank.front();
  here.bank.plan(first.address, first.index, first.due, here.plan);
  wake(banks_due_, cluster, here.plan.accepted);
}

void Fabric::step_bank(uint32_t cluster, Cycle now) {
  Cluster& here = clusters_[cluster];
  if (here.plan.accepted != now) return;
  Request& request = here.for_bank.front();
  here.for_bank.pop();
  const Cycle back = here.bank.serve(here.plan, request.access, request.pe->counters) + latency_;
  request.from->perform(request);
  request.pe->cluster == cluster ? request.from->answer(request, back) : reply(request, back);
  if (!here.for_bank.empty()) return plan_first(cluster);
  here.plan.accepted = kNever;
  is_direct_ = clusters_.size() == 1;
}

void Fabric::inject_request(uint32_t cluster, Cycle now) {
  RequestQueue& outgoing = clusters_[cluster].outgoing;
  if (outgoing.empty() || outgoing.front().due > now) return;
  Request& request = outgoing.front();
  const uint8_t length = request.access >= Access::WritePart ? line_length_ : 1;
  if (!requests_.inject(cluster, {&request, clusters_[request.home].at, length}, now)) return;
  outgoing.pop();
  if (!outgoing.empty()) requests_due_.wake(cluster, std::max(outgoing.front().due, now + length));
}

bool Fabric::admit(uint32_t cluster, Request& request, Cycle now) {
  Cluster& here = clusters_[cluster];
  if (here.remote_used == all_remote_slots_) return false;
  request.remote_slot = std::countr_one(here.remote_used);
  here.remote_used |= uint64_t{1} << request.remote_slot;
  here.remote[request.remote_slot] = &request;
  // Requesters and PEs keep what an answer touches at their front.
  constexpr size_t kRequesterLines = 7;
  constexpr size_t kPeLines = 5;
  prefetch_bytes(request.from, kRequesterLines * kHostLineBytes);
  prefetch_bytes(request.pe, kPeLines * kHostLineBytes);
  here.bank.expect(request.index);
  if (request.owner == nullptr) {
    queue_for_bank(cluster, request, now);
  } else {
    request.from->perform(request);
    reply(request, now + Cycle{2} * latency_);
  }
  return true;
}

void Fabric::reply(Request& request, Cycle from) {
  RequestQueue& answered = clusters_[request.home].answered;
  request.due = from;
  answered.insert(request);
  if (&answered.front() == &request) replies_due_.wake(request.home, from);
}

void Fabric::inject_reply(uint32_t cluster, Cycle now) {
  Cluster& here = clusters_[cluster];
  RequestQueue& answered = here.answered;
  for (; !answered.empty() && answered.front().due <= now; answered.pop())
    here.remote_ready |= uint64_t{1} << answered.front().remote_slot;
  if (!answered.empty()) replies_due_.wake(cluster, answered.front().due);
  if (here.remote_ready == 0) return;
  const uint32_t slot = next_in_turn(here.remote_ready, here.last_reply);
  Request* request = here.remote[slot];
  const uint8_t length = request->wants_line ? line_length_ : 1;
  if (!replies_.inject(cluster, {request, request->origin, length}, now)) return;
  request->from->expect(*request);
  if (here.remote_used == all_remote_slots_) requests_.retry_ejection(cluster, now + 1);
  here.remote_used ^= uint64_t{1} << slot;
  here.remote_ready ^= uint64_t{1} << slot;
  here.last_reply = slot;
  if (here.remote_ready != 0) replies_due_.wake(cluster, now + length);
}

std::vector<LinkLoad> Fabric::link_loads() const {
  std::vector<LinkLoad> loads;
  requests_.list_loads(Network::Requests, loads);
  replies_.list_loads(Network::Replies, loads);
  messages_.list_loads(Network::Messages, loads);
  return loads;
}

void Fabric::before_host_access(Address address, uint32_t size) {
  if (outer_ == nullptr || size == 0) return;
  for (uint32_t line = address >> line_shift_; line <= (address + size - 1) >> line_shift_;
       ++line) {
    const Home home = home_of(line << line_shift_);
    if (!clusters_[home.cluster].bank.holds(line << line_shift_, home.index))
      outer_->read_untimed(line << line_shift_);
  }
}

void Fabric::after_host_write(Address address, uint32_t size) {
  if (outer_ == nullptr || size == 0) return;
  for (uint32_t line = address >> line_shift_; line <= (address + size - 1) >> line_shift_;
       ++line) {
    outer_->write_untimed(line << line_shift_);
  }
}

}  // namespace paag
