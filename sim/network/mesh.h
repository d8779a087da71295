// A grid of input-buffered XY routers with back-pressure and multicast. Nothing that one router
// does shows at another in the same cycle, so they may be stepped in any order.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "isa/instruction.h"
#include "sim/network/agenda.h"
#include "sim/place.h"
#include "sim/run.h"

namespace paag {

// The first member of a set of bits that lies after `last`, going round.
inline uint32_t next_in_turn(uint64_t members, uint32_t last) {
  const uint64_t later = members & ~uint64_t{1} << last;
  return std::countr_zero(later != 0 ? later : members);
}

template <class Payload>
class Mesh {
 public:
  struct Packet {
    Payload payload{};
    Place to;  // of clusters
    uint8_t length = 1;
  };

  // Its routers are the agents from `first_agent` on.
  Mesh(const Settings& settings, Place grid, Agenda& agenda, uint32_t first_agent)
      : agenda_(agenda),
        first_agent_(first_agent),
        latency_(settings.router_latency),
        depth_(settings.router_buffer_slots),
        strides_{-int{grid.cols}, 1, grid.cols, -1, 0},
        slots_(size_t{grid.size()} * kPorts * depth_) {
    grid.for_each([&](PeCoord at) {
      Router& router = routers_.emplace_back();
      router.at = at;
      for (uint32_t port = 0; port < kPorts; ++port) {
        router.inputs[port].slots = &slots_[((routers_.size() - 1) * kPorts + port) * depth_];
      }
    });
  }

  void wake(uint32_t router, Cycle cycle) { agenda_.wake(first_agent_ + router, cycle); }

  // If the packet cannot enter, the router is woken when it might.
  bool inject(uint32_t router, const Packet& packet, Cycle now) {
    return pass(router, kLocal, packet, now);
  }

  // `eject(payload)` gives false if it cannot take the packet, and sees to a wake-up when it can.
  template <class Eject>
  void step(uint32_t number, Cycle now, Eject eject) {
    Router& router = routers_[number];
    uint64_t wants = 0;  // a byte for each output, with a bit for each input
    for (uint32_t held = router.occupied; held != 0; held &= held - 1) {
      const uint32_t port = std::countr_zero(held);
      const Slot& slot = router.inputs[port].first();
      if (slot.ready <= now) wants |= slot.outputs << port;
    }
    while (wants != 0) {
      const uint32_t output = std::countr_zero(wants) / 8;
      const uint64_t rivals = wants >> 8 * output & 0xff;
      wants ^= rivals << 8 * output;
      const uint32_t port = next_in_turn(rivals, router.last_served[output]);
      Slot& slot = router.inputs[port].first();
      if (!(output == kLocal ? eject(slot.packet.payload) : pass(number, output, slot.packet, now)))
        continue;
      router.last_served[output] = port;
      if (!std::has_single_bit(rivals)) wake(number, now + 1);
      slot.outputs ^= output_bit(output);
      if (slot.outputs == 0) leave(number, port, now);
    }
  }

  void list_loads(Network network, std::vector<LinkLoad>& loads) const {
    for (const Router& router : routers_) {
      for (uint32_t port = 0; port < kPorts; ++port) {
        const Input& input = router.inputs[port];
        if (input.packets != 0)
          loads.push_back({network, router.at, Direction(port), input.packets, input.flits});
      }
    }
  }

 private:
  static constexpr uint32_t kLocal = kNoDirection;
  static constexpr uint32_t kPorts = kLocal + 1;

  struct Slot {
    Cycle ready = 0;
    uint64_t outputs = 0;  // that it still needs
    Packet packet;
  };

  struct Input {
    Slot& first() const { return slots[head]; }

    Slot* slots = nullptr;
    Cycle link_free = 0;
    Cycle last_left = kNever;
    uint64_t packets = 0;
    uint64_t flits = 0;
    uint8_t head = 0;
    uint8_t count = 0;
  };

  struct Router {
    std::array<Input, kPorts> inputs;
    std::array<uint8_t, kPorts> last_served{kLocal, kLocal, kLocal, kLocal, kLocal};
    uint8_t occupied = 0;
    PeCoord at;
  };

  static constexpr uint64_t output_bit(uint32_t output) { return uint64_t{1} << 8 * output; }

  static uint64_t route(PeCoord at, uint32_t input, Place to) {
    const auto if_so = [](bool wanted, uint32_t output) { return uint64_t{wanted} << 8 * output; };
    const PeCoord last = to.last();
    const uint64_t along = if_so(at.col < last.col && (input == kWest || input == kLocal), kEast) |
                           if_so(at.col > to.col && (input == kEast || input == kLocal), kWest);
    const uint64_t across = if_so(at.row < last.row && input != kSouth, kSouth) |
                            if_so(at.row > to.row && input != kNorth, kNorth) |
                            if_so(at.row >= to.row && at.row <= last.row, kLocal);
    return along | (at.col >= to.col && at.col <= last.col ? across : 0);
  }

  // From a router's output, or from outside if that is kLocal, into the queue at the link's end.
  bool pass(uint32_t from, uint32_t output, const Packet& packet, Cycle now) {
    const uint32_t number = from + strides_[output];
    const uint32_t port = output == kLocal ? kNoDirection : opposite(Direction(output));
    Router& router = routers_[number];
    Input& input = router.inputs[port];
    if (input.count + uint32_t{input.last_left == now} == depth_) return false;
    if (input.link_free > now) {
      wake(from, input.link_free);
      return false;
    }
    const uint32_t tail = input.head + input.count++;
    input.link_free = now + packet.length;
    input.packets += 1;
    input.flits += packet.length;
    const Cycle ready = input.link_free + latency_ - 1;
    input.slots[tail < depth_ ? tail : tail - depth_] = {ready, route(router.at, port, packet.to),
                                                         packet};
    router.occupied |= 1U << port;
    wake(number, ready);
    return true;
  }

  void leave(uint32_t number, uint32_t port, Cycle now) {
    Router& router = routers_[number];
    Input& input = router.inputs[port];
    if (input.count-- == depth_) wake(number + strides_[port], now + 1);
    input.head = input.head + 1U == depth_ ? 0 : input.head + 1;
    input.last_left = now;
    if (input.count == 0) {
      router.occupied ^= 1U << port;
    } else if (input.first().ready <= now) {
      wake(number, now + 1);
    }
  }

  Agenda& agenda_;
  uint32_t first_agent_;
  uint32_t latency_;
  uint32_t depth_;
  std::array<int, kPorts> strides_;  // to the router at a port's other end
  std::vector<Slot> slots_;
  std::vector<Router> routers_;
};

}  // namespace paag
