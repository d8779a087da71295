// The kernels on tensors and other objects, against OpenCV or the standard's formulas.
#include <numeric>

#include "tests/openvx/kernels/fixture.h"

namespace paag::vx_test {
namespace {

using Dims = std::vector<vx_size>;

struct Tensor {
  vx_tensor handle;
  Dims dims;
  int depth;

  // All dimensions but the last are in a row.
  Mat transfer(vx_enum usage, Mat values = {}) const {
    Dims strides(dims.size()), start(dims.size());
    std::exclusive_scan(dims.begin(), dims.end(), strides.begin(), vx_size(CV_ELEM_SIZE(depth)),
                        std::multiplies());
    values.create(dims.back(), strides.back() / strides[0], depth);
    EXPECT_EQ(vxCopyTensorPatch(handle, dims.size(), start.data(), dims.data(), strides.data(),
                                values.data, usage, kHost),
              VX_SUCCESS);
    return values;
  }
  Mat read() const { return transfer(VX_READ_ONLY); }
  operator vx_tensor() const { return handle; }
};

// The parameter says whether tensors are views of larger ones.
class Tensors : public Kernel, public testing::WithParamInterface<bool> {
 protected:
  // With random elements, divided by `shrink`.
  Tensor tensor(int depth, const Dims& dims, double shrink = 1) {
    const vx_enum type = depth == CV_8U   ? VX_TYPE_UINT8
                         : depth == CV_8S ? VX_TYPE_INT8
                                          : VX_TYPE_INT16;
    const Dims start(dims.size(), GetParam());
    Dims end = dims;
    for (vx_size& size : end) size += GetParam();
    vx_tensor whole =
        vxCreateTensor(context, dims.size(), end.data(), type, depth == CV_16S ? 8 : 0);
    Tensor made{vxCreateTensorFromView(whole, dims.size(), start.data(), end.data()), dims, depth};
    before_each_run([=] {
      const Mat values = made.read();
      randomize(values);
      made.transfer(VX_WRITE_ONLY, values / shrink);
    });
    return made;
  }

