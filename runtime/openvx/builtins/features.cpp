// Edges, corners and lines.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "runtime/openvx/builtins/common.h"

namespace paag::vx {
namespace {

uint32_t window_size(const Call& call, size_t index) {
  return choice(call, index, {3, 5, 7}, "the sizes of gradients and blocks must be 3, 5 or 7",
                VX_TYPE_INT32);
}

// Sobel's gradients, shifted right to suit what follows.
std::array<Plane, 2> add_gradients(Steps& steps, const Plane& input, uint32_t size, int32_t shift,
                                   Border border) {
  std::array gradients{steps.temporary(input.width, input.height, 2),
                       steps.temporary(input.width, input.height, 2)};
  steps.add(RowStep{"sobel_" + std::to_string(size),
                    {{input, size / 2, size / 2, border}},
                    {{gradients[0]}, {gradients[1]}},
                    bytes_of(args::Gradient{shift}),
                    size == 3 ? 8 : 4.0 * size});
  return gradients;
}

args::Rectangle valid_inside(const Data& image, int32_t margin) {
  return {int32_t(image.valid.start_x) + margin, int32_t(image.valid.start_y) + margin,
          int32_t(image.valid.end_x) - margin, int32_t(image.valid.end_y) - margin};
}

// No two corners are neighbours, unless FAST does not suppress.
size_t most_corners(const Shape& image) {
  return size_t(image.width + 1) / 2 * ((image.height + 1) / 2);
}

// Gives the address of a count for each row.
uint32_t count_marks(Steps& steps, const Plane& marks) {
  const args::Counts counts{steps.scratch(marks.height * sizeof(uint32_t))};
  add_reduction(steps, "count_marks", marks, bytes_of(counts), 1.1);
  return counts.counts;
}

void validate_canny(const Call& call) {
  require(call[1].shape.element == VX_THRESHOLD_TYPE_RANGE, VX_ERROR_INVALID_TYPE,
          "the threshold must be of VX_THRESHOLD_TYPE_RANGE");
  output_like(call, 4, call.image(0, {kU8}), kU8, window_size(call, 2) / 2 + 1);
}

void lower_canny(const Call& call, Steps& steps) {
  const auto threshold = call[1].read<paag_vx_threshold>();
  const uint32_t size = window_size(call, 2);
  const bool euclidean = choice(call, 3, {VX_NORM_L1, VX_NORM_L2},
                                "the norm must be VX_NORM_L1 or VX_NORM_L2") == VX_NORM_L2;
  const args::Hysteresis hysteresis{std::max(threshold.lower, 0), std::max(threshold.upper, 0),
                                    size == 7 ? 3 : 0, euclidean};
  // An edge may be followed in from the border, so that is never left undefined.
  const Border nothing(VX_BORDER_CONSTANT);
  const Border border =
      call.border().mode == VX_BORDER_UNDEFINED ? Border(VX_BORDER_REPLICATE) : call.border();
  const Plane& input = plane(call, 0);
  const auto [x, y] = add_gradients(steps, input, size, hysteresis.shift, border);
  const Plane strength = steps.temporary(input.width, input.height, 2);
  const Plane edges = steps.temporary(input.width, input.height, 1);
  steps.add(RowStep{
      "edge_strength", {{x}, {y}}, {{strength}}, bytes_of(hysteresis), euclidean ? 8 : 3.4});
  steps.add(RowStep{
      "thin_edges", {{strength, 1, 1, nothing}, {x}, {y}}, {{edges}}, bytes_of(hysteresis), 18});
  steps.add(RowStep{.function = "link_edges",
                    .inputs = {{edges, 1, 1, nothing}},
                    .arguments = bytes_of(steps.write(edges)),
                    .cost = 8,
                    .state_bytes = 4});
  const args::Range linked{0x80, 0xff, uint32_t(threshold.true_value),
                           uint32_t(threshold.false_value)};
  steps.add(RowStep{"threshold_u8", {{edges}}, {{plane(call, 4)}}, bytes_of(linked), 1.4});
}

void validate_fast(const Call& call) {
  output_points(call, 3, 4, VX_TYPE_KEYPOINT, most_corners(call.image(0, {kU8}).shape));
}

void lower_fast(const Call& call, Steps& steps) {
  const float threshold = real(call, 1);
  require(threshold >= 0 && threshold < 256, VX_ERROR_INVALID_VALUE,
          "the threshold must be at least 0 and below 256");
  const Plane& input = plane(call, 0);
  Plane marks = steps.temporary(input.width, input.height, 1);
  steps.add(RowStep{"fast_strength",
                    {{input, 3, 3}},
                    {{marks}},
                    bytes_of(args::Fast{valid_inside(call[0], 3), int32_t(threshold)}),
                    18});
  if (call.scalar<vx_bool>(2, VX_TYPE_BOOL)) {
    const Plane maxima = steps.temporary(input.width, input.height, 1);
    add_suppression(steps, marks, maxima, 1, VX_BORDER_CONSTANT);
    marks = maxima;
  }
  const uint32_t counts = count_marks(steps, marks);
  steps.add(
      WholeStep{"list_keypoints",
                bytes_of(args::Marks{steps.read(marks), points_of(call, 3, 4, steps, counts)})});
}

void validate_harris(const Call& call) {
  require(std::max(call[0].shape.width, call[0].shape.height) <= 65536, VX_ERROR_INVALID_DIMENSION,
          "its input must be at most 65536 pixels wide and high");
  output_points(call, 6, 7, VX_TYPE_KEYPOINT, most_corners(call.image(0, {kU8}).shape));
}

void lower_harris(const Call& call, Steps& steps) {
  const float distance = real(call, 2);
  require(distance >= 0 && distance <= 1000, VX_ERROR_INVALID_VALUE,
          "the least distance must be from 0 to 1000");
  const uint32_t size = window_size(call, 4), block = window_size(call, 5);
  // This keeps the sums of a block's products within 32 bits.
  const int32_t shift = std::array{0, 2, 5}[size / 2 - 1];
  const double unit = double(1 << shift) / ((1 << (size - 1)) * 255 * block);
  const Plane& input = plane(call, 0);
  const auto [x, y] = add_gradients(steps, input, size, shift, {});
  const Plane response = steps.temporary(input.width, input.height, sizeof(float));
  steps.add(RowStep{
      "harris_response_" + std::to_string(block),
      {{x, block / 2, block / 2}, {y, block / 2, block / 2}},
      {{response}},
      bytes_of(args::HarrisResponse{float(std::pow(unit, 4)), real(call, 3), real(call, 1)}),
      13 + 7.0 * block});

  args::Corners corners{};
  corners.region = valid_inside(call[0], size / 2 + block / 2 + 1);
  corners.count = steps.scratch(sizeof(uint32_t));
  corners.candidates = steps.scratch(most_corners(call[0].shape) * sizeof(args::Candidate));
  corners.spare = steps.scratch(most_corners(call[0].shape) * sizeof(args::Candidate));
  corners.distance = distance;
  corners.cell_shift = std::bit_width(std::max<uint32_t>(std::ceil(distance), 16) - 1);
  corners.cells_across = (input.width >> corners.cell_shift) + 3;
  corners.cells = steps.scratch(corners.cells_across * ((input.height >> corners.cell_shift) + 3) *
                                sizeof(uint32_t));
  steps.add(RowStep{.function = "harris_candidates",
                    .inputs = {{response, 1, 1}},
                    .arguments = bytes_of(corners),
                    .cost = 4,
                    .state_bytes = 4});
  corners.points = points_of(call, 6, 7, steps);
  steps.add(WholeStep{"harris_select", bytes_of(corners)});
}

void validate_hough(const Call& call) {
  output_points(call, 2, 3, VX_TYPE_LINE_2D, most_corners(call.image(0, {kU8}).shape));
}

std::vector<args::Direction> hough_normals(const vx_hough_lines_p_t& p) {
  constexpr double kHalfTurn = std::numbers::pi;
  const double span = p.theta_max > p.theta_min ? p.theta_max - p.theta_min : kHalfTurn;
  const double angles =
      std::min(std::floor(span / p.theta + 1.001), std::round(kHalfTurn / p.theta));
  require(p.rho >= 0.1F && angles >= 1 && angles <= args::kMostAngles, VX_ERROR_INVALID_VALUE,
          "rho must be at least 0.1, and theta must give from 1 to 4096 angles");
  std::vector<args::Direction> normals(angles);
  for (size_t k = 0; k < normals.size(); ++k) {
    const double angle = p.theta_min + double(p.theta) * k;
    normals[k] = {float(std::cos(angle) * (1 / p.rho)), float(std::sin(angle) * (1 / p.rho))};
  }
  return normals;
}

void lower_hough(const Call& call, Steps& steps) {
  const auto p = call.scalar<vx_hough_lines_p_t>(1, VX_TYPE_HOUGH_LINES_PARAMS);
  const std::vector<args::Direction> normals = hough_normals(p);
  const Plane valid = valid_plane(call[0]);
  const uint32_t counts = count_marks(steps, valid), area = valid.width * valid.height;
  const uint32_t pixels = steps.scratch(sizeof(paag_vx_array) + area * sizeof(args::Coordinates));
  steps.add(WholeStep{"list_coordinates",
                      bytes_of(args::Marks{steps.read(valid), {counts, pixels, area, 0, 0}})});

  const Plane& image = plane(call, 0);
  const int32_t distances = 2 * int32_t(std::hypot(image.width, image.height) / p.rho + 2);
  const args::Hough hough{.pixels = pixels,

                          .left = int32_t(call[0].valid.start_x),
                          .top = int32_t(call[0].valid.start_y),
                          .marks = steps.scratch(size_t{image.width} * image.height),
                          .width = int32_t(image.width),
                          .height = int32_t(image.height),
                          .normals = constant(steps, normals),
                          .angles = int32_t(normals.size()),
                          .distances = distances,
                          .votes = steps.scratch(normals.size() * distances * sizeof(int32_t)),
                          .threshold = p.threshold,
                          .length = p.line_length,
                          .gap = p.line_gap,
                          .lines = points_of(call, 2, 3, steps)};
  steps.add(WholeStep{"hough_lines", bytes_of(hough)});
}

}  // namespace

Builtins feature_kernels() {
  const ParameterSpec list = out(VX_TYPE_ARRAY), count = optional(kOutScalar);
  return {
      {VX_KERNEL_CANNY_EDGE_DETECTOR,
       "org.khronos.openvx.canny_edge_detector",
       {kInImage, in(VX_TYPE_THRESHOLD), kInScalar, kInScalar, kOutImage},
       validate_canny,
       lower_canny},
      {VX_KERNEL_FAST_CORNERS,
       "org.khronos.openvx.fast_corners",
       {kInImage, kInScalar, kInScalar, list, count},
       validate_fast,
       lower_fast},
      {VX_KERNEL_HARRIS_CORNERS,
       "org.khronos.openvx.harris_corners",
       {kInImage, kInScalar, kInScalar, kInScalar, kInScalar, kInScalar, list, count},
       validate_harris,
       lower_harris},
      {VX_KERNEL_HOUGH_LINES_P,
       "org.khronos.openvx.hough_lines_p",
       {kInImage, kInScalar, list, count},
       validate_hough,
       lower_hough},
  };
}

}  // namespace paag::vx
