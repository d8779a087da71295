// The line that came first goes.
#include <algorithm>

#include "sim/memory/cache_policy.h"

namespace paag {
namespace {

class FifoPolicy final : public CachePolicy {
 public:
  explicit FifoPolicy(const CacheShape& shape) : ways_(shape.ways), arrivals_(shape.lines()) {}

  uint32_t victim(uint32_t set, std::span<const CacheTag> /*ways*/) const override {
    const std::span arrivals(&arrivals_[set * ways_], ways_);
    return std::ranges::min_element(arrivals) - arrivals.begin();
  }

  void placed(uint32_t set, uint32_t way) override { arrivals_[set * ways_ + way] = ++count_; }

 private:
  size_t ways_;
  std::vector<uint64_t> arrivals_;
  uint64_t count_ = 0;
};

}  // namespace

std::unique_ptr<CachePolicy> make_fifo_policy(const Settings& /*settings*/,
                                              const CacheShape& shape) {
  return std::make_unique<FifoPolicy>(shape);
}

}  // namespace paag
