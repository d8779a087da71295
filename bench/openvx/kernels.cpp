// Runs each built-in OpenVX kernel once, as a graph of one node that bears its name, so that
// --stats has its cost. bench/openvx-kernels makes the table.
//
// Usage: bench-openvx-kernels WIDTH HEIGHT [KERNEL...]
#include <VX/vx.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <functional>
#include <numbers>
#include <random>
#include <string>
#include <vector>

namespace {

constexpr vx_df_image kU8 = VX_DF_IMAGE_U8, kS16 = VX_DF_IMAGE_S16;
constexpr vx_enum kHost = VX_MEMORY_TYPE_HOST, kSaturate = VX_CONVERT_POLICY_SATURATE;
constexpr vx_enum kBilinear = VX_INTERPOLATION_BILINEAR;

vx_context context;
uint32_t width, height;

// Overlapping discs and squares of random greys, one for each 1,000 pixels, with a little noise.
std::vector<uint8_t> draw_scene() {
  std::minstd_rand random;
  std::vector<uint8_t> scene(size_t{width} * height, 128);
  for (size_t shape = 0; shape < scene.size() / 1000; ++shape) {
    const int x = random() % width, y = random() % height, radius = 8 + random() % 32;
    const uint8_t grey = 8 + random() % 240;
    for (int dy = std::max(-radius, -y); dy < std::min<int>(radius, height - y); ++dy) {
      for (int dx = std::max(-radius, -x); dx < std::min<int>(radius, width - x); ++dx) {
        if (shape % 2 || dx * dx + dy * dy < radius * radius)
          scene[(y + dy) * width + x + dx] = grey;
      }
    }
  }
  for (uint8_t& pixel : scene) pixel += random() % 7 - 3;
  return scene;
}

// The scene from some pixel on, repeated to fill 4 bytes for each pixel.
std::vector<uint8_t> scene(size_t first = 0) {
  static const std::vector<uint8_t> picture = draw_scene();
  std::vector<uint8_t> bytes(4 * picture.size());
  for (size_t k = 0; k < bytes.size(); ++k) bytes[k] = picture[(first + k) % picture.size()];
  return bytes;
}

vx_image blank(vx_df_image format = kU8, uint32_t divisor = 1) {
  return vxCreateImage(context, (width + divisor - 1) / divisor, (height + divisor - 1) / divisor,
                       format);
}

vx_image filled(vx_image image, int32_t pixel_bytes, std::vector<uint8_t> bytes) {
  vx_rectangle_t all;
  vxGetValidRegionImage(image, &all);
  vx_imagepatch_addressing_t layout = VX_IMAGEPATCH_ADDR_INIT;
  layout.dim_x = all.end_x;
  layout.dim_y = all.end_y;
  layout.stride_x = pixel_bytes;
  layout.stride_y = pixel_bytes * width;
  vxCopyImagePatch(image, &all, 0, &layout, bytes.data(), VX_WRITE_ONLY, kHost);
  return image;
}

vx_image grey(size_t first = 0) { return filled(blank(), 1, scene(first)); }
vx_image wide() { return filled(blank(kS16), 2, scene()); }
vx_image rgb() { return filled(blank(VX_DF_IMAGE_RGB), 3, scene()); }

// Four long lines.
vx_image lines() {
  std::vector<uint8_t> pixels(size_t{width} * height);
  for (uint32_t x = 0; x < width; ++x) {
    for (const uint32_t y :
         {height / 4, 3 * height / 4, x * height / width, height - 1 - x * height / width}) {
      pixels[y * width + x] = 255;
    }
  }
  return filled(blank(), 1, pixels);
}

template <class T>
vx_scalar scalar(vx_enum type, T value) {
  return vxCreateScalar(context, type, &value);
}

vx_scalar real(float value) { return scalar(VX_TYPE_FLOAT32, value); }
vx_array array(vx_enum type) { return vxCreateArray(context, type, 100000); }
vx_lut table() { return vxCreateLUT(context, VX_TYPE_UINT8, 256); }

vx_pyramid pyramid(vx_df_image format) {
  return vxCreatePyramid(context, 4, VX_SCALE_PYRAMID_HALF, width, height, format);
}

vx_tensor tensor(std::vector<vx_size> dims, vx_enum type = VX_TYPE_UINT8) {
  return vxCreateTensor(context, dims.size(), dims.data(), type, type == VX_TYPE_INT16 ? 8 : 0);
}

vx_tensor picture() {
  const vx_size start[] = {0, 0}, end[] = {width, height}, strides[] = {1, width};
  vx_tensor made = tensor({width, height});
  vxCopyTensorPatch(made, 2, start, end, strides, scene().data(), VX_WRITE_ONLY, kHost);
  return made;
}

vx_threshold range(uint8_t lower, uint8_t upper) {
  vx_threshold made = vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_RANGE, kU8, kU8);
  vx_pixel_value_t low{}, high{};
  low.U8 = lower;
  high.U8 = upper;
  vxCopyThresholdRange(made, &low, &high, VX_WRITE_ONLY, kHost);
  return made;
}

