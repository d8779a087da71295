// A grid of input-buffered XY routers with back-pressure and multicast. Nothing that one router
// does shows at another in the same cycle, so its outputs may be served in any order.
//
// An output is looked at only when a packet has come to want it, or it may have become free.
#pragma once

#include <bit>
#include <vector>

#include "sim/cycles.h"
#include "sim/network/agenda.h"
#include "sim/network/routes.h"
#include "sim/run.h"
#include "sim/simd/lanes.h"

namespace paag {

// The first member of a set of bits that lies after `last`, going round.
inline uint32_t next_in_turn(uint64_t members, uint32_t last) {
  const uint64_t later = members & ~uint64_t{1} << last;
  return std::countr_zero(later != 0 ? later : members);
}

template <class Payload, bool kMulticasts>
class Mesh {
 public:
  struct Packet {
    Payload payload{};
    Place to;  // of clusters
    uint8_t length = 1;
  };

  // `senders` has an agent for each router, which is woken when a refused packet might enter.
  Mesh(const Settings& settings, Place grid, uint32_t longest_packet, Agenda& senders)
      : senders_(senders),
        latency_(settings.router_latency),
        depth_(settings.router_buffer_slots),
        ring_(std::bit_ceil(depth_ - 1)),
        routes_(grid),
        links_(size_t{grid.size()} * kPorts),
        slots_(links_.size() * ring_),
        wheel_(std::bit_ceil(longest_packet + latency_ + 1)),
        last_turn_(wheel_.size() - 1) {
    Link* link = links_.data();
    grid.for_each([&](PeCoord at) {
      for (uint32_t port = 0; port < kPorts; ++port, ++link) {
        link->at = Routes::key_of(Place::of(at));
        link->port = port;
        link->to_sources = routes_.to_router(port) - static_cast<int>(port);
      }
    });
  }

  Cycle due() const { return due_; }

  bool inject(uint32_t router, const Packet& packet, Cycle now) {
    Link& link = local(router);
    if (!enter(link, packet, now, [&](Cycle free) { senders_.wake(router, free); })) return false;
    if (link.count == 1) due_ = earlier(due_, link.free + latency_ - 1);
    return true;
  }

  // The router may be able to eject in this cycle or the next.
  void retry_ejection(uint32_t router, Cycle cycle) { retry_from_outside(local(router), cycle); }
  void retry_all(Cycle now) {
    for (Link& link : links_) retry_from_outside(link, now);
  }

  // Does cycle due(). If `eject(router, payload)` gives false, it sees to retry_ejection().
  template <class Eject>
  void step(Eject eject) {
    const Cycle now = due_;
    std::vector<Call>& calls = wheel_[now & last_turn_];
    Call* const first = calls.data();
    Call* end = first;
    for (const Call call : calls) {
      call.link->waiting |= call.inputs;
      end->link = call.link;
      end += !std::exchange(call.link->is_called, true);
    }
    for (const Call* call = first; call != end; ++call) serve(*call->link, now, eject);
    calls.clear();
    due_ = now + 1;
    while (due_ <= now + last_turn_ && wheel_[due_ & last_turn_].empty()) ++due_;
    if (due_ > now + last_turn_) due_ = kNever;
  }

  void list_loads(Network network, std::vector<LinkLoad>& loads) const {
    for (const Link& link : links_) {
      if (link.packets == 0) continue;
      loads.push_back({network, Routes::place_of(link.at).first(), Direction(link.port),
                       link.packets, link.flits});
    }
  }

 private:
  static constexpr uint32_t kLocal = Routes::kLocal;
  static constexpr uint32_t kPorts = Routes::kPorts;

  // A store to a uint8_t might change anything, as far as the host's compiler knows.
  using Small = char8_t;

  struct Slot {
    Cycle ready = 0;
    Packet packet;
  };

