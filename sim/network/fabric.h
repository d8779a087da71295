// All that the PEs share: the column controllers with their DMA engines, the three meshes, the
// banks and DRAM. It takes its turn in a cycle after every sequencer has had its own.
#pragma once

#include <queue>
#include <vector>

#include "sim/memory/dma_engine.h"
#include "sim/memory/home_bank.h"
#include "sim/network/mesh.h"

namespace paag {

class Fabric {
 public:
  Fabric(Machine& machine, OuterMemory* outer);

  // For the sequencers and DMA engines. Requests come in the order of (cycle, port).

  void submit(Request& request, Cycle now);

  // With one bank and nothing ahead of it, a request's whole journey is known at once, and a PE
  // that waits for it cannot tell the difference.
  bool is_direct() const { return is_direct_; }
  Cycle serve_directly(Pe& pe, Address address, Access access, Cycle now);

  void wake_engine(uint32_t engine, Cycle cycle) { wake(engines_due_, engine, cycle); }
  void send_message(Pe& from, Place to, uint32_t word, Cycle now);
  void receive_message(Pe& pe, Cycle now);

  // For the engines.

  Cycle due() const { return due_; }

  // Steps the parts that have something to do in cycle due(), or all of them in any cycle up to it.
  void step();
  void step_all(Cycle now);

  // Serves the requests that are open when the run stops.
  void drain();

  // For the host, with an outer memory: makes MainMemory right for these bytes, or the outer
  // memory.
  void before_host_access(Address address, uint32_t size);
  void after_host_write(Address address, uint32_t size);

  uint64_t dram_row_misses() const { return dram_.row_misses(); }
  std::vector<LinkLoad> link_loads() const;

 private:
  struct Message {
    uint32_t word = 0;
    Place to;
    Place from;
  };

  struct Home {
    uint32_t cluster;
    uint32_t index;
  };

  struct Cluster {
    Place place;
    Place at;  // in the grid of clusters
    HomeBank bank;
    RequestQueue for_bank{};
    HomeBank::Plan plan{};  // for the first of them
    RequestQueue outgoing{};

    // Requests from the network have a slot each, until their replies have left.
    RequestQueue answered{};  // from a cycle that is yet to come
    uint64_t remote_used = 0;
    uint64_t remote_ready = 0;
    uint32_t last_reply = 63;
    std::array<Request*, 64> remote{};

    // The cycle from which each full outbox can be emptied, and its PE.
    std::priority_queue<std::pair<Cycle, uint32_t>, std::vector<std::pair<Cycle, uint32_t>>,
                        std::greater<>>
        outboxes{};
  };

  Home home_of(Address address) const;
  void wake(Agenda& agenda, uint32_t agent, Cycle cycle) {
    agenda.wake(agent, cycle);
    due_ = earlier(due_, cycle);
  }
  void step_parts(Cycle now, bool all);
  void step_requests(Cycle now, bool all);
  void step_replies(Cycle now, bool all);
  void queue_for_bank(uint32_t cluster, Request& request, Cycle now);
  void plan_first(uint32_t cluster);
  void step_bank(uint32_t cluster, Cycle now);
  void inject_request(uint32_t cluster, Cycle now);
  bool admit(uint32_t cluster, Request& request, Cycle now);
  void reply(Request& request, Cycle from);
  void inject_reply(uint32_t cluster, Cycle now);
  void step_messages(Cycle now, bool all);
  void inject_message(uint32_t cluster, Cycle now);
  bool deliver(uint32_t cluster, const Message& message, Cycle now);

  Machine& machine_;
  OuterMemory* outer_;
  const uint8_t* memory_;
  Place grid_;
  uint32_t latency_;
  uint32_t line_shift_;
  uint8_t line_length_;
  uint64_t all_remote_slots_;
  Cycle due_ = kNever;
  bool is_direct_;
  bool draining_ = false;
  Dram dram_;
  std::vector<DmaEngine> engines_;
  std::pmr::vector<Cluster> clusters_;
  Agenda engines_due_;
  Agenda banks_due_;
  Agenda requests_due_;
  Agenda replies_due_;
  Agenda messages_due_;
  Mesh<Request*, false> requests_;
  Mesh<Request*, false> replies_;
  Mesh<Message, true> messages_;
};

}  // namespace paag
