// What a PE keeps in either mode. A Sequencer, its own or its row's, drives it.
#pragma once

#include <array>
#include <memory>

#include "isa/instruction.h"
#include "sim/counters.h"
#include "sim/memory/data_cache.h"
#include "sim/memory/dma_queue.h"
#include "sim/memory/prefetch_buffer.h"
#include "sim/network/channel.h"

namespace paag {

class DmaEngine;
struct Partition;

struct alignas(64) Pe {
  Pe(const Settings& settings, uint32_t number, const DataCacheLayout& layout, uint8_t* storage,
     std::unique_ptr<CachePolicy> cache_policy)
      : dcache(layout, storage, *cache_policy),
        index(number),
        inbound{Channel(settings), Channel(settings), Channel(settings), Channel(settings)},
        mailbox(settings.pe_mailbox_slots, 1),
        outbox(1, 1),
        policy(std::move(cache_policy)),
        coord{static_cast<int>(number / settings.array_cols),
              static_cast<int>(number % settings.array_cols)} {}

  DataCache dcache;
  DataCache::Need need;  // of the access that waits
  uint32_t cluster = 0;
  uint32_t index;
  std::unique_ptr<PrefetchBuffer> prefetches;  // if its policy makes any
  Counters counters;                           // without those that its sequencers keep
  uint64_t row_issues = 0;                     // of the row controllers that have driven it

  std::array<Channel, 4> inbound;
  std::array<Channel*, 4> outbound{};  // null at the array's edge
  Channel mailbox;
  Channel outbox;
  uint32_t sender = 0;

  DmaQueue dma;
  DmaEngine* engine = nullptr;

  Partition* partition = nullptr;  // null unless it has work
  Sequencer* driver = nullptr;
  Cycle meeting_opens = kNever;  // of its column, in SIMD
  uint32_t meeting_result = 0;

  std::unique_ptr<CachePolicy> policy;
  PeCoord coord;
};

constexpr PeCoord neighbour(PeCoord pe, Direction direction) {
  return {pe.row + int{direction == kSouth} - int{direction == kNorth},
          pe.col + int{direction == kEast} - int{direction == kWest}};
}

}  // namespace paag
