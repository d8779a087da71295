// A grid of input-buffered XY routers with back-pressure and multicast. Nothing that one router
// does shows at another in the same cycle, so its outputs may be served in any order.
//
// An output is looked at only when a packet has come to want it, or it may have become free.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "isa/instruction.h"
#include "sim/network/agenda.h"
#include "sim/place.h"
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
        links_(size_t{grid.size()} * kStride),
        slots_(links_.size() * ring_),
        wheel_(std::bit_ceil(longest_packet + latency_ + 1)),
        last_turn_(wheel_.size() - 1) {
    const std::array<int, kPorts> neighbours{-int{grid.cols}, 1, grid.cols, -1, 0};
    for (uint32_t port = 0; port < kPorts; ++port) {
      to_router_[port] = neighbours[port] * kStride;
      to_link_[port] = to_router_[port] + (port == kLocal ? kLocal : port ^ 2U);
    }
    uint32_t router = 0;
    grid.for_each([&](PeCoord at) {
      for (uint32_t port = 0; port < kPorts; ++port)
        links_[router * kStride + port].at = Place::of(at);
      ++router;
    });
  }

  Cycle due() const { return due_; }

  bool inject(uint32_t router, const Packet& packet, Cycle now) {
    return enter(router * kStride + kLocal, packet, now,
                 [&](Cycle free) { senders_.wake(router, free); });
  }

  // The router may be able to eject in this cycle or the next.
  void retry_ejection(uint32_t router, Cycle cycle) { retry(router * kStride + kLocal, cycle); }
  void retry_all(Cycle now) {
    for (uint32_t link = 0; link < links_.size(); ++link) retry(link, now);
  }

  // Does cycle due(). If `eject(router, payload)` gives false, it sees to retry_ejection().
  template <class Eject>
  void step(Eject eject) {
    const Cycle now = due_;
    std::vector<Call>& calls = wheel_[now & last_turn_];
    Call* const first = calls.data();
    Call* end = first;
    for (const Call call : calls) {
      Link& link = links_[call.link];
      link.waiting |= call.inputs;
      *end = call;
      end += link.calls++ == 0;
    }
    for (const Call* call = first; call != end; ++call) serve(call->link, now, eject);
    open_calls_ -= calls.size();
    calls.clear();
    due_ = open_calls_ == 0 ? kNever : now + 1;
    while (open_calls_ != 0 && wheel_[due_ & last_turn_].empty()) ++due_;
  }

  void list_loads(Network network, std::vector<LinkLoad>& loads) const {
    for (uint32_t number = 0; number < links_.size(); ++number) {
      const Link& link = links_[number];
      if (link.packets == 0) continue;
      loads.push_back(
          {network, link.at.first(), Direction(number % kStride), link.packets, link.flits});
    }
  }

 private:
  static constexpr uint32_t kLocal = kNoDirection;
  static constexpr uint32_t kPorts = kLocal + 1;
  static constexpr int kStride = 8;  // between two routers' links

  struct Slot {
    Cycle ready = 0;
    Packet packet;
  };

  // A router's input, with the arbiter of the output that feeds it. The local input has none, and
  // holds that of the local output.
  struct alignas(64) Link {
    Packet first;  // the others wait in slots_
    Place at;
    Cycle free = 0;
    Cycle last_left = kNever;
    uint64_t packets = 0;
    uint64_t flits = 0;
    uint16_t second = 0;
    uint16_t count = 0;
    uint16_t outputs = 0;  // how many its first packet still needs
    uint16_t waiting = 0;  // the inputs that want the arbiter's output
    uint16_t last_served = kLocal;
    uint16_t calls = 0;  // in the cycle under way
  };

  struct Call {
    uint16_t link;
    uint16_t inputs;  // that come to want it
  };

  static uint32_t only_output(Place at, Place to) {
    const uint32_t along = to.col > at.col ? kEast : kWest;
    const uint32_t across = to.row > at.row ? kSouth : kNorth;
    const std::array<uint32_t, 4> choices{kLocal, across, along, along};
    return choices[2 * (to.col != at.col) + (to.row != at.row)];
  }

  // For a multicast: a bit for each output.
  static uint32_t route(Place at, uint32_t input, Place to) {
    const auto if_so = [](bool wanted, uint32_t output) { return uint32_t{wanted} << output; };
    const uint32_t row = at.row - to.row;
    const uint32_t col = at.col - to.col;
    const PeCoord last = to.last();
    const uint32_t along = if_so(at.col < last.col, kEast) | if_so(at.col > to.col, kWest);
    const uint32_t across = if_so(at.row < last.row, kSouth) | if_so(at.row > to.row, kNorth) |
                            if_so(row < to.rows, kLocal);
    const uint32_t outputs = along | (across & -uint32_t{col < to.cols});
    if (input == kLocal) return outputs;
    const bool has_turned = input == kNorth || input == kSouth;
    return outputs & ~(1U << input | if_so(has_turned, kEast) | if_so(has_turned, kWest));
  }

  [[gnu::always_inline]] void call(uint32_t link, uint32_t inputs, Cycle cycle) {
    wheel_[cycle & last_turn_].push_back(
        {static_cast<uint16_t>(link), static_cast<uint16_t>(inputs)});
    ++open_calls_;
    due_ = std::min(due_, cycle);
  }

  void retry(uint32_t link, Cycle cycle) {
    if (links_[link].waiting != 0) call(link, 0, cycle);
  }

  Slot& slot(uint32_t number, uint32_t place) {
    return slots_[number * ring_ + (place & (ring_ - 1))];
  }

  // The packet is now the first of that input.
  [[gnu::always_inline]] void offer(uint32_t number, const Packet& packet, Cycle from) {
    links_[number].first = packet;
    const uint32_t input = number % kStride;
    const Place at = links_[number].at;
    const auto want = [&](uint32_t output) {
      call(number - input + to_link_[output], 1U << input, from);
    };
    if (!kMulticasts) return want(only_output(at, packet.to));
    for (const uint32_t output : Lanes{route(at, input, packet.to)}) {
      want(output);
      ++links_[number].outputs;
    }
  }

  // A full queue calls again when a packet leaves it.
  template <class CallAgain>
  bool enter(uint32_t number, const Packet& packet, Cycle now, CallAgain call_again) {
    Link& link = links_[number];
    if (link.count + uint32_t{link.last_left == now} == depth_) return false;
    if (link.free > now) {
      call_again(link.free);
      return false;
    }
    link.free = now + packet.length;
    link.packets += 1;
    link.flits += packet.length;
    const Cycle ready = link.free + latency_ - 1;
    if (const uint32_t ahead = link.count++; ahead == 0) {
      offer(number, packet, ready);
    } else {
      slot(number, link.second + ahead - 1) = {ready, packet};
    }
    return true;
  }

  template <class Eject>
  void serve(uint32_t number, Cycle now, Eject& eject) {
    Link& link = links_[number];
    link.calls = 0;
    if (link.waiting == 0) return;
    const uint32_t port = number % kStride;
    const uint32_t winner = next_in_turn(link.waiting, link.last_served);
    const uint32_t source = number - port + to_router_[port] + winner;
    Link& input = links_[source];
    const Packet packet = input.first;
    if (port == kLocal ? !eject(number / kStride, packet.payload)
                       : !enter(number, packet, now, [&](Cycle free) { call(number, 0, free); })) {
      return;
    }
    link.last_served = winner;
    link.waiting ^= 1U << winner;
    retry(number, now + (port == kLocal ? 1 : packet.length));
    if (!kMulticasts || --input.outputs == 0) leave(source, now);
  }

  void leave(uint32_t number, Cycle now) {
    Link& link = links_[number];
    if (link.count-- == depth_) {
      number % kStride == kLocal ? senders_.wake(number / kStride, now + 1)
                                 : retry(number, now + 1);
    }
    link.last_left = now;
    if (link.count == 0) return;
    const Slot& next = slot(number, link.second++);
    offer(number, next.packet, std::max(next.ready, now + 1));
  }

  Agenda& senders_;
  uint32_t latency_;
  uint32_t depth_;
  uint32_t ring_;

  // From a router's first link: to that of the router beyond a port, and to the link that leaves
  // by it.
  std::array<int, kPorts> to_router_{};
  std::array<int, kPorts> to_link_{};
  std::vector<Link> links_;
  std::vector<Slot> slots_;
  std::vector<std::vector<Call>> wheel_;  // by cycle
  Cycle last_turn_;
  size_t open_calls_ = 0;
  Cycle due_ = kNever;
};

}  // namespace paag