vx_matrix matrix(std::vector<float> entries) {
  vx_matrix made = vxCreateMatrix(context, VX_TYPE_FLOAT32, entries.size() / 3, 3);
  vxCopyMatrix(made, entries.data(), VX_WRITE_ONLY, kHost);
  return made;
}

vx_convolution convolution() {
  std::vector<int16_t> weights(25, -1);
  weights[12] = 25;
  vx_convolution made = vxCreateConvolution(context, 5, 5);
  vxCopyConvolutionCoefficients(made, weights.data(), VX_WRITE_ONLY, kHost);
  return made;
}

vx_remap ripple() {
  std::vector<vx_coordinates2df_t> places(size_t{width} * height);
  for (size_t k = 0; k < places.size(); ++k) {
    const float x = k % width, y = (k - k % width) / float(width);
    places[k] = {x + 3 * std::sin(y / 20), y + 3 * std::sin(x / 20)};
  }
  const vx_rectangle_t all{0, 0, width, height};
  vx_remap made = vxCreateRemap(context, width, height, width, height);
  vxCopyRemapPatch(made, &all, width * sizeof places[0], places.data(), VX_TYPE_COORDINATES2DF,
                   VX_WRITE_ONLY, kHost);
  return made;
}

// Runs a graph that has no name, and so no row in the table.
void prepare(const std::function<void(vx_graph)>& build) {
  vx_graph graph = vxCreateGraph(context);
  build(graph);
  vxProcessGraph(graph);
}

vx_node track(vx_graph graph) {
  vx_pyramid before = pyramid(kU8), after = pyramid(kU8);
  vx_array points = array(VX_TYPE_KEYPOINT);
  prepare([&](vx_graph g) {
    vxGaussianPyramidNode(g, grey(), before);
    vxGaussianPyramidNode(g, grey(2 * width + 3), after);
    vxHarrisCornersNode(g, grey(), real(1e-4F), real(10), real(0.04F), 3, 3, points, nullptr);
  });
  return vxOpticalFlowPyrLKNode(graph, before, after, points, points, array(VX_TYPE_KEYPOINT),
                                VX_TERM_CRITERIA_BOTH, real(0.01F), scalar(VX_TYPE_UINT32, 10),
                                scalar(VX_TYPE_BOOL, 0), 9);
}

vx_node histograms(vx_graph graph, bool features) {
  vx_tensor magnitudes = tensor({width / 8, height / 8}, VX_TYPE_INT16);
  vx_tensor bins = tensor({width / 8, height / 8, 9}, VX_TYPE_INT16);
  const auto cells = [&](vx_graph g) {
    return vxHOGCellsNode(g, grey(), 8, 8, 9, magnitudes, bins);
  };
  if (!features) return cells(graph);
  prepare(cells);
  const vx_hog_t hog{8, 8, 16, 16, 8, 9, 32, 32, 32, 0.2F};
  return vxHOGFeaturesNode(graph, grey(), magnitudes, bins, &hog, sizeof hog,
                           tensor({width / 32, height / 32, 324}, VX_TYPE_INT16));
}

