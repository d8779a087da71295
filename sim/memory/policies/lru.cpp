// The line that was used longest ago goes.
#include "sim/memory/cache_policy.h"

namespace paag {

std::unique_ptr<CachePolicy> make_lru_policy(const Settings& /*settings*/,
                                             const CacheShape& /*shape*/) {
  return std::make_unique<CachePolicy>();
}

}  // namespace paag
