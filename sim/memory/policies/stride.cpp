// Replaces as lru does, and fetches ahead of misses that keep a steady distance.
#include <algorithm>
#include <array>

#include "sim/memory/cache_policy.h"

namespace paag {
namespace {

// Streams are told apart by address, not by instruction, since an unrolled loop walks one array
// with many loads.
class StridePolicy final : public CachePolicy {
 public:
  explicit StridePolicy(uint32_t distance) : distance_(distance) {}

  bool prefetches() const override { return true; }

  void missed(Address pc, Address line, std::vector<Address>& ahead) override {
    auto* stream = std::ranges::find_if(streams_, [line](const Stream& one) {
      return one.stride != 0 && one.line + one.stride == line;
    });
    if (stream != streams_.end()) {
      for (uint32_t i = 1; i <= distance_; ++i) ahead.push_back(line + i * stream->stride);
    } else if (stream = nearest(pc, line); stream == streams_.end()) {
      stream = &streams_.back();
      stream->line = line;
    }
    *stream = {pc, line, line - stream->line};
    std::rotate(streams_.begin(), stream, stream + 1);
  }

 private:
  struct Stream {
    Address pc = 0;
    Address line = 0;
    uint32_t stride = 0;
  };

  Stream* nearest(Address pc, Address line) {
    constexpr uint32_t kNear = 256;
    auto* near = std::ranges::find_if(
        streams_, [line](const Stream& one) { return line - one.line + kNear <= 2 * kNear; });
    return near != streams_.end() ? near : std::ranges::find(streams_, pc, &Stream::pc);
  }

  uint32_t distance_;
  std::array<Stream, 8> streams_{};  // the latest first
};

}  // namespace

std::unique_ptr<CachePolicy> make_stride_policy(const Settings& settings,
                                                const CacheShape& /*shape*/) {
  return std::make_unique<StridePolicy>(settings.prefetch_distance);
}

}  // namespace paag
