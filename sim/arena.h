// Memory for a machine's many small parts, in the host's huge pages: a large array visits more
// small pages than the host can keep track of.
#pragma once

#include <sys/mman.h>

#include <memory_resource>

#include "support/types.h"

namespace paag {

inline constexpr uint32_t kHostLineBytes = 64;

inline void prefetch_bytes(const void* first, size_t bytes) {
  for (size_t offset = 0; offset < bytes; offset += kHostLineBytes)
    __builtin_prefetch(static_cast<const char*>(first) + offset);
}

class Arena {
 public:
  std::pmr::memory_resource* resource() { return &parts_; }

 private:
  static constexpr size_t kHugePage = size_t{2} * kMiB;

  class HugePages final : public std::pmr::memory_resource {
    void* do_allocate(size_t bytes, size_t /*alignment*/) override {
      void* pages = operator new(bytes, std::align_val_t{kHugePage});
      madvise(pages, bytes, MADV_HUGEPAGE);  // only advice, so it may be refused
      return pages;
    }
    void do_deallocate(void* pages, size_t /*bytes*/, size_t /*alignment*/) override {
      operator delete(pages, std::align_val_t{kHugePage});
    }
    bool do_is_equal(const memory_resource& other) const noexcept override {
      return this == &other;
    }
  };

  HugePages pages_;
  std::pmr::monotonic_buffer_resource parts_{kHugePage, &pages_};
};

}  // namespace paag
