// Kernels that sum up an image. All but the integral look at its valid region alone.
#include <algorithm>

#include "runtime/openvx/builtins/common.h"

namespace paag::vx {
namespace {

// Gives the address of the 256 counts.
uint32_t count_values(Steps& steps, const Plane& input) {
  constexpr uint32_t kBytes = 256 * sizeof(uint32_t);
  const args::Counts counts{steps.scratch(kBytes)};
  add_reduction(steps, "count_values", input, bytes_of(counts), 4.5, kBytes, "count_values_end");
  return counts.counts;
}

void validate_histogram(const Call& call) {
  call.image(0, {kU8});
  call.output(1, call[1].shape);
}

void lower_histogram(const Call& call, Steps& steps) {
  const uint32_t counts = count_values(steps, valid_plane(call[0]));
  const Shape& shape = call[1].shape;
  std::vector<uint16_t> first_values(shape.count + 1);
  for (uint64_t bin = 0; bin <= shape.count; ++bin) {
    const int64_t above_offset = (bin * shape.range + shape.count - 1) / shape.count;
    first_values[bin] = std::clamp<int64_t>(shape.offset + above_offset, 0, 256);
  }
  steps.add(
      WholeStep{"fill_bins", bytes_of(args::Bins{counts, constant(steps, first_values),
                                                 steps.write(call[1]), int32_t(shape.count)})});
}

void lower_equalize(const Call& call, Steps& steps) {
  const Plane valid = valid_plane(call[0]);
  const args::Equalize equalize{count_values(steps, valid), steps.scratch(256),
                                valid.width * valid.height};
  steps.add(WholeStep{"equalizing_table", bytes_of(equalize), true});
  steps.add(RowStep{"look_up_u8",
                    {{plane(call, 0)}},
                    {{plane(call, 1)}},
                    bytes_of(args::Table{equalize.table, 0, 255}),
                    3.5});
}

void validate_moments(const Call& call) {
  call.image(0, {kU8});
  output_scalar(call, 1, VX_TYPE_FLOAT32);
  output_scalar(call, 2, VX_TYPE_FLOAT32);
}

void lower_moments(const Call& call, Steps& steps) {
  const Plane valid = valid_plane(call[0]);
  constexpr uint32_t kBytes = 2 * sizeof(uint64_t);
  args::Moments moments{steps.scratch(kBytes), valid.width * valid.height, 0, 0};
  add_reduction(steps, "sum_moments", valid, bytes_of(moments), 1.1, kBytes, "sum_moments_end");
  moments.mean = steps.write(call[1]);
  if (call.has(2)) moments.deviation = steps.write(call[2]);
  steps.add(WholeStep{"report_moments", bytes_of(moments), true});
}

void validate_extremes(const Call& call) {
  const Data& input = call.image(0, {kU8, kS16});
  for (const size_t which : {0, 1}) {
    output_scalar(call, 1 + which, element_of(input));
    output_points(call, 3 + which, 5 + which, VX_TYPE_COORDINATES2D,
                  input.shape.width * input.shape.height);
  }
}

void lower_extremes(const Call& call, Steps& steps) {
  const Plane valid = valid_plane(call[0]);
  const std::string type = element_name(element_of(call[0]));
  args::Extremes extremes{};
  extremes.left = call[0].valid.start_x;
  extremes.top = call[0].valid.start_y;
  extremes.found = steps.scratch(8);
  extremes.locate = call.has(3) || call.has(4) || call.has(5) || call.has(6);
  add_reduction(steps, "find_extremes_" + type, valid, bytes_of(args::Counts{extremes.found}),
                valid.pixel_bytes, 8, "find_extremes_end");
  for (args::Extreme& extreme : extremes.of) {
    extreme.points.row_counts = steps.scratch(valid.height * sizeof(uint32_t));
  }
  if (extremes.locate) {
    add_reduction(steps, "count_extremes_" + type, valid, bytes_of(extremes),
                  1.5 * valid.pixel_bytes);
  }
  extremes.input = steps.read(valid);
  for (const size_t which : {0, 1}) {
    args::Extreme& extreme = extremes.of[which];
    extreme = {steps.write(call[1 + which]),
               points_of(call, 3 + which, 5 + which, steps, extreme.points.row_counts)};
  }
  steps.add(WholeStep{"report_extremes_" + type, bytes_of(extremes), !extremes.locate});
}

void lower_integral(const Call& call, Steps& steps) {
  const Plane& input = plane(call, 0);
  const size_t bands = std::min(steps.workers(), input.height);
  steps.add(WholeStep{"integral_image",
                      bytes_of(args::Integral{steps.read(input), steps.write(plane(call, 1)),
                                              steps.scratch(bands * input.width * sizeof(uint32_t)),
                                              steps.scratch(input.height * sizeof(uint32_t))})});
}

}  // namespace

Builtins statistics_kernels() {
  const ParameterSpec list = optional(out(VX_TYPE_ARRAY)), count = optional(kOutScalar);
  return {
      {VX_KERNEL_HISTOGRAM,
       "org.khronos.openvx.histogram",
       {kInImage, out(VX_TYPE_DISTRIBUTION)},
       validate_histogram,
       lower_histogram},
      {VX_KERNEL_EQUALIZE_HISTOGRAM,
       "org.khronos.openvx.equalize_histogram",
       {kInImage, kOutImage},
       [](const Call& call) { output_like(call, 1, call.image(0, {kU8}), kU8); },
       lower_equalize},
      {VX_KERNEL_MEAN_STDDEV,
       "org.khronos.openvx.mean_stddev",
       {kInImage, kOutScalar, optional(kOutScalar)},
       validate_moments,
       lower_moments},
      {VX_KERNEL_MINMAXLOC,
       "org.khronos.openvx.minmaxloc",
       {kInImage, kOutScalar, kOutScalar, list, list, count, count},
       validate_extremes,
       lower_extremes},
      {VX_KERNEL_INTEGRAL_IMAGE,
       "org.khronos.openvx.integral_image",
       {kInImage, kOutImage},
       [](const Call& call) { output_like(call, 1, call.image(0, {kU8}), VX_DF_IMAGE_U32); },
       lower_integral},
  };
}

}  // namespace paag::vx
