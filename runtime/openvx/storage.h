// The bytes of data objects, which live in the array's memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

namespace paag {
class DeviceBuffer;
}

namespace paag::vx {

// The first call reads PAAG_OPTIONS and builds the machine that all contexts share. Throws Error.
void start_array();

// Elements in the host's address space.
struct Grid {
  uint8_t* first = nullptr;
  ptrdiff_t stride_x = 0;
  ptrdiff_t stride_y = 0;

  uint8_t* at(size_t x, size_t y) const { return first + x * stride_x + y * stride_y; }
};

struct GridSize {
  size_t width, height, element_bytes;
};

void copy_grid(const Grid& to, const Grid& from, const GridSize& size);

// The memory of an object made from a handle. The array works on a copy, with rows `stride` apart.
struct ApplicationMemory {
  Grid grid;
  GridSize size;
  uint32_t stride;
};

// Memory is taken at first use, so an image that stays on chip has none. Throws Error.
class Storage {
 public:
  // What is `transient` need not outlast its last reader in a graph.
  Storage(uint64_t size, bool transient);
  ~Storage();

  uint32_t size() const { return size_; }
  bool transient() const { return transient_; }
  uint32_t address();

  // The bytes that the application sees.
  uint8_t* host_bytes();

  // From now on the application has the bytes, as if they had come from a handle.
  void hand_to_application();

  void copy_from_application();
  void copy_to_application();

  std::optional<ApplicationMemory> application;

 private:
  DeviceBuffer& buffer();
  Grid own_grid();

  uint32_t size_;
  bool transient_;
  std::unique_ptr<DeviceBuffer> buffer_, handed_over_;
};

}  // namespace paag::vx
