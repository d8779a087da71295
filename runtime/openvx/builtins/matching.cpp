// Kernels that describe a part of an image, or find it again.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "runtime/openvx/builtins/layout.h"

namespace paag::vx {
namespace {

void validate_flow(const Call& call) {
  require(call[0].shape.format == kU8, VX_ERROR_INVALID_FORMAT,
          "the pyramids must be of VX_DF_IMAGE_U8");
  require(call[0].shape == call[1].shape, VX_ERROR_INVALID_DIMENSION,
          "the pyramids must have one size, scale, format and number of levels");
  require(call[2].shape.element == VX_TYPE_KEYPOINT && call[3].shape.element == VX_TYPE_KEYPOINT,
          VX_ERROR_INVALID_TYPE, "the points must be of VX_TYPE_KEYPOINT");
  const size_t given = call[4].shape.count;
  call.output(4, {.type = VX_TYPE_ARRAY,
                  .element = VX_TYPE_KEYPOINT,
                  .count = given ? given : call[2].shape.count});
}

void lower_flow(const Call& call, Steps& steps) {
  const vx_enum end = choice(
      call, 5, {VX_TERM_CRITERIA_ITERATIONS, VX_TERM_CRITERIA_EPSILON, VX_TERM_CRITERIA_BOTH},
      "the termination must be VX_TERM_CRITERIA_ITERATIONS, _EPSILON or _BOTH");
  const auto window = call.scalar<vx_size>(9, VX_TYPE_SIZE);
  require(window >= 2 && window <= args::kLargestFlowWindow, VX_ERROR_INVALID_VALUE,
          "the window's size must be from 2 to 31");
  std::vector<args::FlowLevel> levels(call[0].items.size());
  for (size_t k = 0; k < levels.size(); ++k) {
    levels[k] = {steps.read(call[0].items[k]->planes[0]), steps.read(call[1].items[k]->planes[0]),
                 float(std::pow(call[0].shape.scale, k))};
  }
  constexpr uint32_t kIterationsWithoutLimit = 1000;
  const args::Flow flow{
      .levels = constant(steps, levels),
      .level_count = int32_t(levels.size()),
      .points = steps.read(call[2]),
      .estimates = steps.read(call[call.scalar<vx_bool>(8, VX_TYPE_BOOL) ? 3 : 2]),
      .tracked = steps.write(call[4]),
      .next_point = steps.scratch(sizeof(uint32_t)),
      .window = int32_t(window),
      .iterations = end == VX_TERM_CRITERIA_EPSILON ? kIterationsWithoutLimit
                                                    : call.scalar<uint32_t>(7, VX_TYPE_UINT32),
      .epsilon = end == VX_TERM_CRITERIA_ITERATIONS ? 0 : real(call, 6)};
  steps.add(WholeStep{"track_points", bytes_of(flow)});
}

void validate_match(const Call& call) {
  const Shape &image = call.image(0, {kU8}).shape, &pattern = call.image(1, {kU8}).shape;
  require(pattern.width <= image.width && pattern.height <= image.height &&
              pattern.width * pattern.height <= 65535,
          VX_ERROR_INVALID_DIMENSION,
          "the template must fit in the image, and have at most 65535 pixels");
  call.output_image(3, image.width - pattern.width + 1, image.height - pattern.height + 1, kS16);
}

// A copy that can be read in whole words, and a little beyond each row.
Plane padded_copy(Steps& steps, const Plane& from) {
  Plane copy = steps.temporary(from.width + PAAG_VX_CHUNK, from.height, 1);
  copy.width = from.width;
  add_copy(steps, from, copy);
  return copy;
}

void lower_match(const Call& call, Steps& steps) {
  static const char* const kFunctions[] = {"match_hamming",
                                           "match_l1",
                                           "match_l2",
                                           "match_correlation",
                                           "match_l2_normalized",
                                           "match_correlation_normalized"};
  const size_t metric = call.scalar<vx_enum>(2, VX_TYPE_ENUM) - VX_COMPARE_HAMMING;
  require(metric < std::size(kFunctions), VX_ERROR_INVALID_VALUE,
          "the method must be one of vx_comp_metric_e");
  const Plane image = padded_copy(steps, plane(call, 0)),
              pattern = padded_copy(steps, plane(call, 1));
  steps.add(RowStep{kFunctions[metric],
                    {},
                    {{plane(call, 3)}},
                    bytes_of(args::Match{steps.read(image), steps.read(pattern)}),
                    30.0 + pattern.width * pattern.height});
}

void require_histograms(const Shape& tensor, const std::vector<size_t>& dims) {
  require(tensor.element == VX_TYPE_INT16, VX_ERROR_INVALID_TYPE,
          "its tensors must be of VX_TYPE_INT16");
  require(tensor.dims == dims, VX_ERROR_INVALID_DIMENSION,
          "the tensors must have an entry for each whole cell of the image, and for each bin");
}

void output_histograms(const Call& call, size_t index, std::vector<size_t> dims) {
  if (!call.has(index)) return;
  output_tensor(call, index,
                {.element = VX_TYPE_INT16, .fixed_point = call[index].shape.fixed_point},
                std::move(dims));
}

std::vector<size_t> bin_dims(const Shape& image, int32_t width, int32_t height, int32_t bins) {
  require(
      width > 0 && height > 0 && uint32_t(width) <= image.width && uint32_t(height) <= image.height,
      VX_ERROR_INVALID_VALUE, "a cell must have pixels, and fit in the image");
  require(bins > 0 && bins <= 360, VX_ERROR_INVALID_VALUE, "there must be from 1 to 360 bins");
  return {image.width / width, image.height / height, size_t(bins)};
}

int32_t whole(const Call& call, size_t index) { return call.scalar<int32_t>(index, VX_TYPE_INT32); }

void validate_cells(const Call& call) {
  const auto dims =
      bin_dims(call.image(0, {kU8}).shape, whole(call, 1), whole(call, 2), whole(call, 3));
  output_histograms(call, 4, {dims[0], dims[1]});
  output_histograms(call, 5, dims);
}

void lower_cells(const Call& call, Steps& steps) {
  std::vector<args::Direction> bounds(whole(call, 3));
  for (size_t k = 0; k < bounds.size(); ++k) {
    const double angle = 2 * std::numbers::pi * k / bounds.size();
    bounds[k] = {float(std::cos(angle)), float(std::sin(angle))};
  }
  const Layout bins = dense_output(steps, call[5]);
  const Layout magnitudes = call.has(4)
                                ? dense_output(steps, call[4])
                                : temporary_like(steps, {bins.first, {bins.dims[0], bins.dims[1]}});
  steps.add(WholeStep{
      "hog_cells", bytes_of(args::HogCells{steps.read(plane(call, 0)), whole(call, 1),
                                           whole(call, 2), whole(call, 3), constant(steps, bounds),
                                           steps.write(magnitudes.extent()).pixels,
                                           steps.write(bins.extent()).pixels})});
  if (call.has(4)) add_copy(steps, magnitudes, call[4]);
  add_copy(steps, bins, call[5]);
}

// All but the addresses.
args::HogFeatures feature_geometry(const Call& call) {
  const auto p = call.scalar<vx_hog_t>(3, VX_TYPE_HOG_PARAMS);
  const Shape& image = call.image(0, {kU8}).shape;
  const auto dims = bin_dims(image, p.cell_width, p.cell_height, p.num_bins);
  if (call.has(1)) require_histograms(call[1].shape, {dims[0], dims[1]});
  require_histograms(call[2].shape, dims);
  const auto cells = [&](int32_t width, int32_t height) {
    require(width > 0 && height > 0 && width % p.cell_width == 0 && height % p.cell_height == 0,
            VX_ERROR_INVALID_VALUE,
            "blocks, windows and their strides must be whole numbers of cells");
    return args::Coordinates{width / p.cell_width, height / p.cell_height};
  };
  const auto places = [](args::Coordinates in, args::Coordinates size, args::Coordinates stride) {
    require(size.x <= in.x && size.y <= in.y, VX_ERROR_INVALID_VALUE,
            "a block must fit in a window, and that in the image");
    return args::Coordinates{(in.x - size.x) / stride.x + 1, (in.y - size.y) / stride.y + 1};
  };
  args::HogFeatures hog{};
  hog.cells_across = dims[0];
  hog.bin_count = p.num_bins;
  hog.block = cells(p.block_width, p.block_height);
  hog.block_stride = cells(p.block_stride, p.block_stride);
  hog.window_stride = cells(p.window_stride, p.window_stride);
  const args::Coordinates window = cells(p.window_width, p.window_height);
  hog.blocks = places(window, hog.block, hog.block_stride);
  hog.windows = places({int32_t(dims[0]), int32_t(dims[1])}, window, hog.window_stride);
  hog.threshold = p.threshold;
  return hog;
}

void validate_features(const Call& call) {
  const args::HogFeatures hog = feature_geometry(call);
  output_histograms(
      call, 4,
      {size_t(hog.windows.x), size_t(hog.windows.y),
       size_t(hog.blocks.x) * hog.blocks.y * hog.block.x * hog.block.y * hog.bin_count});
}

void lower_features(const Call& call, Steps& steps) {
  args::HogFeatures hog = feature_geometry(call);
  const Layout bins = dense_input(steps, call[2]), features = dense_output(steps, call[4]);
  if (call.has(1)) hog.magnitudes = steps.read(dense_input(steps, call[1]).extent()).pixels;
  hog.bins = steps.read(bins.extent()).pixels;
  hog.features = steps.write(features.extent()).pixels;
  steps.add(WholeStep{"hog_features", bytes_of(hog)});
  add_copy(steps, features, call[4]);
}

}  // namespace

Builtins matching_kernels() {
  const ParameterSpec pyramid = in(VX_TYPE_PYRAMID), points = in(VX_TYPE_ARRAY);
  return {
      {VX_KERNEL_OPTICAL_FLOW_PYR_LK,
       "org.khronos.openvx.optical_flow_pyr_lk",
       {pyramid, pyramid, points, points, out(VX_TYPE_ARRAY), kInScalar, kInScalar, kInScalar,
        kInScalar, kInScalar},
       validate_flow,
       lower_flow},
      {VX_KERNEL_MATCH_TEMPLATE,
       "org.khronos.openvx.match_template",
       {kInImage, kInImage, kInScalar, kOutImage},
       validate_match,
       lower_match},
      {VX_KERNEL_HOG_CELLS,
       "org.khronos.openvx.hog_cells",
       {kInImage, kInScalar, kInScalar, kInScalar, optional(kOutTensor), kOutTensor},
       validate_cells,
       lower_cells},
      {VX_KERNEL_HOG_FEATURES,
       "org.khronos.openvx.hog_features",
       {kInImage, optional(kInTensor), kInTensor, kInScalar, kOutTensor},
       validate_features,
       lower_features},
  };
}

}  // namespace paag::vx
