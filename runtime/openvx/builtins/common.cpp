#include "runtime/openvx/builtins/common.h"

#include <algorithm>

namespace paag::vx {

std::span<const Builtin> builtins() {
  static const Builtins all = [] {
    Builtins list;
    for (const auto group :
         {pixelwise_kernels, color_kernels, filter_kernels, pyramid_kernels, geometry_kernels,
          statistics_kernels, feature_kernels, matching_kernels, tensor_kernels, control_kernels}) {
      std::ranges::move(group(), std::back_inserter(list));
    }
    return list;
  }();
  return all;
}

vx_enum choice(const Call& call, size_t index, std::initializer_list<vx_enum> choices,
               const char* refusal, vx_enum type) {
  const auto value = call.scalar<vx_enum>(index, type);
  require(std::ranges::count(choices, value) > 0, VX_ERROR_INVALID_VALUE, refusal);
  return value;
}

bool saturates(const Call& call, size_t index) {
  return choice(call, index, {VX_CONVERT_POLICY_WRAP, VX_CONVERT_POLICY_SATURATE},
                "the overflow policy must be VX_CONVERT_POLICY_WRAP or _SATURATE") ==
         VX_CONVERT_POLICY_SATURATE;
}

bool rounds_to_nearest(const Call& call, size_t index) {
  return choice(call, index, {VX_ROUND_POLICY_TO_ZERO, VX_ROUND_POLICY_TO_NEAREST_EVEN},
                "the rounding policy must be VX_ROUND_POLICY_TO_ZERO or _TO_NEAREST_EVEN") ==
         VX_ROUND_POLICY_TO_NEAREST_EVEN;
}

float real(const Call& call, size_t index) { return call.scalar<float>(index, VX_TYPE_FLOAT32); }

void require_same_size(const Data& a, const Data& b) {
  const auto size = [](const Shape& shape) {
    return std::to_string(shape.width) + "x" + std::to_string(shape.height);
  };
  if (size(a.shape) == size(b.shape)) return;
  throw Error{VX_ERROR_INVALID_DIMENSION,
              "its inputs must have one size, but have " + size(a.shape) + " and " + size(b.shape)};
}

vx_df_image output_format(const Call& call, size_t index,
                          std::initializer_list<vx_df_image> formats) {
  const vx_df_image format = call[index].shape.format;
  return std::ranges::count(formats, format) > 0 ? format : *formats.begin();
}

void output_like(const Call& call, size_t index, const Data& input, vx_df_image format,
                 uint32_t margin) {
  call.output_image(index, input.shape.width, input.shape.height, format, margin);
}

void output_scalar(const Call& call, size_t index, vx_enum type) {
  call.output(index, {.type = VX_TYPE_SCALAR, .element = type});
}

void output_points(const Call& call, size_t array, size_t count, vx_enum item, size_t capacity) {
  if (call.has(array)) {
    const size_t given = call[array].shape.count;
    call.output(array, {.type = VX_TYPE_ARRAY, .element = item, .count = given ? given : capacity});
  }
  // Earlier versions of the standard counted in 32 bits.
  const bool narrow = call.has(count) && call[count].shape.element == VX_TYPE_UINT32;
  output_scalar(call, count, narrow ? VX_TYPE_UINT32 : VX_TYPE_SIZE);
}

args::Points points_of(const Call& call, size_t array, size_t count, Steps& steps,
                       uint32_t row_counts) {
  args::Points points{};
  points.row_counts = row_counts;
  if (call.has(array)) {
    points.array = steps.write(call[array]);
    points.capacity = call[array].shape.count;
  }
  if (call.has(count)) {
    points.total = steps.write(call[count]);
    points.total_words = call[count].item_bytes / 4;
  }
  return points;
}

Plane valid_plane(const Data& image) {
  const vx_rectangle_t& valid = image.valid;
  require(valid.start_x < valid.end_x && valid.start_y < valid.end_y, VX_ERROR_INVALID_DIMENSION,
          "its input has no valid pixels; enlarge the image or set a border mode");
  Plane part = image.planes[0];
  part.offset += valid.start_y * part.stride + valid.start_x * part.pixel_bytes;
  part.width = valid.end_x - valid.start_x;
  part.height = valid.end_y - valid.start_y;
  return part;
}

void scale_valid_region(const Data& from, Data& to, uint32_t margin) {
  const auto span = [&](uint32_t start, uint32_t end, uint64_t size, uint64_t scaled) {
    if (end < start + 2 * margin) return std::pair<uint32_t, uint32_t>();
    const uint32_t first = ((start + margin) * scaled + size - 1) / size;
    return std::pair(first, std::max<uint32_t>(first, (end - margin) * scaled / size));
  };
  std::tie(to.valid.start_x, to.valid.end_x) =
      span(from.valid.start_x, from.valid.end_x, from.shape.width, to.shape.width);
  std::tie(to.valid.start_y, to.valid.end_y) =
      span(from.valid.start_y, from.valid.end_y, from.shape.height, to.shape.height);
}

std::string element_name(vx_enum element) {
  if (element == VX_TYPE_INT16) return "s16";
  return element == VX_TYPE_INT8 ? "s8" : "u8";
}

vx_enum element_of(const Data& image) {
  return image.shape.format == kS16 ? VX_TYPE_INT16 : VX_TYPE_UINT8;
}

std::pair<int32_t, int32_t> limits_of(vx_enum element) {
  if (element == VX_TYPE_INT16) return {INT16_MIN, INT16_MAX};
  if (element == VX_TYPE_INT8) return {INT8_MIN, INT8_MAX};
  return {0, UINT8_MAX};
}

void add_pixelwise(Steps& steps, RowStep step, const std::vector<Plane>& inputs,
                   const std::vector<Plane>& outputs) {
  for (const Plane& input : inputs) step.inputs.push_back({input});
  for (const Plane& output : outputs) step.outputs.push_back({output});
  steps.add(std::move(step));
}

void add_copy(Steps& steps, const Plane& from, const Plane& to) {
  steps.add(RowStep{"copy_pixels",
                    {{from}},
                    {{to}},
                    bytes_of(args::Bytes{int32_t(from.pixel_bytes)}),
                    0.7 * from.pixel_bytes});
}

void add_reduction(Steps& steps, const std::string& function, const Plane& input,
                   std::string arguments, double cost, uint32_t state_bytes, std::string finish) {
  steps.add(RowStep{.function = function,
                    .inputs = {{input}},
                    .arguments = std::move(arguments),
                    .cost = cost,
                    .state_bytes = state_bytes,
                    .finish = std::move(finish)});
}

}  // namespace paag::vx
