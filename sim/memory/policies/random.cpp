// Any line goes, by a sequence of numbers that is the same in every run.
#include "sim/memory/cache_policy.h"

namespace paag {
namespace {

class RandomPolicy final : public CachePolicy {
 public:
  uint32_t victim(uint32_t /*set*/, std::span<const CacheTag> ways) const override {
    return (state_ >> 16) % ways.size();
  }

  // Marsaglia's xorshift.
  void placed(uint32_t /*set*/, uint32_t /*way*/) override {
    state_ ^= state_ << 13;
    state_ ^= state_ >> 17;
    state_ ^= state_ << 5;
  }

 private:
  uint32_t state_ = 1;
};

}  // namespace

std::unique_ptr<CachePolicy> make_random_policy(const Settings& /*settings*/,
                                                const CacheShape& /*shape*/) {
  return std::make_unique<RandomPolicy>();
}

}  // namespace paag