  void expect(vx_node node, const Tensor& output, const std::function<Mat()>& expected,
              double tolerance = 0) {
    run(node, [&] { expect_near(output.read(), expected(), tolerance); });
  }
};

INSTANTIATE_TEST_SUITE_P(DenseAndViews, Tensors, testing::Bool());

double one_of(int depth) { return depth == CV_16S ? 256 : 1; }

TEST_P(Tensors, Elementwise) {
  for (const int depth : {CV_8U, CV_8S, CV_16S}) {
    const Tensor a = tensor(depth, {13, 7, 17}), b = tensor(depth, {13, 1, 17}),
                 c = tensor(depth, {13, 7, 17});
    for (const vx_enum policy : {kWrap, kSaturate}) {
      const auto check = [&](vx_node node, const std::function<double(double, double)>& f) {
        expect(node, c, [&] {
          return combined(a.read(), cv::repeat(b.read(), 1, 7),
                          [&](double p, double q) { return fit(f(p, q), depth, policy); });
        });
      };
      check(vxTensorAddNode(graph, a, b, policy, c), std::plus());
      check(vxTensorSubtractNode(graph, a, b, policy, c), std::minus());
      check(vxTensorMultiplyNode(graph, a, b, scalar(VX_TYPE_FLOAT32, 0.1875F), policy,
                                 VX_ROUND_POLICY_TO_NEAREST_EVEN, c),
            [&](double p, double q) { return std::rint(p * q * 0.1875 / one_of(depth)); });
      for (const int to : {CV_8U, CV_8S, CV_16S}) {
        const Tensor d = tensor(to, a.dims);
        expect(vxTensorConvertDepthNode(graph, a, policy, scalar(VX_TYPE_FLOAT32, 0.5F),
                                        scalar(VX_TYPE_FLOAT32, 3.0F), d),
               d, [&] {
                 return combined(a.read(), a.read(), [&](double p, double) {
                   return fit(std::trunc((p / one_of(depth) - 3) * 2 * one_of(to)), to, policy);
                 });
               });
      }
    }
  }
}

TEST_P(Tensors, LookUpTransposeAndCopy) {
  const Tensor a = tensor(CV_8U, {37, 3, 41}), b = tensor(CV_8U, a.dims),
               turned = tensor(CV_8U, {41, 3, 37});
  const Mat entries(1, 256, CV_8U);
  randomize(entries);
  vx_lut table = vxCreateLUT(context, VX_TYPE_UINT8, 256);
  vxCopyLUT(table, entries.data, VX_WRITE_ONLY, kHost);
  expect(vxTensorTableLookupNode(graph, a, table, b), b, [&] {
    Mat result;
    cv::LUT(a.read(), entries, result);
    return result;
  });
  expect(vxTensorTransposeNode(graph, a, turned, 0, 2), turned, [&] {
    return tabulate({41 * 3, 37},
                    [at = sampler(a.read())](int x, int y) { return at(x / 41 * 37 + y, x % 41); });
  });
  expect(vxCopyNode(graph, vx_reference(a.handle), vx_reference(b.handle)), b,
         [&] { return a.read(); });
}

TEST_P(Tensors, MatrixMultiply) {
  for (const int depth : {CV_8U, CV_8S, CV_16S}) {
    for (const vx_bool turn : {vx_false_e, vx_true_e}) {
      const vx_size inner = depth == CV_16S ? 301 : 19;
      const Tensor a = tensor(depth, turn ? Dims{7, inner} : Dims{inner, 7}, 50),
                   b = tensor(depth, {11, inner}, 50);
      const Tensor c = tensor(depth, turn ? Dims{7, 11} : Dims{11, 7}, 4),
                   d = tensor(depth, {11, 7});
      const vx_tensor_matrix_multiply_params_t parameters{turn, vx_false_e, turn};
      expect(
          vxTensorMatrixMultiplyNode(graph, a, b, c, &parameters, d), d,
          [&] {
            Mat result;
            cv::gemm(real(a.read()), real(b.read()), 1 / one_of(depth), real(c.read()), 1, result,
                     turn ? cv::GEMM_1_T | cv::GEMM_3_T : 0);
            return combined(result, result,
                            [&](double p, double) { return fit(p, depth, kSaturate); });
          },
          depth == CV_16S ? 1.5 : 0);
    }
  }
}

TEST_P(Tensors, Bilateral) {
  for (const int depth : {CV_8U, CV_16S}) {
    for (const Dims& dims : {Dims{29, 13}, Dims{3, 29, 13}}) {
      const Tensor a = tensor(depth, dims, 6 * one_of(depth)), b = tensor(depth, dims);
      expect(
          vxBilateralFilterNode(graph, a, 7, 2.5F, 15, b), b,
          [&] {
            Mat values, result;
            a.read().reshape(dims.size() == 3 ? 3 : 1).convertTo(values, CV_32F);
            cv::bilateralFilter(values, result, 7, 15, 2.5, cv::BORDER_REPLICATE);
            return result.reshape(1);
          },
          0.51);
    }
  }
}

// The formulas are those of the conformance suite, as docs/openvx-kernels.md has them.
TEST_P(Tensors, HistogramsOfGradients) {
  constexpr int kAcross = 18, kDown = 9, kBins = 7;
  vx_image a = input(kU8);
  const Tensor magnitudes = tensor(CV_16S, {kAcross, kDown}),
               bins = tensor(CV_16S, {kAcross, kDown, kBins});
  const Tensor features = tensor(CV_16S, {8, 4, 2 * 4 * kBins});
  const vx_hog_t parameters{4, 4, 8, 8, 4, kBins, 12, 8, 8, 0.3F};
  vxHOGFeaturesNode(graph, a, magnitudes, bins, &parameters, sizeof parameters, features);
  run(vxHOGCellsNode(graph, a, 4, 4, kBins, magnitudes, bins), [&] {
    const auto at = sampler(read(a));
    cv::Mat1d votes = Mat::zeros(kAcross * kDown, kBins, CV_64F), totals, expected;
    for (int y = 0; y < 4 * kDown; ++y) {
      for (int x = 0; x < 4 * kAcross; ++x) {
        const double gx = at(x + 1, y) - at(x - 1, y), gy = at(x, y + 1) - at(x, y - 1);
        const int bin = cvFloor(std::atan2(gy, gx) / (2 * CV_PI) * kBins + kBins) % kBins;
        votes(y / 4 * kAcross + x / 4, bin) += std::floor(std::hypot(gx, gy) / 16);
      }
    }
    cv::reduce(votes, totals, 1, cv::REDUCE_SUM);
    expect_near(bins.read().reshape(1, votes.rows), votes);
    expect_near(magnitudes.read().reshape(1, votes.rows), totals);

    for (int block = 0; block < 8 * 4 * 2; ++block) {
      const int first = block / 16 * 2 * kAcross + block % 16;
      Mat values, sizes;
      for (const int cell : {first, first + 1, first + kAcross, first + kAcross + 1}) {
        values.push_back(votes.row(cell));
        sizes.push_back(totals(cell));
      }
      const double norm = cv::norm(sizes);
      values = combined(values, values, [&](double p, double) {
        return std::floor(std::min(p / norm, 0.3) * 256);
      });
      expected.push_back(Mat(values * 256 / cv::norm(values)));
    }
    expect_near(features.read().reshape(1, expected.rows), expected, 1);
  });
}

TEST_F(Kernel, RefusesWhatItCannotCompute) {
  vx_image a = image(kU8), b = image(kU8), wide = image(kS16), small = image(kU8, {9, 9});
  const auto refuses = [&](vx_node, vx_status status) {
    EXPECT_EQ(vxVerifyGraph(graph), status);
    graph = vxCreateGraph(context);
  };
  refuses(vxAddNode(graph, a, small, kWrap, b), VX_ERROR_INVALID_DIMENSION);
  refuses(vxAddNode(graph, a, wide, kWrap, b), VX_ERROR_INVALID_FORMAT);
  refuses(vxAddNode(graph, a, a, VX_NORM_L1, b), VX_ERROR_INVALID_VALUE);
  refuses(vxBox3x3Node(graph, wide, b), VX_ERROR_INVALID_FORMAT);
  refuses(vxConvertDepthNode(graph, a, wide, kWrap, scalar(VX_TYPE_INT32, 8)),
          VX_ERROR_INVALID_VALUE);
  refuses(vxWeightedAverageNode(graph, a, scalar(VX_TYPE_INT32, 1), a, b), VX_ERROR_INVALID_TYPE);
  refuses(vxChannelExtractNode(graph, image(VX_DF_IMAGE_RGB), VX_CHANNEL_U, b),
          VX_ERROR_INVALID_VALUE);
  refuses(vxMatchTemplateNode(graph, small, a, VX_COMPARE_L1, wide), VX_ERROR_INVALID_DIMENSION);
  refuses(vxLBPNode(graph, a, VX_MLBP, 3, b), VX_ERROR_INVALID_VALUE);
  const vx_hough_lines_p_t no_angle{};
  refuses(
      vxHoughLinesPNode(graph, a, &no_angle, vxCreateArray(context, VX_TYPE_LINE_2D, 9), nullptr),
      VX_ERROR_INVALID_VALUE);
  const vx_hog_t no_cell{};
  const vx_size dims[] = {2, 2, 2};
  const auto tensor = [&] { return vxCreateTensor(context, 3, dims, VX_TYPE_INT16, 8); };
  refuses(vxHOGFeaturesNode(graph, a, nullptr, tensor(), &no_cell, sizeof no_cell, tensor()),
          VX_ERROR_INVALID_VALUE);
  refuses(vxTensorTransposeNode(graph, tensor(), tensor(), 0, 3), VX_ERROR_INVALID_VALUE);
}

TEST_F(Kernel, ScalarOperations) {
  vx_scalar a = scalar<int16_t>(VX_TYPE_INT16, 0), b = scalar<uint32_t>(VX_TYPE_UINT32, 5),
            half = scalar(VX_TYPE_FLOAT32, 0.5F);
  vx_scalar number = scalar(VX_TYPE_FLOAT32, 0.0F), truth = scalar(VX_TYPE_BOOL, 0),
            yes = scalar(VX_TYPE_BOOL, 1);
  int16_t p = 17;
  before_each_run([&] {
    p = -p;
    vxCopyScalar(a, &p, VX_WRITE_ONLY, kHost);
  });
  // For -17 and for 17.
  const std::tuple<vx_enum, vx_scalar, float, float> arithmetic[] = {
      {VX_SCALAR_OP_ADD, half, -16.5, 17.5}, {VX_SCALAR_OP_SUBTRACT, b, -22, 12},
      {VX_SCALAR_OP_MULTIPLY, b, -85, 85},   {VX_SCALAR_OP_DIVIDE, b, -3, 3},
      {VX_SCALAR_OP_DIVIDE, half, -34, 34},  {VX_SCALAR_OP_MODULUS, b, -2, 2},
      {VX_SCALAR_OP_MIN, b, -17, 5},         {VX_SCALAR_OP_MAX, half, 0.5, 17}};
  for (const auto& test : arithmetic) {
    run(vxScalarOperationNode(graph, get<0>(test), a, get<1>(test), number),
        [&] { EXPECT_EQ(value_of<float>(number), p < 0 ? get<2>(test) : get<3>(test)); });
  }
  vx_scalar negated = scalar(VX_TYPE_BOOL, 0);
  vxScalarOperationNode(graph, VX_SCALAR_OP_NAND, truth, yes, negated);
  run(vxScalarOperationNode(graph, VX_SCALAR_OP_LESS, a, b, truth), [&] {
    EXPECT_EQ(value_of<vx_bool>(truth), p < 5);
    EXPECT_EQ(value_of<vx_bool>(negated), p >= 5);
  });
}

TEST_F(Kernel, SelectAndCopy) {
  vx_image a = input(VX_DF_IMAGE_RGB), b = input(VX_DF_IMAGE_RGB), c = image(VX_DF_IMAGE_RGB);
  vx_scalar condition = scalar(VX_TYPE_BOOL, 0);
  vx_array from = vxCreateArray(context, VX_TYPE_INT16, 50),
           to = vxCreateArray(context, VX_TYPE_INT16, 50);
  before_each_run([&] {
    vx_bool other = !value_of<vx_bool>(condition);
    vxCopyScalar(condition, &other, VX_WRITE_ONLY, kHost);
    const Mat items(1, 11, CV_16S);
    randomize(items);
    vxAddArrayItems(from, items.cols, items.data, sizeof(int16_t));
  });
  expect(vxSelectNode(graph, condition, vx_reference(a), vx_reference(b), vx_reference(c)), c,
         [&] { return read(value_of<vx_bool>(condition) ? a : b); });
  run(vxCopyNode(graph, vx_reference(from), vx_reference(to)),
      [&] { EXPECT_EQ(items_of<int16_t>(to), items_of<int16_t>(from)); });
}

}  // namespace
}  // namespace paag::vx_test