  // A router's input, with the arbiter of the output that feeds it. The local input has none, and
  // holds that of the local output.
  struct alignas(64) Link {
    Cycle free = 0;
    Cycle last_left = kNever;
    uint64_t packets = 0;
    uint64_t flits = 0;
    Packet first;  // the others wait in slots_
    Routes::Key at = 0;
    int16_t to_sources = 0;  // the first input of the arbiter's router, from here
    Small port = 0;
    Small second = 0;
    Small count = 0;
    Small outputs = 0;  // how many its first packet still needs
    Small waiting = 0;  // the inputs that want the arbiter's output
    Small last_served = kLocal;
    bool is_called = false;  // in the cycle under way
  };
  static_assert(sizeof(Link) == 64);

  struct Call {
    Call(Link* called, uint32_t wanting) : link(called), inputs(wanting) {}

    Link* link;
    uint32_t inputs;  // that come to want it
  };

  Link& local(uint32_t router) { return links_[router * kPorts + kLocal]; }
  uint32_t router_of(const Link& link) const { return (&link - links_.data()) / kPorts; }
  Slot& slot(const Link& link, uint32_t place) {
    return slots_[(&link - links_.data()) * ring_ + (place & (ring_ - 1))];
  }

  [[gnu::always_inline]] void call(Link& link, uint32_t inputs, Cycle cycle) {
    wheel_[cycle & last_turn_].emplace_back(&link, inputs);
  }
  void retry(Link& link, Cycle cycle) {
    if (link.waiting != 0) call(link, 0, cycle);
  }
  void retry_from_outside(Link& link, Cycle cycle) {
    if (link.waiting != 0) due_ = earlier(due_, cycle);
    retry(link, cycle);
  }

  // The packet is now the first of that input.
  [[gnu::always_inline]] void offer(Link& link, const Packet& packet, Cycle from) {
    const uint32_t input = link.port;
    Link* const router = &link - input;
    link.first = packet;
    if (!kMulticasts || packet.to.size() == 1) {
      if (kMulticasts) link.outputs = 1;
      return call(router[routes_.towards(link.at, packet.to)], 1U << input, from);
    }
    for (const uint32_t output : Lanes{Routes::outputs(link.at, input, packet.to)}) {
      call(router[routes_.to_link(output)], 1U << input, from);
      ++link.outputs;
    }
  }

  // A full queue calls again when a packet leaves it.
  template <class CallAgain>
  bool enter(Link& link, const Packet& packet, Cycle now, CallAgain call_again) {
    const uint32_t ahead = link.count;
    if (ahead + uint32_t{link.last_left == now} == depth_) return false;
    if (link.free > now) {
      call_again(link.free);
      return false;
    }
    link.free = now + packet.length;
    link.packets += 1;
    link.flits += packet.length;
    link.count = ahead + 1;
    const Cycle ready = link.free + latency_ - 1;
    if (ahead == 0) {
      offer(link, packet, ready);
    } else {
      slot(link, link.second + ahead - 1) = {ready, packet};
    }
    return true;
  }

  template <class Eject>
  void serve(Link& link, Cycle now, Eject& eject) {
    link.is_called = false;
    if (link.waiting == 0) return;
    const uint32_t winner = next_in_turn(link.waiting, link.last_served);
    Link& input = (&link + link.to_sources)[winner];
    const bool ejects = link.port == kLocal;
    if (ejects ? !eject(router_of(link), input.first.payload)
               : !enter(link, input.first, now, [&](Cycle free) { call(link, 0, free); })) {
      return;
    }
    link.last_served = winner;
    link.waiting ^= 1U << winner;
    retry(link, ejects ? now + 1 : link.free);
    if (!kMulticasts || --input.outputs == 0) leave(input, now);
  }

  void leave(Link& link, Cycle now) {
    const uint32_t count = link.count--;
    link.last_left = now;
    if (count == depth_)
      link.port == kLocal ? senders_.wake(router_of(link), now + 1) : retry(link, now + 1);
    if (count == 1) return;
    const Slot& next = slot(link, link.second++);
    offer(link, next.packet, later(next.ready, now + 1));
  }

  Agenda& senders_;
  uint32_t latency_;
  uint32_t depth_;
  uint32_t ring_;
  Routes routes_;
  std::vector<Link> links_;
  std::vector<Slot> slots_;
  std::vector<std::vector<Call>> wheel_;  // by cycle
  Cycle last_turn_;
  Cycle due_ = kNever;
};

}  // namespace paag
