// Zeroed bytes that cost the host nothing until they are touched.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#include "support/types.h"

namespace paag {

class ZeroedMemory {
 public:
  // calloc leaves large blocks to the kernel's zero pages, which a vector would write to.
  explicit ZeroedMemory(size_t size) : block_(std::calloc(size + kHostLineBytes, 1)) {
    if (!block_) throw std::bad_alloc();
    bytes_ = reinterpret_cast<uint8_t*>(
        round_up(reinterpret_cast<uintptr_t>(block_.get()), kHostLineBytes));
  }

  uint8_t* data() const { return bytes_; }

 private:
  struct Free {
    void operator()(void* block) const { std::free(block); }
  };
  std::unique_ptr<void, Free> block_;
  uint8_t* bytes_;
};

}  // namespace paag
