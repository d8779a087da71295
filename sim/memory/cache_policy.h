// What a data cache replaces and what it fetches ahead. Each PE has a policy of its own. To add
// one, copy a file in policies/ and name it in config/cache_policies.def.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "config/settings.h"
#include "sim/cycles.h"
#include "sim/memory/cache_shape.h"

namespace paag {

// By itself: the least recently used line goes, and nothing is fetched ahead.
class CachePolicy {
 public:
  virtual ~CachePolicy() = default;

  // The way to replace in a full set. It must stay the same until the set is next used, since a
  // dirty victim is written back first and then asked for again.
  virtual uint32_t victim(uint32_t /*set*/, std::span<const CacheTag> ways) const {
    return oldest_of(ways);
  }

  // The first empty way, or else the least recently used.
  static uint32_t oldest_of(std::span<const CacheTag> ways) {
    uint64_t oldest = kNever;
    for (uint32_t way = 0; way < ways.size(); ++way)
      oldest = earlier(oldest, ways[way].last_use << 8 | way);
    return oldest & 0xff;
  }

  // A new line has taken this way. Hits are not announced, but leave their cycle in the tag.
  virtual void placed(uint32_t /*set*/, uint32_t /*way*/) {}

  // If true, missed() is told of every load that needs a line, and adds the lines to fetch ahead.
  virtual bool prefetches() const { return false; }
  virtual void missed(Address /*pc*/, Address /*line*/, std::vector<Address>& /*ahead*/) {}
};

#define PAAG_CACHE_POLICY(name)                                               \
  std::unique_ptr<CachePolicy> make_##name##_policy(const Settings& settings, \
                                                    const CacheShape& shape);
#include "config/cache_policies.def"
#undef PAAG_CACHE_POLICY

}  // namespace paag
