// Kernels whose output pixel is a function of a neighbourhood.
#include <algorithm>
#include <bit>

#include "kernels/abi/convolution_digits.h"
#include "runtime/openvx/builtins/common.h"

namespace paag::vx {

void add_suppression(Steps& steps, const Plane& from, const Plane& to, uint32_t radius,
                     Border border) {
  const double taps = (2 * radius + 1) * (2 * radius + 1);
  steps.add(RowStep{from.pixel_bytes == 1 ? "suppress_u8" : "suppress_s16",
                    {{from, radius, radius, border}},
                    {{to}},
                    bytes_of(args::Window{int32_t(radius)}),
                    from.pixel_bytes == 1 && radius == 1 ? 5.5 : 1.4 * taps * from.pixel_bytes});
}

namespace {

void validate_3x3(const Call& call) { output_like(call, 1, call.image(0, {kU8}), kU8, 1); }

void add_3x3(const Call& call, Steps& steps, const char* function, double cost, size_t input = 0,
             size_t output = 1) {
  steps.add(RowStep{
      function, {{plane(call, input), 1, 1, call.border()}}, {{plane(call, output)}}, {}, cost});
}

void validate_sobel(const Call& call) {
  require(call.has(1) || call.has(2), VX_ERROR_INVALID_PARAMETERS, "it needs at least one output");
  for (const size_t index : {1, 2}) {
    if (call.has(index)) output_like(call, index, call.image(0, {kU8}), kS16, 1);
  }
}

void lower_sobel(const Call& call, Steps& steps) {
  if (!call.has(2)) return add_3x3(call, steps, "sobel_3_x", 5.5);
  if (!call.has(1)) return add_3x3(call, steps, "sobel_3_y", 4.5, 0, 2);
  steps.add(RowStep{"sobel_3",
                    {{plane(call, 0), 1, 1, call.border()}},
                    {{plane(call, 1)}, {plane(call, 2)}},
                    {},
                    8});
}

void validate_convolve(const Call& call) {
  const Shape& size = call[1].shape;
  output_like(call, 2, call.image(0, {kU8}), output_format(call, 2, {kS16, kU8}),
              std::max(size.width, size.height) / 2);
}

void lower_convolve(const Call& call, Steps& steps) {
  const uint32_t radius_x = call[1].shape.width / 2, height = call[1].shape.height;
  const uint32_t served = std::bit_ceil(radius_x), side = (served + 3) / 4;
  const uint32_t width = call[1].shape.width;
  // A convolution turns its matrix round.
  const std::vector<int8_t> weights = convolution_digits(width, height, side, [&](int x, int y) {
    return call[1].read<int16_t>(2 * ((height - y) * width - 1 - x));
  });
  const int32_t digits = weights.size() / (height * (2 * side + 1) * 16);
  const args::Convolution convolution{constant(steps, weights), digits, int32_t(height / 2),
                                      std::countr_zero(call[1].convolution_scale()),
                                      call[2].shape.format == kS16};
  steps.add(RowStep{"convolve_" + std::to_string(served),
                    {{plane(call, 0), radius_x, height / 2, call.border()}},
                    {{plane(call, 2)}},
                    bytes_of(convolution),
                    4 + digits * height * (2 + 0.65 * served)});
}

args::Tap reach_of(const Data& mask) {
  const auto reach = [](uint32_t origin, uint32_t size) {
    return int32_t(std::max(origin, size - 1 - origin));
  };
  return {reach(mask.origin.x, mask.shape.width), reach(mask.origin.y, mask.shape.height)};
}

void validate_non_linear(const Call& call) {
  const Shape& mask = call[2].shape;
  require(mask.element == VX_TYPE_UINT8, VX_ERROR_INVALID_TYPE,
          "the mask must be of VX_TYPE_UINT8");
  require(mask.width <= 9 && mask.height <= 9, VX_ERROR_INVALID_DIMENSION,
          "the mask must be at most 9x9");
  const args::Tap reach = reach_of(call[2]);
  output_like(call, 3, call.image(1, {kU8}), kU8, std::max(reach.dx, reach.dy));
}

void lower_non_linear(const Call& call, Steps& steps) {
  const vx_enum function = choice(
      call, 0, {VX_NONLINEAR_FILTER_MEDIAN, VX_NONLINEAR_FILTER_MIN, VX_NONLINEAR_FILTER_MAX},
      "the function must be VX_NONLINEAR_FILTER_MEDIAN, _MIN or _MAX");
  const Data& mask = call[2];
  std::vector<args::Tap> taps;
  for (uint32_t y = 0; y < mask.shape.height; ++y) {
    for (uint32_t x = 0; x < mask.shape.width; ++x) {
      if (!mask.bytes()[y * mask.shape.width + x]) continue;
      taps.push_back({int32_t(x - mask.origin.x), int32_t(y - mask.origin.y)});
    }
  }
  const args::Tap reach = reach_of(mask);
  const bool is_median = function == VX_NONLINEAR_FILTER_MEDIAN;
  const std::string name = function == VX_NONLINEAR_FILTER_MIN ? "erode" : "dilate";
  if (taps.size() == 9 && reach.dx == 1 && reach.dy == 1) {
    return add_3x3(call, steps, is_median ? "median_3" : (name + "_3").c_str(), is_median ? 7.5 : 3,
                   1, 3);
  }
  args::Rank rank{constant(steps, taps), int32_t(taps.size()), 0, 0};
  RowStep step{name + "_mask",
               {{plane(call, 1), uint32_t(reach.dx), uint32_t(reach.dy), call.border()}},
               {{plane(call, 3)}},
               {},
               1 + 1.3 * rank.count};
  if (is_median) {
    const int sizes[] = {5, 9, 13, 25, 49, 81}, size = *std::ranges::lower_bound(sizes, rank.count);
    const size_t row_bytes = call[1].shape.width + 2 * PAAG_VX_CHUNK;
    rank.black = steps.constant(std::string(row_bytes, 0));
    rank.white = steps.constant(std::string(row_bytes, char(0xff)));
    step.function = "median_of_" + std::to_string(size);
    step.cost = size * (size <= 25 ? 2 + size / 16.0 : 7.5);
  }
  step.arguments = bytes_of(rank);
  steps.add(step);
}

uint32_t suppression_radius(const Call& call) {
  const auto size = call.scalar<int32_t>(2, VX_TYPE_INT32);
  require(size > 0 && size % 2 == 1 && size <= 31, VX_ERROR_INVALID_VALUE,
          "the window's size must be odd, from 1 to 31");
  return size / 2;
}

void validate_suppression(const Call& call) {
  const Data& input = call.image(0, {kU8, kS16});
  if (call.has(1)) require_same_size(input, call.image(1, {kU8}));
  output_like(call, 3, input, input.shape.format, suppression_radius(call));
}

void lower_suppression(const Call& call, Steps& steps) {
  const Plane &input = plane(call, 0), &output = plane(call, 3);
  const uint32_t radius = suppression_radius(call);
  if (radius == 0) return add_copy(steps, input, output);
  if (!call.has(1)) return add_suppression(steps, input, output, radius, call.border());
  const std::string type = element_name(element_of(call[0]));
  const Plane masked = steps.temporary(input.width, input.height, input.pixel_bytes);
  const Plane maxima = steps.temporary(input.width, input.height, input.pixel_bytes);
  const double cost = 1.8 * input.pixel_bytes;
  add_pixelwise(steps, {.function = "mask_" + type, .cost = cost}, {plane(call, 1), input},
                {masked});
  add_suppression(steps, masked, maxima, radius, call.border());
  add_pixelwise(steps, {.function = "unmask_" + type, .cost = cost},
                {plane(call, 1), maxima, input}, {output});
}

uint32_t pattern_radius(const Call& call) {
  const auto size = call.scalar<int8_t>(2, VX_TYPE_INT8);
  const bool modified = call.scalar<vx_enum>(1, VX_TYPE_ENUM) == VX_MLBP;
  require(size == 5 || (size == 3 && !modified), VX_ERROR_INVALID_VALUE,
          "the size must be 3 or 5, and 5 for VX_MLBP");
  return size / 2;
}

void lower_pattern(const Call& call, Steps& steps) {
  const vx_enum kind =
      choice(call, 1, {VX_LBP, VX_MLBP, VX_ULBP}, "the format must be VX_LBP, VX_MLBP or VX_ULBP");
  const uint32_t radius = pattern_radius(call);
  steps.add(RowStep{kind == VX_MLBP ? "modified_binary_pattern"
                                    : "binary_pattern_" + std::to_string(2 * radius + 1),
                    {{plane(call, 0), radius, radius, call.border()}},
                    {{plane(call, 3)}},
                    bytes_of(args::Pattern{kind == VX_ULBP}),
                    kind == VX_LBP ? 8.0 : 13.0});
}

}  // namespace

Builtins filter_kernels() {
  const std::vector unary{kInImage, kOutImage};
  return {
      {VX_KERNEL_BOX_3x3, "org.khronos.openvx.box_3x3", unary, validate_3x3,
       [](const Call& call, Steps& steps) { add_3x3(call, steps, "box_3", 6); }},
      {VX_KERNEL_GAUSSIAN_3x3, "org.khronos.openvx.gaussian_3x3", unary, validate_3x3,
       [](const Call& call, Steps& steps) { add_3x3(call, steps, "gaussian_3", 5.8); }},
      {VX_KERNEL_MEDIAN_3x3, "org.khronos.openvx.median_3x3", unary, validate_3x3,
       [](const Call& call, Steps& steps) { add_3x3(call, steps, "median_3", 7.5); }},
      {VX_KERNEL_ERODE_3x3, "org.khronos.openvx.erode_3x3", unary, validate_3x3,
       [](const Call& call, Steps& steps) { add_3x3(call, steps, "erode_3", 3); }},
      {VX_KERNEL_DILATE_3x3, "org.khronos.openvx.dilate_3x3", unary, validate_3x3,
       [](const Call& call, Steps& steps) { add_3x3(call, steps, "dilate_3", 3); }},
      {VX_KERNEL_SOBEL_3x3,
       "org.khronos.openvx.sobel_3x3",
       {kInImage, optional(kOutImage), optional(kOutImage)},
       validate_sobel,
       lower_sobel},
      {VX_KERNEL_CUSTOM_CONVOLUTION,
       "org.khronos.openvx.custom_convolution",
       {kInImage, in(VX_TYPE_CONVOLUTION), kOutImage},
       validate_convolve,
       lower_convolve},
      {VX_KERNEL_NON_LINEAR_FILTER,
       "org.khronos.openvx.non_linear_filter",
       {kInScalar, kInImage, in(VX_TYPE_MATRIX), kOutImage},
       validate_non_linear,
       lower_non_linear},
      {VX_KERNEL_NON_MAX_SUPPRESSION,
       "org.khronos.openvx.non_max_suppression",
       {kInImage, optional(kInImage), kInScalar, kOutImage},
       validate_suppression,
       lower_suppression},
      {VX_KERNEL_LBP,
       "org.khronos.openvx.lbp",
       {kInImage, kInScalar, kInScalar, kOutImage},
       [](const Call& call) {
         output_like(call, 3, call.image(0, {kU8}), kU8, pattern_radius(call));
       },
       lower_pattern},
  };
}

}  // namespace paag::vx
