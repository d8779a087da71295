// The data objects. They differ in their shape and in how their bytes are read, so one type serves
// all.
#pragma once

#include <cstring>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "runtime/openvx/reference.h"

namespace paag::vx {

class Storage;

// What an object is made from, and what a validator says of an output. Unused fields stay 0.
struct Shape {
  vx_enum type = VX_TYPE_INVALID;
  vx_df_image format = 0;  // image, pyramid; a threshold's input
  vx_enum element =
      0;               // scalar, array, LUT, matrix, tensor, object array, delay; kind of threshold
  uint32_t width = 0;  // image, pyramid, matrix, convolution; a remap's destination
  uint32_t height = 0;
  size_t count = 0;    // levels, capacity, entries, bins, items, slots
  float scale = 0;     // pyramid
  int32_t offset = 0;  // distribution
  uint32_t range = 0;
  uint32_t source_width = 0;  // remap
  uint32_t source_height = 0;
  vx_df_image output_format = 0;  // threshold
  std::vector<size_t> dims{};     // tensor
  int8_t fixed_point = 0;

  bool operator==(const Shape&) const = default;
};

// A rectangle of pixels in some storage. In UYVY and YUYV a pixel is 2 bytes; so is a pair of U and
// V in the second plane of NV12 and NV21.
struct Plane {
  std::shared_ptr<Storage> storage;
  uint32_t offset = 0;
  uint32_t stride = 0;
  uint32_t width = 0;
  uint32_t height = 0;
  uint32_t pixel_bytes = 0;

  bool operator==(const Plane&) const = default;
};

// The bytes, on the host and on the array alike:
//   scalar        its value; a vx_size has 8 bytes
//   array         paag_vx_array, then the items
//   LUT, matrix   the entries, a matrix's row by row
//   convolution   int16 coefficients row by row; then, at the next multiple of 4, the uint32 scale
//   distribution  a uint32 for each bin
//   threshold     paag_vx_threshold
//   remap         floats x and y for each pixel of the destination, row by row
//   tensor        elements at `strides`, which are bytes
struct Data : Reference {
  Data(Context* context, const Shape& shape, uint64_t scope);
  ~Data() override;

  bool is_virtual() const { return scope != 0; }

  // The bytes as they are now, on the host. Not for images.
  std::span<const uint8_t> bytes() const;
  std::span<uint8_t> bytes_to_write();
  template <class T>
  T read(size_t at = 0) const {
    T value;
    std::memcpy(&value, bytes().subspan(at).data(), sizeof value);
    return value;
  }
  uint32_t convolution_scale() const { return read<uint32_t>(bytes().size() - 4); }
  int32_t lut_offset() const { return shape.element == VX_TYPE_INT16 ? shape.count / 2 : 0; }

  Shape shape;
  Shape declared;      // a virtual object's shape before verification filled it in
  uint64_t scope = 0;  // the number of a virtual object's graph

  std::shared_ptr<Storage> storage;  // for all but images and containers
  uint32_t offset = 0;
  size_t item_bytes = 0;        // scalar, array, LUT, matrix, tensor
  std::vector<size_t> strides;  // tensor

  std::vector<Hold<Data>> items;  // pyramid, object array, delay
  Data* container = nullptr;
  Hold<Data> parent;  // what this is a view of

  std::vector<Plane> planes;  // image
  vx_rectangle_t valid{};
  vx_enum color_space = VX_COLOR_SPACE_DEFAULT;
  vx_enum channel_range = VX_CHANNEL_RANGE_FULL;
  std::optional<vx_pixel_value_t> uniform;

  vx_enum pattern = VX_PATTERN_OTHER;  // matrix
  vx_coordinates2d_t origin{};
  bool read_only = false;

  std::set<vx_map_id> maps;
};

}  // namespace paag::vx
