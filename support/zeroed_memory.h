// Zeroed pages that cost the host nothing until they are touched.
#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <memory>
#include <new>

namespace paag {

class ZeroedMemory {
 public:
  // Unreserved, so that a host with little memory can still map the array's 4 GiB.
  explicit ZeroedMemory(size_t size) : pages_(nullptr, Unmap{size}) {
    void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    pages_.reset(static_cast<uint8_t*>(pages));
  }

  uint8_t* data() const { return pages_.get(); }

 private:
  struct Unmap {
    size_t size;
    void operator()(uint8_t* pages) const { munmap(pages, size); }
  };
  std::unique_ptr<uint8_t, Unmap> pages_;
};

}  // namespace paag