const vx_hough_lines_p_t kHough{1, std::numbers::pi / 180, 50, 50, 10, std::numbers::pi, 0};
const vx_tensor_matrix_multiply_params_t kPlainProduct{};

struct Case {
  const char* name;
  vx_node (*make)(vx_graph);
};

// clang-format off
#define CASE(name, ...) {#name, [](vx_graph g) { return vx##name##Node(g, __VA_ARGS__); }}
const Case kCases[] = {
    CASE(AbsDiff, grey(), grey(), blank()),
    CASE(Add, grey(), grey(), kSaturate, blank()),
    CASE(And, grey(), grey(), blank()),
    CASE(BilateralFilter, picture(), 5, 3, 10, tensor({width, height})),
    CASE(Box3x3, grey(), blank()),
    CASE(CannyEdgeDetector, grey(), range(80, 200), 3, VX_NORM_L1, blank()),
    CASE(ChannelCombine, grey(), grey(), grey(), nullptr, blank(VX_DF_IMAGE_RGB)),
    CASE(ChannelExtract, rgb(), VX_CHANNEL_G, blank()),
    CASE(ColorConvert, blank(VX_DF_IMAGE_NV12), blank(VX_DF_IMAGE_RGB)),
    CASE(ConvertDepth, wide(), blank(), kSaturate, scalar(VX_TYPE_INT32, 2)),
    CASE(Convolve, grey(), convolution(), blank()),
    CASE(Copy, vx_reference(grey()), vx_reference(blank())),
    CASE(Dilate3x3, grey(), blank()),
    CASE(EqualizeHist, grey(), blank()),
    CASE(Erode3x3, grey(), blank()),
    CASE(FastCorners, grey(), real(30), vx_true_e, array(VX_TYPE_KEYPOINT), nullptr),
    CASE(Gaussian3x3, grey(), blank()),
    CASE(GaussianPyramid, grey(), pyramid(kU8)),
    CASE(HalfScaleGaussian, grey(), blank(kU8, 2), 5),
    CASE(HarrisCorners, grey(), real(1e-4F), real(10), real(0.04F), 3, 3, array(VX_TYPE_KEYPOINT), nullptr),
    CASE(Histogram, grey(), vxCreateDistribution(context, 256, 0, 256)),
    {"HOGCells", [](vx_graph g) { return histograms(g, false); }},
    {"HOGFeatures", [](vx_graph g) { return histograms(g, true); }},
    CASE(HoughLinesP, lines(), &kHough, array(VX_TYPE_LINE_2D), nullptr),
    CASE(IntegralImage, grey(), blank(VX_DF_IMAGE_U32)),
    CASE(LaplacianPyramid, grey(), pyramid(kS16), blank(kU8, 16)),
    CASE(LaplacianReconstruct, pyramid(kS16), blank(kU8, 16), blank()),
    CASE(LBP, grey(), VX_LBP, 3, blank()),
    CASE(Magnitude, wide(), wide(), blank(kS16)),
    CASE(MatchTemplate, grey(), vxCreateImage(context, 8, 8, kU8), VX_COMPARE_L2, vxCreateImage(context, width - 7, height - 7, kS16)),
    CASE(Max, grey(), grey(), blank()),
    CASE(MeanStdDev, grey(), real(0), real(0)),
    CASE(Median3x3, grey(), blank()),
    CASE(Min, grey(), grey(), blank()),
    CASE(MinMaxLoc, grey(), scalar(VX_TYPE_UINT8, 0), scalar(VX_TYPE_UINT8, 0), array(VX_TYPE_COORDINATES2D), array(VX_TYPE_COORDINATES2D), nullptr, nullptr),
    CASE(Multiply, grey(), grey(), real(1.0F / 256), kSaturate, VX_ROUND_POLICY_TO_ZERO, blank()),
    CASE(NonLinearFilter, VX_NONLINEAR_FILTER_MEDIAN, grey(), vxCreateMatrixFromPattern(context, VX_PATTERN_CROSS, 5, 5), blank()),
    CASE(NonMaxSuppression, grey(), nullptr, 3, blank()),
    CASE(Not, grey(), blank()),
    {"OpticalFlowPyrLK", track},
    CASE(Or, grey(), grey(), blank()),
    CASE(Phase, wide(), wide(), blank()),
    CASE(Remap, grey(), ripple(), kBilinear, blank()),
    CASE(ScalarOperation, VX_SCALAR_OP_ADD, real(1), real(2), real(0)),
    CASE(ScaleImage, grey(), blank(kU8, 2), kBilinear),
    CASE(Select, scalar(VX_TYPE_BOOL, 1), vx_reference(grey()), vx_reference(grey()), vx_reference(blank())),
    CASE(Sobel3x3, grey(), blank(kS16), blank(kS16)),
    CASE(Subtract, grey(), grey(), kSaturate, blank()),
    CASE(TableLookup, grey(), table(), blank()),
    CASE(TensorAdd, picture(), picture(), kSaturate, tensor({width, height})),
    CASE(TensorConvertDepth, picture(), kSaturate, real(2), real(128), tensor({width, height}, VX_TYPE_INT16)),
    CASE(TensorMatrixMultiply, tensor({64, height}), tensor({width, 64}), nullptr, &kPlainProduct, tensor({width, height})),
    CASE(TensorMultiply, picture(), picture(), real(1.0F / 256), kSaturate, VX_ROUND_POLICY_TO_ZERO, tensor({width, height})),
    CASE(TensorSubtract, picture(), picture(), kSaturate, tensor({width, height})),
    CASE(TensorTableLookup, picture(), table(), tensor({width, height})),
    CASE(TensorTranspose, picture(), tensor({height, width}), 0, 1),
    CASE(Threshold, grey(), range(80, 200), blank()),
    CASE(WarpAffine, grey(), matrix({0.9F, 0.05F, -0.05F, 0.9F, 40, 5}), kBilinear, blank()),
    CASE(WarpPerspective, grey(), matrix({0.9F, 0.05F, 1e-5F, -0.05F, 0.9F, 2e-5F, 40, 5, 1}), kBilinear, blank()),
    CASE(WeightedAverage, grey(), real(0.3F), grey(), blank()),
    CASE(Xor, grey(), grey(), blank()),
};
// clang-format on

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> wanted(argv + std::min(argc, 3), argv + argc);
  const auto is_known = [](const std::string& name) {
    return std::ranges::count(kCases, name, &Case::name) > 0;
  };
  if (argc < 3 || (width = std::atoi(argv[1])) < 64 || (height = std::atoi(argv[2])) < 64 ||
      !std::ranges::all_of(wanted, is_known)) {
    std::fputs(
        "usage: bench-openvx-kernels WIDTH HEIGHT [KERNEL...], with sizes from 64 and names like "
        "Box3x3\n",
        stderr);
    return 125;
  }
  for (const Case& kernel : kCases) {
    if (!wanted.empty() && std::ranges::count(wanted, kernel.name) == 0) continue;
    context = vxCreateContext();
    vx_graph graph = vxCreateGraph(context);
    vxSetReferenceName(vx_reference(graph), kernel.name);
    const vx_border_t border{VX_BORDER_REPLICATE, {}};
    vxSetNodeAttribute(kernel.make(graph), VX_NODE_BORDER, &border, sizeof border);
    vxVerifyGraph(graph);
    // Fills the shared cache with other data, as the frame before would.
    prepare([](vx_graph g) {
      vxNotNode(g, vxCreateImage(context, 1024, 512, kU8), vxCreateImage(context, 1024, 512, kU8));
    });
    if (const vx_status status = vxProcessGraph(graph); status != VX_SUCCESS) {
      std::fprintf(stderr, "bench-openvx-kernels: %s failed with status %d\n", kernel.name, status);
      return 1;
    }
    vxReleaseContext(&context);
  }
}
