// The fabric's wiring, and the way of requests to their homes and back.
#include "sim/network/fabric.h"

#include "sim/machine.h"

namespace paag {

Fabric::Fabric(Machine& machine, OuterMemory* outer)
    : machine_(machine),
      outer_(outer),
      grid_(Place::whole(machine.settings).clusters(machine.settings)),
      latency_(machine.settings.column_latency),
      line_shift_(std::countr_zero(machine.settings.memory_line_bytes)),
      line_length_(
          std::max(machine.settings.memory_line_bytes / machine.settings.router_link_bytes, 1U)),
      all_remote_slots_(~uint64_t{0} >> (64 - machine.settings.bank_remote_slots)),
      first_request_router_(grid_.rows * machine.settings.array_cols),
      first_bank_(first_request_router_ + grid_.size()),
      first_reply_router_(first_bank_ + grid_.size()),
      first_message_router_(first_reply_router_ + grid_.size()),
      agenda_(first_message_router_ + grid_.size()),
      dram_(machine.settings),
      requests_(machine.settings, grid_, agenda_, first_request_router_),
      replies_(machine.settings, grid_, agenda_, first_reply_router_),
      messages_(machine.settings, grid_, agenda_, first_message_router_),
      is_direct_(grid_.size() == 1) {
  const Settings& settings = machine.settings;
  clusters_.reserve(grid_.size());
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
    clusters_.push_back({place, Place::of(at), HomeBank(settings, dram_, outer)});
  });
}

[[gnu::noinline, gnu::flatten]] void Fabric::step() {
  const Cycle now = due();
  agenda_.take([&](uint32_t agent) { step_agent(agent, now); });
}

// So the reference engine would show a wake-up that is lost.
void Fabric::step_all(Cycle now) {
  if (due() == now) agenda_.take([](uint32_t /*agent*/) {});
  for (uint32_t agent = 0; agent < first_message_router_ + clusters_.size(); ++agent)
    step_agent(agent, now);
}

void Fabric::drain() {
  draining_ = true;
  while (due() != kNever) step();
  if (outer_ == nullptr) return;
  for (Cluster& cluster : clusters_) cluster.bank.clean();
}

void Fabric::step_agent(uint32_t agent, Cycle now) {
  if (agent < first_request_router_) return engines_[agent].step(now, draining_);
  if (agent < first_bank_) return step_requests(agent - first_request_router_, now);
  if (agent < first_reply_router_) return step_bank(agent - first_bank_, now);
  if (agent < first_message_router_) return step_replies(agent - first_reply_router_, now);
  if (!draining_) step_messages(agent - first_message_router_, now);
}

// The fold keeps PEs that work a power of two apart from all asking one cluster.
Fabric::Home Fabric::home_of(Address address) const {
  const uint32_t line = address >> line_shift_;
  const uint32_t index = line / grid_.size();
  const uint32_t fold = (index ^ index >> 3 ^ index >> 7 ^ index >> 12 ^ index >> 18) & 0xff;
  return {(line + fold) % grid_.size(), index};
}

Cycle Fabric::serve_directly(const Request& request, Cycle now) {
  HomeBank& bank = clusters_.front().bank;
  const HomeBank::Plan plan =
      bank.plan(request.address, request.address >> line_shift_, now + latency_);
  return bank.serve(plan, request.access, request.pe->counters) + latency_;
}

[[gnu::noinline, gnu::flatten]] void Fabric::submit(Request& request, Cycle now) {
  const uint32_t here = request.pe->cluster;
  const Home home = home_of(request.address);
  request.home = request.owner != nullptr ? request.owner->cluster : home.cluster;
  request.index = home.index;
  if (request.home == here && request.owner == nullptr) return queue_for_bank(here, request, now);
  request.due = now + latency_;
  clusters_[here].outgoing.push_back(&request);
  requests_.wake(here, request.due);
}

void Fabric::queue_for_bank(uint32_t cluster, Request& request, Cycle now) {
  is_direct_ = false;
  request.due = now + latency_;
  clusters_[cluster].for_bank.push_back(&request);
  if (clusters_[cluster].plan.accepted == kNever) plan_first(cluster);
}

void Fabric::plan_first(uint32_t cluster) {
  Cluster& here = clusters_[cluster];
  const Request& first = *here.for_bank.front();
  here.plan = here.bank.plan(first.address, first.index, first.due);
  agenda_.wake(first_bank_ + cluster, here.plan.accepted);
}

void Fabric::step_bank(uint32_t cluster, Cycle now) {
  Cluster& here = clusters_[cluster];
  if (here.plan.accepted != now) return;
  Request& request = *here.for_bank.front();
  here.for_bank.pop_front();
  const Cycle back = here.bank.serve(here.plan, request.access, request.pe->counters) + latency_;
  request.from->perform(request);
  request.pe->cluster == cluster ? request.from->answer(request, back) : reply(request, back);
  if (!here.for_bank.empty()) return plan_first(cluster);
  here.plan.accepted = kNever;
  is_direct_ = clusters_.size() == 1;
}

void Fabric::step_requests(uint32_t cluster, Cycle now) {
  std::deque<Request*>& outgoing = clusters_[cluster].outgoing;
  if (!outgoing.empty() && outgoing.front()->due <= now) {
    Request* request = outgoing.front();
    const uint8_t length = request->access >= Access::WritePart ? line_length_ : 1;
    if (requests_.inject(cluster, {request, clusters_[request->home].at, length}, now)) {
      outgoing.pop_front();
      if (!outgoing.empty() && outgoing.front()->due <= now) requests_.wake(cluster, now + 1);
    }
  }
  requests_.step(cluster, now, [&](Request* request) { return admit(cluster, *request, now); });
}

bool Fabric::admit(uint32_t cluster, Request& request, Cycle now) {
  Cluster& here = clusters_[cluster];
  if (here.remote_used == all_remote_slots_) return false;
  request.remote_slot = std::countr_one(here.remote_used);
  here.remote_used |= uint64_t{1} << request.remote_slot;
  here.remote[request.remote_slot] = &request;
  if (request.owner == nullptr) {
    queue_for_bank(cluster, request, now);
  } else {
    request.from->perform(request);
    reply(request, now + Cycle{2} * latency_);
  }
  return true;
}

void Fabric::reply(Request& request, Cycle from) {
  request.due = from;
  clusters_[request.home].remote_answered |= uint64_t{1} << request.remote_slot;
  replies_.wake(request.home, from);
}

void Fabric::step_replies(uint32_t cluster, Cycle now) {
  Cluster& here = clusters_[cluster];
  uint64_t ready = 0;
  for (const uint32_t slot : Lanes{here.remote_answered})
    ready |= uint64_t{here.remote[slot]->due <= now} << slot;
  if (ready != 0) {
    const uint32_t slot = next_in_turn(ready, here.last_reply);
    Request* request = here.remote[slot];
    const uint8_t length = request->wants_line ? line_length_ : 1;
    if (replies_.inject(cluster, {request, clusters_[request->pe->cluster].at, length}, now)) {
      if (here.remote_used == all_remote_slots_) requests_.wake(cluster, now + 1);
      if (!std::has_single_bit(ready)) replies_.wake(cluster, now + 1);
      here.remote_used ^= uint64_t{1} << slot;
      here.remote_answered ^= uint64_t{1} << slot;
      here.last_reply = slot;
    }
  }
  replies_.step(cluster, now, [&](Request* request) {
    request->from->answer(*request, now + latency_);
    return true;
  });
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
