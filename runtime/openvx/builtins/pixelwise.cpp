// Arithmetic, logic and look-ups on the pixels in one place.
#include <algorithm>
#include <cmath>

#include "runtime/openvx/builtins/common.h"

namespace paag::vx {

RowStep sum_step(const char* operation, vx_enum a, vx_enum b, vx_enum result, bool saturate) {
  return {.function = operation + ("_" + element_name(a)) + "_" + element_name(b) + "_" +
                      element_name(result),
          .arguments = bytes_of(args::Overflow{saturate}),
          .cost = result == VX_TYPE_INT16 ? 2.6 : 1.2};
}

RowStep product_step(vx_enum a, vx_enum b, vx_enum result, float scale, bool saturate,
                     bool to_nearest) {
  require(scale >= 0 && std::isfinite(scale), VX_ERROR_INVALID_VALUE,
          "the scale must be a finite number that is not negative");
  int exponent = 0;
  const bool is_power = std::frexp(scale, &exponent) == 0.5F && exponent <= 1 && exponent > -30;
  const auto [lowest, highest] = saturate ? limits_of(result) : std::pair(INT32_MIN, INT32_MAX);
  const bool is_packed = result == VX_TYPE_UINT8 && is_power;
  return {.function =
              "multiply_" + element_name(a) + "_" + element_name(b) + "_" + element_name(result),
          .arguments = bytes_of(
              args::Multiply{scale, is_power ? 1 - exponent : -1, to_nearest, lowest, highest}),
          .cost = is_packed ? 4.0 : 10.0};
}

RowStep look_up_step(const Data& table, Steps& steps) {
  const int32_t offset = table.lut_offset(), count = table.shape.count;
  const uint32_t zero = steps.read(table) + offset * table.item_bytes;
  return {.function = "look_up_" + element_name(table.shape.element),
          .arguments = bytes_of(args::Table{zero, -offset, count - 1 - offset}),
          .cost = table.item_bytes == 1 ? 3.5 : 10};
}

namespace {

void add_binary(const Call& call, Steps& steps, RowStep step, size_t output) {
  add_pixelwise(steps, std::move(step), {plane(call, 0), plane(call, 1)}, {plane(call, output)});
}

template <vx_df_image... Formats>
void validate_binary(const Call& call) {
  const Data& a = call.image(0, {Formats...});
  require_same_size(a, call.image(1, {a.shape.format}));
  output_like(call, 2, a, a.shape.format);
}

void lower_binary(const char* operation, const Call& call, Steps& steps) {
  add_binary(call, steps,
             {.function = operation + ("_" + element_name(element_of(call[0]))),
              .cost = 1.2 * plane(call, 0).pixel_bytes},
             2);
}

template <size_t Output>
void validate_arithmetic(const Call& call) {
  const Data &a = call.image(0, {kU8, kS16}), &b = call.image(1, {kU8, kS16});
  require_same_size(a, b);
  const bool narrow = a.shape.format == kU8 && b.shape.format == kU8;
  output_like(call, Output, a, narrow ? output_format(call, Output, {kS16, kU8}) : kS16);
}

void lower_sum(const char* operation, const Call& call, Steps& steps) {
  add_binary(call, steps,
             sum_step(operation, element_of(call[0]), element_of(call[1]), element_of(call[3]),
                      saturates(call, 2)),
             3);
}

void lower_multiply(const Call& call, Steps& steps) {
  const size_t narrow = call[0].shape.format == kU8 ? 0 : 1, other = 1 - narrow;
  add_pixelwise(steps,
                product_step(element_of(call[narrow]), element_of(call[other]), element_of(call[5]),
                             real(call, 2), saturates(call, 3), rounds_to_nearest(call, 4)),
                {plane(call, narrow), plane(call, other)}, {plane(call, 5)});
}

void validate_average(const Call& call) {
  require_same_size(call.image(0, {kU8}), call.image(2, {kU8}));
  output_like(call, 3, call[0], kU8);
}

void lower_average(const Call& call, Steps& steps) {
  const float alpha = real(call, 1);
  require(alpha >= 0 && alpha <= 1, VX_ERROR_INVALID_VALUE, "alpha must be from 0 to 1");
  add_pixelwise(
      steps,
      {.function = "weighted_average", .arguments = bytes_of(args::Weight{alpha}), .cost = 10},
      {plane(call, 0), plane(call, 2)}, {plane(call, 3)});
}

void validate_depth(const Call& call) {
  const Data& input = call.image(0, {kU8, kS16});
  output_like(call, 1, input, input.shape.format == kU8 ? kS16 : kU8);
}

void lower_depth(const Call& call, Steps& steps) {
  const auto shift = call.scalar<int32_t>(3, VX_TYPE_INT32);
  require(shift >= 0 && shift < 8, VX_ERROR_INVALID_VALUE, "the shift must be from 0 to 7");
  steps.add(RowStep{"depth_from_" + element_name(element_of(call[0])),
                    {{plane(call, 0)}},
                    {{plane(call, 1)}},
                    bytes_of(args::Depth{shift, saturates(call, 2)}),
                    2});
}

void validate_threshold(const Call& call) {
  const Data& input = call.image(0, {kU8, kS16});
  require(call[1].shape.output_format == kU8, VX_ERROR_INVALID_FORMAT,
          "the threshold must have been made for an output of VX_DF_IMAGE_U8");
  output_like(call, 2, input, kU8);
}

void lower_threshold(const Call& call, Steps& steps) {
  const auto given = call[1].read<paag_vx_threshold>();
  const bool is_range = call[1].shape.element == VX_THRESHOLD_TYPE_RANGE;
  const auto [lowest, highest] = limits_of(element_of(call[0]));
  args::Range range{std::max(is_range ? given.lower : std::min(given.lower, highest) + 1, lowest),
                    is_range ? std::min(given.upper, highest) : highest, uint32_t(given.true_value),
                    uint32_t(given.false_value)};
  if (range.lowest > range.highest) range = {0, 0, range.outside, range.outside};
  steps.add(RowStep{"threshold_" + element_name(element_of(call[0])),
                    {{plane(call, 0)}},
                    {{plane(call, 2)}},
                    bytes_of(range),
                    1.4 * plane(call, 0).pixel_bytes});
}

void validate_look_up(const Call& call) {
  const vx_df_image format = call[1].shape.element == VX_TYPE_INT16 ? kS16 : kU8;
  output_like(call, 2, call.image(0, {format}), format);
}

template <vx_df_image Output>
void validate_polar(const Call& call) {
  require_same_size(call.image(0, {kS16}), call.image(1, {kS16}));
  output_like(call, 2, call[0], Output);
}

}  // namespace

Builtins pixelwise_kernels() {
  const std::vector binary{kInImage, kInImage, kOutImage};
  const std::vector with_policy{kInImage, kInImage, kInScalar, kOutImage};
  return {
      {VX_KERNEL_ABSDIFF, "org.khronos.openvx.absdiff", binary, validate_binary<kU8, kS16>,
       [](const Call& call, Steps& steps) { lower_binary("absdiff", call, steps); }},
      {VX_KERNEL_MIN, "org.khronos.openvx.min", binary, validate_binary<kU8, kS16>,
       [](const Call& call, Steps& steps) { lower_binary("min", call, steps); }},
      {VX_KERNEL_MAX, "org.khronos.openvx.max", binary, validate_binary<kU8, kS16>,
       [](const Call& call, Steps& steps) { lower_binary("max", call, steps); }},
      {VX_KERNEL_AND, "org.khronos.openvx.and", binary, validate_binary<kU8>,
       [](const Call& call, Steps& steps) { lower_binary("and", call, steps); }},
      {VX_KERNEL_OR, "org.khronos.openvx.or", binary, validate_binary<kU8>,
       [](const Call& call, Steps& steps) { lower_binary("or", call, steps); }},
      {VX_KERNEL_XOR, "org.khronos.openvx.xor", binary, validate_binary<kU8>,
       [](const Call& call, Steps& steps) { lower_binary("xor", call, steps); }},
      {VX_KERNEL_NOT,
       "org.khronos.openvx.not",
       {kInImage, kOutImage},
       [](const Call& call) { output_like(call, 1, call.image(0, {kU8}), kU8); },
       [](const Call& call, Steps& steps) {
         add_pixelwise(steps, {.function = "not_u8", .cost = 0.9}, {plane(call, 0)},
                       {plane(call, 1)});
       }},
      {VX_KERNEL_ADD, "org.khronos.openvx.add", with_policy, validate_arithmetic<3>,
       [](const Call& call, Steps& steps) { lower_sum("add", call, steps); }},
      {VX_KERNEL_SUBTRACT, "org.khronos.openvx.subtract", with_policy, validate_arithmetic<3>,
       [](const Call& call, Steps& steps) { lower_sum("subtract", call, steps); }},
      {VX_KERNEL_MULTIPLY,
       "org.khronos.openvx.multiply",
       {kInImage, kInImage, kInScalar, kInScalar, kInScalar, kOutImage},
       validate_arithmetic<5>,
       lower_multiply},
      {VX_KERNEL_WEIGHTED_AVERAGE,
       "org.khronos.openvx.weighted_average",
       {kInImage, kInScalar, kInImage, kOutImage},
       validate_average,
       lower_average},
      {VX_KERNEL_CONVERTDEPTH,
       "org.khronos.openvx.convertdepth",
       {kInImage, kOutImage, kInScalar, kInScalar},
       validate_depth,
       lower_depth},
      {VX_KERNEL_THRESHOLD,
       "org.khronos.openvx.threshold",
       {kInImage, in(VX_TYPE_THRESHOLD), kOutImage},
       validate_threshold,
       lower_threshold},
      {VX_KERNEL_TABLE_LOOKUP,
       "org.khronos.openvx.table_lookup",
       {kInImage, in(VX_TYPE_LUT), kOutImage},
       validate_look_up,
       [](const Call& call, Steps& steps) {
         add_pixelwise(steps, look_up_step(call[1], steps), {plane(call, 0)}, {plane(call, 2)});
       }},
      {VX_KERNEL_MAGNITUDE, "org.khronos.openvx.magnitude", binary, validate_polar<kS16>,
       [](const Call& call, Steps& steps) {
         add_binary(call, steps, {.function = "magnitude", .cost = 24}, 2);
       }},
      {VX_KERNEL_PHASE, "org.khronos.openvx.phase", binary, validate_polar<kU8>,
       [](const Call& call, Steps& steps) {
         add_binary(call, steps, {.function = "phase", .cost = 23}, 2);
       }},
  };
}

}  // namespace paag::vx
