#include "runtime/openvx/data.h"

#include <algorithm>
#include <cmath>

#include "runtime/openvx/graph.h"
#include "runtime/openvx/objects.h"

namespace paag::vx {
namespace {

constexpr uint32_t kMostSide = 1 << 24;
constexpr size_t kMostItems = 1 << 16;
constexpr uint32_t kRowAlignment = 32;  // the default line, so that DMA moves whole ones

template <class T>
bool is_one_of(T value, std::initializer_list<std::type_identity_t<T>> choices) {
  return std::ranges::find(choices, value) != choices.end();
}

uint64_t bounded_product(uint64_t a, uint64_t b) {
  require(a <= UINT32_MAX && b <= UINT32_MAX && a * b <= UINT32_MAX, VX_ERROR_NO_MEMORY,
          "the object is larger than the array's address space");
  return a * b;
}

void check_sides(uint32_t width, uint32_t height) {
  require(width > 0 && height > 0 && width <= kMostSide && height <= kMostSide,
          VX_ERROR_INVALID_DIMENSION, "a width or height is from 1 to 16,777,216");
}

void make_planes(Data& image) {
  const Shape& shape = image.shape;
  check_sides(shape.width, shape.height);
  const bool packed_pairs = is_one_of(shape.format, {VX_DF_IMAGE_UYVY, VX_DF_IMAGE_YUYV});
  std::vector<Plane> planes;
  for (const PlaneFormat& plane : planes_of(shape.format)) {
    require(
        shape.width % (packed_pairs ? 2 : plane.step_x) == 0 && shape.height % plane.step_y == 0,
        VX_ERROR_INVALID_DIMENSION, "subsampled chroma needs an even size");
    planes.push_back(make_plane(shape.width / plane.step_x, shape.height / plane.step_y,
                                plane.pixel_bytes, image.is_virtual()));
  }
  const bool colour = planes.size() > 1 || packed_pairs ||
                      is_one_of(shape.format, {VX_DF_IMAGE_RGB, VX_DF_IMAGE_RGBX});
  image.planes = std::move(planes);
  image.color_space = colour ? VX_COLOR_SPACE_DEFAULT : VX_COLOR_SPACE_NONE;
  image.valid = {0, 0, shape.width, shape.height};
}

// Four steps of the ORB scale halve a size exactly, so rounding starts afresh at each octave.
uint32_t level_size(uint32_t size, float scale, size_t level) {
  const size_t octave = scale == VX_SCALE_PYRAMID_ORB ? 4 : 1;
  for (size_t i = 0; i < level / octave; ++i) size = (size + 1) / 2;
  float factor = 1;
  for (size_t i = 0; i < level % octave; ++i) factor *= scale;
  return std::ceil(size * factor);
}

// A virtual pyramid's levels keep their handles, which nodes may have by now.
void make_levels(Data& pyramid) {
  const Shape& shape = pyramid.shape;
  require(shape.scale == VX_SCALE_PYRAMID_HALF || shape.scale == VX_SCALE_PYRAMID_ORB,
          VX_ERROR_INVALID_PARAMETERS, "a pyramid's scale is HALF or ORB");
  require(shape.count >= 1 && shape.count <= 128, VX_ERROR_INVALID_PARAMETERS,
          "a pyramid has 1 to 128 levels");
  for (size_t level = 0; level < shape.count; ++level) {
    const Shape image{.type = VX_TYPE_IMAGE,
                      .format = shape.format,
                      .width = level_size(shape.width, shape.scale, level),
                      .height = level_size(shape.height, shape.scale, level)};
    if (level < pyramid.items.size()) {
      reshape(*pyramid.items[level], image);
    } else {
      pyramid.items.push_back(make_data(Owner(pyramid), image));
      pyramid.items.back()->container = &pyramid;
    }
  }
}

uint64_t lay_out_tensor(Data& tensor) {
  require(tensor.shape.element < VX_TYPE_BOOL, VX_ERROR_INVALID_TYPE, "a tensor holds numbers");
  tensor.strides.clear();
  uint64_t size = tensor.item_bytes;
  for (const size_t length : tensor.shape.dims) {
    tensor.strides.push_back(size);
    size = bounded_product(size, length);
  }
  return size;
}

// Checks the shape of an object that has one storage, and gives that its size.
uint64_t size_in_bytes(Data& data) {
  const Shape& shape = data.shape;
  const vx_status invalid = VX_ERROR_INVALID_PARAMETERS;
  if (is_one_of(data.type,
                {VX_TYPE_SCALAR, VX_TYPE_ARRAY, VX_TYPE_LUT, VX_TYPE_MATRIX, VX_TYPE_TENSOR})) {
    data.item_bytes = data.context->size_of(shape.element);
    require(data.item_bytes > 0, VX_ERROR_INVALID_TYPE, "that is no type of number or structure");
  }
  switch (data.type) {
    case VX_TYPE_SCALAR:
      return data.item_bytes;
    case VX_TYPE_ARRAY:
      require(shape.count > 0, invalid, "an array needs a capacity");
      return sizeof(paag_vx_array) + bounded_product(shape.count, data.item_bytes);
    case VX_TYPE_LUT:
      require(is_one_of(shape.element, {VX_TYPE_UINT8, VX_TYPE_INT16}), VX_ERROR_INVALID_TYPE,
              "a LUT holds UINT8 or INT16");
      require(shape.count > 0 && shape.count <= size_t{1} << 8 * data.item_bytes, invalid,
              "a LUT has at least one entry, and no more than its type has values");
      return shape.count * data.item_bytes;
    case VX_TYPE_MATRIX:
      check_sides(shape.width, shape.height);
      data.origin = {shape.width / 2, shape.height / 2};
      return bounded_product(uint64_t{shape.width} * shape.height, data.item_bytes);
    case VX_TYPE_CONVOLUTION:
      for (const uint32_t side : {shape.width, shape.height}) {
        require(side % 2 == 1 && side >= 3 && side <= kMostConvolutionSize,
                VX_ERROR_INVALID_DIMENSION, "a convolution's sides are odd, from 3 to 15");
      }
      return (shape.width * shape.height + 1) * 2 + 4;
    case VX_TYPE_DISTRIBUTION:
      require(shape.count > 0 && shape.range > 0, invalid, "a distribution needs bins and a range");
      return bounded_product(shape.count, 4);
    case VX_TYPE_THRESHOLD:
      require(is_one_of(shape.element, {VX_THRESHOLD_TYPE_BINARY, VX_THRESHOLD_TYPE_RANGE}),
              VX_ERROR_INVALID_TYPE, "a threshold is binary or a range");
      for (const vx_df_image format : {shape.format, shape.output_format}) {
        require(is_one_of(format, {VX_DF_IMAGE_U8, VX_DF_IMAGE_S16, VX_DF_IMAGE_U16,
                                   VX_DF_IMAGE_S32, VX_DF_IMAGE_U32}),
                VX_ERROR_INVALID_FORMAT, "a threshold's formats have one channel of 8 to 32 bits");
      }
      return sizeof(paag_vx_threshold);
    case VX_TYPE_REMAP:
      check_sides(shape.width, shape.height);
      check_sides(shape.source_width, shape.source_height);
      return bounded_product(uint64_t{shape.width} * shape.height, sizeof(vx_coordinates2df_t));
    default:
      return lay_out_tensor(data);
  }
}

void make_storage(Data& data) {
  data.storage = std::make_shared<Storage>(size_in_bytes(data), false);
  const auto start_with = [&](const auto& value, size_t at = 0) {
    std::memcpy(data.storage->host_bytes() + at, &value, sizeof value);
  };
  if (data.type == VX_TYPE_ARRAY) start_with(paag_vx_array{0, narrow(data.shape.count)});
  if (data.type == VX_TYPE_CONVOLUTION) start_with(uint32_t{1}, data.storage->size() - 4);
  if (data.type == VX_TYPE_THRESHOLD) {
    start_with(paag_vx_threshold{0, 0, data.shape.output_format == VX_DF_IMAGE_U8 ? 255 : -1, 0});
  }
}

}  // namespace

Data::Data(Context* context, const Shape& shape, uint64_t scope)
    : Reference(context, shape.type), shape(shape), declared(shape), scope(scope) {}

Data::~Data() {
  for (Data* item : items) item->container = nullptr;
}

std::span<const uint8_t> Data::bytes() const {
  return {storage->host_bytes() + offset, storage->size() - offset};
}

std::span<uint8_t> Data::bytes_to_write() {
  return {storage->host_bytes() + offset, storage->size() - offset};
}

bool is_data_type(vx_enum type) {
  return (type >= VX_TYPE_DELAY && type <= VX_TYPE_REMAP) || type == VX_TYPE_OBJECT_ARRAY ||
         type == VX_TYPE_TENSOR;
}

Data& data_object(const void* handle, vx_enum type) {
  Reference& found = checked_object(handle, type);
  require(is_data_type(found.type), VX_ERROR_INVALID_TYPE, "that is no data object");
  return static_cast<Data&>(found);
}

Owner::Owner(vx_context handle) : context(&object<Context>(handle)) {}

Owner::Owner(vx_graph handle)
    : context(object<Graph>(handle).context), scope(object<Graph>(handle).number) {}

Hold<Data> make_data(const Owner& owner, const Shape& shape) {
  Hold<Data> data = new Data(owner.context, shape, owner.scope);
  reshape(*data, shape);
  return data;
}

bool is_complete(const Shape& shape) {
  switch (shape.type) {
    case VX_TYPE_IMAGE:
    case VX_TYPE_PYRAMID:
      return shape.width != 0 && shape.height != 0 && shape.format != VX_DF_IMAGE_VIRT &&
             shape.format != VX_DF_IMAGE_U1;
    case VX_TYPE_ARRAY:
      return shape.element != VX_TYPE_INVALID && shape.count != 0;
    case VX_TYPE_SCALAR:
      return shape.element != VX_TYPE_INVALID;
    case VX_TYPE_TENSOR:
      return shape.element != VX_TYPE_INVALID && std::ranges::count(shape.dims, 0U) == 0;
    default:
      return true;
  }
}

void reshape(Data& data, const Shape& shape) {
  data.shape = shape;
  if (data.type == VX_TYPE_PYRAMID) return make_levels(data);
  if (data.type == VX_TYPE_OBJECT_ARRAY || data.type == VX_TYPE_DELAY) {
    return require(shape.count > 0 && shape.count <= kMostItems, VX_ERROR_INVALID_PARAMETERS,
                   "there must be 1 to 65,536 items");
  }
  if (data.is_virtual() && !is_complete(shape)) return;
  // The Vision feature set wants binary images made, though not used.
  if (data.type == VX_TYPE_IMAGE && shape.format == VX_DF_IMAGE_U1) return;
  if (data.type == VX_TYPE_IMAGE) return make_planes(data);
  require(data.type != VX_TYPE_TENSOR || is_complete(shape), VX_ERROR_INVALID_DIMENSION,
          "a tensor needs a type, and no dimension of 0");
  make_storage(data);
}

std::vector<PlaneFormat> planes_of(vx_df_image format) {
  switch (format) {
    case VX_DF_IMAGE_U8:
      return {{1}};
    case VX_DF_IMAGE_U16:
    case VX_DF_IMAGE_S16:
    case VX_DF_IMAGE_UYVY:
    case VX_DF_IMAGE_YUYV:
      return {{2}};
    case VX_DF_IMAGE_RGB:
      return {{3}};
    case VX_DF_IMAGE_U32:
    case VX_DF_IMAGE_S32:
    case VX_DF_IMAGE_RGBX:
      return {{4}};
    case VX_DF_IMAGE_NV12:
    case VX_DF_IMAGE_NV21:
      return {{1}, {2, 2, 2}};
    case VX_DF_IMAGE_IYUV:
      return {{1}, {1, 2, 2}, {1, 2, 2}};
    case VX_DF_IMAGE_YUV4:
      return {{1}, {1}, {1}};

    default:
      throw Error{VX_ERROR_INVALID_FORMAT, "that is no format of pixels"};
  }
}

Plane make_plane(uint32_t width, uint32_t height, uint32_t pixel_bytes, bool transient) {
  const uint32_t stride = (width * pixel_bytes + kRowAlignment - 1) / kRowAlignment * kRowAlignment;
  auto storage = std::make_shared<Storage>(bounded_product(stride, height), transient);
  return {std::move(storage), 0, stride, width, height, pixel_bytes};
}

std::vector<Plane> footprint(const Data& data) {
  std::vector<Plane> planes = data.planes;
  if (data.type == VX_TYPE_TENSOR && data.storage) {
    // Its rows, and whatever lies between them in the other dimensions.
    const std::vector<size_t>& dims = data.shape.dims;
    size_t span = 0;
    for (size_t i = 1; i < dims.size(); ++i) span += (dims[i] - 1) * data.strides[i];
    const uint32_t stride = dims.size() > 1 ? data.strides[1] : data.storage->size();
    planes.push_back({data.storage, data.offset, stride, narrow(dims[0]), narrow(span / stride + 1),
                      narrow(data.item_bytes)});
  } else if (data.storage) {
    planes.push_back({data.storage, 0, data.storage->size(), data.storage->size(), 1, 1});
  }
  for (const Data* item : data.items) std::ranges::copy(footprint(*item), back_inserter(planes));
  return planes;
}

bool overlap(const Plane& a, const Plane& b) {
  if (a.storage != b.storage) return false;
  const auto wraps = [](const Plane& plane) {
    return plane.offset % plane.stride + plane.width * plane.pixel_bytes > plane.stride;
  };
  if (a.stride != b.stride || a.stride == 0 || wraps(a) || wraps(b)) return true;
  const auto meet = [](uint32_t first, uint32_t length, uint32_t other, uint32_t other_length) {
    return first < other + other_length && other < first + length;
  };
  return meet(a.offset / a.stride, a.height, b.offset / b.stride, b.height) &&
         meet(a.offset % a.stride, a.width * a.pixel_bytes, b.offset % b.stride,
              b.width * b.pixel_bytes);
}

bool check_access(const Data& data, vx_enum usage, vx_enum memory) {
  require(!data.is_virtual() || (data.context->running_callbacks > 0 && is_complete(data.shape)),
          VX_ERROR_OPTIMIZED_AWAY, "only kernels may touch a virtual object");
  require(data.shape.format != VX_DF_IMAGE_U1, VX_ERROR_NOT_SUPPORTED,
          "binary images are not supported; use U8");
  require(usage >= VX_READ_ONLY && usage <= VX_READ_AND_WRITE, VX_ERROR_INVALID_PARAMETERS,
          "the usage is VX_READ_ONLY, VX_WRITE_ONLY or VX_READ_AND_WRITE");
  require(memory == VX_MEMORY_TYPE_HOST, VX_ERROR_INVALID_PARAMETERS,
          "the memory type must be VX_MEMORY_TYPE_HOST");
  require(usage == VX_READ_ONLY || !data.read_only, VX_ERROR_NOT_SUPPORTED,
          "the object is read-only");
  return usage != VX_READ_ONLY;
}

void copy_data(const Data& data, const Grid& own, const Grid& user, const GridSize& size,
               vx_enum usage, vx_enum memory) {
  const bool writes = check_access(data, usage, memory);
  require(usage != VX_READ_AND_WRITE, VX_ERROR_INVALID_PARAMETERS, "a copy reads or writes");
  require_pointer(user.first);
  copy_grid(writes ? own : user, writes ? user : own, size);
}

void begin_map(Data& data, vx_map_id* id, void** pointer, void* bytes) {
  require(id && pointer, VX_ERROR_INVALID_PARAMETERS, "a pointer is null");
  *id = data.maps.empty() ? 1 : *data.maps.rbegin() + 1;
  *pointer = bytes;
  data.maps.insert(*id);
}

vx_status end_map(const void* handle, vx_enum type, vx_map_id id, const char* function) {
  const auto body = [&] {
    require(data_object(handle, type).maps.erase(id) == 1, VX_ERROR_INVALID_PARAMETERS,
            "the object has no such map");
  };
  return guarded(handle, body, function);
}

void check_area(const Data& data, const vx_rectangle_t* area) {
  require_pointer(area);
  require(area->start_x < area->end_x && area->end_x <= data.shape.width &&
              area->start_y < area->end_y && area->end_y <= data.shape.height,
          VX_ERROR_INVALID_PARAMETERS, "the rectangle is empty, or not within the object");
}

}  // namespace paag::vx
