// Zeroed bytes that cost the host nothing until they are touched.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

namespace paag {

class ZeroedMemory {
 public:
  // calloc leaves large blocks to the kernel's zero pages, which a vector would write to.
  explicit ZeroedMemory(size_t size) : bytes_(static_cast<uint8_t*>(std::calloc(size, 1))) {
    if (!bytes_) throw std::bad_alloc();
  }

  uint8_t* data() const { return bytes_.get(); }

 private:
  struct Free {
    void operator()(uint8_t* bytes) const { std::free(bytes); }
  };
  std::unique_ptr<uint8_t, Free> bytes_;
};

}  // namespace paag
