// Geometry, pyramids, statistics and features, against OpenCV or the standard's formulas.
#include "tests/openvx/kernels/fixture.h"

namespace paag::vx_test {
namespace {

// Blurred noise, which has edges and corners of all strengths.
Mat texture(cv::Size size = kSize) {
  Mat noise(size, CV_32F), result;
  cv::randu(noise, 0, 1);
  cv::GaussianBlur(noise, noise, {}, 1.5);
  cv::normalize(noise, result, 0, 255, cv::NORM_MINMAX, CV_8U);
  return result;
}

Mat any_texture() { return texture(); }

Mat halved(const Mat& image) {
  Mat result;
  cv::pyrDown(image, result, {}, cv::BORDER_REPLICATE);
  return result;
}

TEST_F(Kernel, Scale) {
  vx_image a = input(kU8);
  const auto check = [&](vx_enum kind, cv::Size size, int their_kind, double tolerance) {
    vx_image b = image(kU8, size);
    expect(
        vxScaleImageNode(graph, a, b, kind), b,
        [&] {
          Mat result;
          cv::resize(read(a), result, size, 0, 0, their_kind);
          return result;
        },
        tolerance);
  };
  check(VX_INTERPOLATION_NEAREST_NEIGHBOR, {25, 111}, cv::INTER_NEAREST_EXACT, 0);
  check(VX_INTERPOLATION_BILINEAR, {101, 23}, cv::INTER_LINEAR, 1);
  check(VX_INTERPOLATION_AREA, {21, 31}, cv::INTER_AREA, 1);
}

TEST_F(Kernel, WarpAndRemap) {
  const cv::Size size(91, 41);
  vx_image a = input(kU8), b = image(kU8, size);
  const cv::Matx33f affine(0.8F, -0.2F, 0, 0.4F, 1.2F, 0, -5.2F, 2.2F, 1);
  const cv::Matx33f perspective(0.9F, 0.1F, 0.002F, -0.2F, 1.1F, -0.003F, 1.3F, -4.1F, 1);
  for (const vx_enum kind : {VX_INTERPOLATION_NEAREST_NEIGHBOR, VX_INTERPOLATION_BILINEAR}) {
    for (const vx_enum border : {VX_BORDER_CONSTANT, VX_BORDER_REPLICATE}) {
      const auto check = [&](vx_node node, const cv::Matx33f& m) {
        run(
            node,
            [&] {
              const auto pixel = [&, at = sampler(read(a))](int x, int y) {
                return border == VX_BORDER_CONSTANT && !cv::Rect({}, kSize).contains({x, y})
                           ? kBorderValue
                           : at(x, y);
              };
              const auto actual = sampler(read(b));
              expect_near(
                  read(b),
                  tabulate(size,
                           [&](int column, int row) {
                             const cv::Vec3d p = cv::Matx33d(m).t() * cv::Vec3d(column, row, 1);
                             const int x = cvFloor(p[0] / p[2]), y = cvFloor(p[1] / p[2]);
                             const double s = p[0] / p[2] - x, t = p[1] / p[2] - y;
                             if (kind == VX_INTERPOLATION_BILINEAR) {
                               return std::lerp(std::lerp(pixel(x, y), pixel(x + 1, y), s),
                                                std::lerp(pixel(x, y + 1), pixel(x + 1, y + 1), s),
                                                t);
                             }
                             // Midway between two pixels, either is right.
                             const bool tie = std::abs(s - 0.5) < 1e-3 || std::abs(t - 0.5) < 1e-3;
                             return tie ? actual(column, row) : pixel(x + (s > 0.5), y + (t > 0.5));
                           }),
                  0.75);
            },
            border);
      };
      vx_matrix two = vxCreateMatrix(context, VX_TYPE_FLOAT32, 2, 3),
                three = vxCreateMatrix(context, VX_TYPE_FLOAT32, 3, 3);
      vxCopyMatrix(two, Mat(affine).colRange(0, 2).clone().data, VX_WRITE_ONLY, kHost);
      vxCopyMatrix(three, Mat(perspective).data, VX_WRITE_ONLY, kHost);
      check(vxWarpAffineNode(graph, a, two, kind, b), affine);
      check(vxWarpPerspectiveNode(graph, a, three, kind, b), perspective);

      cv::Mat2f places(size);
      for (int k = 0; k < size.area(); ++k)
        places(k) = cv::Point2f(cv::Point(k % size.width, k / size.width));
      cv::perspectiveTransform(places, places, perspective.t());
      vx_remap table = vxCreateRemap(context, kSize.width, kSize.height, size.width, size.height);
      const vx_rectangle_t all{0, 0, uint32_t(size.width), uint32_t(size.height)};
      vxCopyRemapPatch(table, &all, places.step, places.data, VX_TYPE_COORDINATES2DF, VX_WRITE_ONLY,
                       kHost);
      check(vxRemapNode(graph, a, table, kind, b), perspective);
    }
  }
}

TEST_F(Kernel, HalfScaleAndGaussianPyramid) {
  vx_image a = input(kU8), b = image(kU8, {38, 19});
  const auto blurred = [](const Mat& from, int size) {
    Mat result;
    cv::GaussianBlur(real(from), result, {size, size}, 0, 0, cv::BORDER_REPLICATE);
    return result;
  };
  for (const int size : {1, 3, 5}) {
    expect(
        vxHalfScaleGaussianNode(graph, a, b, size), b,
        [&] {
          return tabulate({38, 19}, [at = sampler(blurred(read(a), size))](int x, int y) {
            return at(2 * x, 2 * y);
          });
        },
        0.99);
  }
  for (const float scale : {VX_SCALE_PYRAMID_HALF, VX_SCALE_PYRAMID_ORB}) {
    vx_pyramid pyramid = vxCreatePyramid(context, 4, scale, kSize.width, kSize.height, kU8);
    run(vxGaussianPyramidNode(graph, a, pyramid), [&] {
      expect_near(read(vxGetPyramidLevel(pyramid, 0)), read(a));
      for (uint32_t k = 1; k < 4; ++k) {
        const Mat above = read(vxGetPyramidLevel(pyramid, k - 1)),
                  level = read(vxGetPyramidLevel(pyramid, k));
        const auto nearest = [&, at = sampler(blurred(above, 5))](int x, int y) {
          return at((2 * x + 1) * above.cols / (2 * level.cols),
                    (2 * y + 1) * above.rows / (2 * level.rows));
        };
        expect_near(
            level, scale == VX_SCALE_PYRAMID_HALF ? halved(above) : tabulate(level.size(), nearest),
            0.5);
      }
    });
  }
}

TEST_F(Kernel, LaplacianPyramidAndBack) {
  for (const vx_df_image format : {kU8, kS16}) {
    vx_image a = image(format), top = image(format, {10, 5}), again = image(format);
    before_each_run([=] {
      Mat pixels;
      texture().convertTo(pixels, read(a).type(), format == kU8 ? 1 : -50);
      write(a, pixels);
    });
    vx_pyramid pyramid =
        vxCreatePyramid(context, 3, VX_SCALE_PYRAMID_HALF, kSize.width, kSize.height, kS16);
    vxLaplacianReconstructNode(graph, pyramid, top, again);
    run(vxLaplacianPyramidNode(graph, a, pyramid, top), [&] {
      Mat large = read(a);
      for (uint32_t k = 0; k < 3; ++k) {
        Mat padded, expanded;
        cv::copyMakeBorder(real(halved(large)), padded, 1, 1, 1, 1, cv::BORDER_REPLICATE);
        cv::pyrUp(padded, expanded);
        expect_near(read(vxGetPyramidLevel(pyramid, k)),
                    combined(large, expanded(cv::Rect({2, 2}, large.size())),
                             [](double p, double q) { return p - 4 * std::floor(q / 4); }));
        large = halved(large);
      }
      expect_near(read(top), large);
      expect_near(read(again), read(a));
    });
  }
}

TEST_F(Kernel, Statistics) {
  vx_image a = input(any_texture), b = image(kU8);
  vx_distribution histogram = vxCreateDistribution(context, 7, 20, 200);
  run(vxHistogramNode(graph, a, histogram), [&] {
    std::vector<uint32_t> actual(7), expected(7);
    vxCopyDistribution(histogram, actual.data(), VX_READ_ONLY, kHost);
    for (const int value : cv::Mat1b(read(a))) {
      if (value >= 20 && value < 220) ++expected[(value - 20) * 7 / 200];
    }
    EXPECT_EQ(actual, expected);
  });
  expect(
      vxEqualizeHistNode(graph, a, b), b,
      [&] {
        Mat result;
        cv::equalizeHist(read(a), result);
        return result;
      },
      1);
  for (const cv::Size size : {kSize, cv::Size(1733, 7)}) {
    vx_image pixels = input(kU8, size), sums = image(VX_DF_IMAGE_U32, size);
    expect(vxIntegralImageNode(graph, pixels, sums), sums, [&] {
      Mat result;
      cv::integral(read(pixels), result);
      return result(cv::Rect({1, 1}, size));
    });
  }
  vx_scalar mean = scalar(VX_TYPE_FLOAT32, 0.0F), deviation = scalar(VX_TYPE_FLOAT32, 0.0F);
  const vx_rectangle_t valid{5, 2, 62, 31};
  vxSetImageValidRectangle(a, &valid);
  run(vxMeanStdDevNode(graph, a, mean, deviation), [&] {
    cv::Scalar their_mean, their_deviation;
    cv::meanStdDev(read(a)(cv::Rect(5, 2, 57, 29)), their_mean, their_deviation);
    EXPECT_NEAR(value_of<float>(mean), their_mean[0], 1e-4);
    EXPECT_NEAR(value_of<float>(deviation), their_deviation[0], 1e-4);
  });
}

TEST_F(Kernel, MinMaxLoc) {
  for (const vx_df_image format : {kU8, kS16}) {
    vx_image a = input(format);
    vx_scalar values[2], counts[2];
    vx_array places[2];
    for (int k = 0; k < 2; ++k) {
      values[k] = scalar(format == kU8 ? VX_TYPE_UINT8 : VX_TYPE_INT16, 0);
      counts[k] = scalar(VX_TYPE_SIZE, ~vx_size{0});
      places[k] = vxCreateArray(context, VX_TYPE_COORDINATES2D, 9);
    }
    run(vxMinMaxLocNode(graph, a, values[0], values[1], places[0], places[1], counts[0], counts[1]),
        [&] {
          double extremes[2];
          cv::minMaxLoc(read(a), &extremes[0], &extremes[1]);
          for (int k = 0; k < 2; ++k) {
            std::vector<cv::Point> expected;
            cv::findNonZero(read(a) == extremes[k], expected);
            EXPECT_EQ(value_of<int16_t>(values[k]), extremes[k]);
            EXPECT_EQ(value_of<vx_size>(counts[k]), expected.size());
            expected.resize(std::min<size_t>(expected.size(), 9));
            EXPECT_EQ(items_of<cv::Point>(places[k]), expected);
          }
        });
  }
}

TEST_F(Kernel, Canny) {
  vx_image a = input(any_texture), b = image(kU8);
  for (const auto& test : {std::pair(3, 60), {5, 700}, {7, 9000}}) {
    for (const vx_enum norm : {VX_NORM_L1, VX_NORM_L2}) {
      vx_pixel_value_t low{}, high{};
      low.S16 = test.second;
      high.S16 = 3 * test.second;
      vx_threshold range = vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_RANGE, kS16, kU8);
      vxCopyThresholdRange(range, &low, &high, VX_WRITE_ONLY, kHost);
      run(vxCannyEdgeDetectorNode(graph, a, range, test.first, norm, b), [&] {
        Mat expected;
        cv::Canny(read(a), expected, low.S16, high.S16, test.first, norm == VX_NORM_L2);
        // Both round the largest gradients, and we round squares too.
        const bool exact = norm == VX_NORM_L1 && test.first < 7;
        EXPECT_GT(cv::countNonZero(expected), 200);
        EXPECT_LE(cv::countNonZero(read(b) != expected),
                  exact ? 0 : cv::countNonZero(expected) / 50);
      });
    }
  }
}

// Whether a pixel beats its neighbours, or ties with those before it.
bool is_peak(const cv::Mat1d& strength, cv::Point p) {
  bool peak = true;
  for (int k = 0; k < 9; ++k) {
    const double other = strength(p + cv::Point(k % 3 - 1, k / 3 - 1));
    peak &= k <= 4 ? strength(p) >= other : strength(p) > other;
  }
  return peak;
}

// The highest threshold at which 9 pixels in a row on the circle all differ one way.
double fast_strength(const Mat& image, int x, int y) {
  constexpr int kCircle[] = {0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
  if (!cv::Rect(3, 3, image.cols - 6, image.rows - 6).contains({x, y})) return 0;
  int best = 0;
  for (int arc = 0; arc < 32; ++arc) {
    int least = 255;
    for (int k = arc; k < arc + 9; ++k) {
      const int difference = image.at<uint8_t>(y + kCircle[(k + 4) % 16], x + kCircle[k % 16]) -
                             image.at<uint8_t>(y, x);
      least = std::min(least, arc < 16 ? difference : -difference);
    }
    best = std::max(best, least - 1);
  }
  return best;
}

TEST_F(Kernel, FastCorners) {
  vx_image a = input(any_texture);
  vx_array corners = vxCreateArray(context, VX_TYPE_KEYPOINT, kSize.area());
  vx_scalar count = scalar(VX_TYPE_SIZE, vx_size{0});
  for (const vx_bool suppress : {vx_false_e, vx_true_e}) {
    run(
        vxFastCornersNode(graph, a, scalar(VX_TYPE_FLOAT32, 20.0F), suppress, corners, count),
        [&] {
          const cv::Mat1d strength = tabulate(kSize, std::bind_front(fast_strength, read(a)));
          std::vector<cv::Point> candidates;
          cv::findNonZero(strength >= 20, candidates);
          std::vector<cv::Point3d> expected, actual;
          for (const cv::Point p : candidates) {
            if (!suppress || is_peak(strength, p)) expected.emplace_back(p.x, p.y, strength(p));
          }
          for (const vx_keypoint_t& p : items_of<vx_keypoint_t>(corners))
            actual.emplace_back(p.x, p.y, p.strength);
          EXPECT_GT(expected.size(), 20);
          EXPECT_EQ(actual, expected);
          EXPECT_EQ(value_of<vx_size>(count), expected.size());
        },
        VX_BORDER_UNDEFINED);
  }
}

TEST_F(Kernel, HarrisCorners) {
  vx_image a = input(any_texture);
  vx_array corners = vxCreateArray(context, VX_TYPE_KEYPOINT, 500);
  for (const auto& test : {std::pair(3, 7), {5, 3}, {7, 5}}) {
    run(
        vxHarrisCornersNode(graph, a, scalar(VX_TYPE_FLOAT32, 1e-5F), scalar(VX_TYPE_FLOAT32, 6.5F),
                            scalar(VX_TYPE_FLOAT32, 0.05F), test.first, test.second, corners,
                            nullptr),
        [&] {
          Mat response;
          cv::cornerHarris(read(a), response, test.second, test.first, 0.05);
          const cv::Mat1d strength = real(response);
          const int margin = test.first / 2 + test.second / 2 + 1;
          std::vector<cv::Point> candidates, expected, actual;
          cv::findNonZero(strength > 1e-5, candidates);
          std::ranges::sort(candidates, std::greater(), [&](cv::Point p) { return strength(p); });
          for (const cv::Point p : candidates) {
            if (!p.inside({margin, margin, kSize.width - 2 * margin, kSize.height - 2 * margin}))
              continue;
            const auto is_near = [&](cv::Point q) { return cv::norm(p - q) < 6.5; };
            if (is_peak(strength, p) && std::ranges::none_of(expected, is_near))
              expected.push_back(p);
          }
          for (const vx_keypoint_t& p : items_of<vx_keypoint_t>(corners)) {
            actual.emplace_back(p.x, p.y);
            EXPECT_NEAR(p.strength / strength(p.y, p.x), 1, 0.01);
          }
          EXPECT_GT(expected.size(), 5);
          EXPECT_EQ(actual, expected);
        },
        VX_BORDER_UNDEFINED);
  }
}

TEST_F(Kernel, OpticalFlowFindsAShift) {
  const cv::Size size(121, 91);
  vx_image images[] = {image(kU8, size), image(kU8, size)};
  vx_pyramid pyramids[2];
  for (int k = 0; k < 2; ++k) {
    pyramids[k] = vxCreatePyramid(context, 3, VX_SCALE_PYRAMID_HALF, size.width, size.height, kU8);
    vxGaussianPyramidNode(graph, images[k], pyramids[k]);
  }
  cv::Point shift(5, -3);
  before_each_run([&] {
    shift = {shift.y, -shift.x};
    const Mat scene = texture(size + cv::Size(20, 20));
    scene(cv::Rect(0, 0, 40, 40)) = 128;
    write(images[0], scene(cv::Rect({10, 10}, size)));
    write(images[1], scene(cv::Rect(cv::Point(10, 10) - shift, size)));
  });
  std::vector<vx_keypoint_t> points{{12, 12, 1, 0, 0, 1, 0},
                                    {60, 50, 1, 0, 0, 0, 0}};  // blank; lost
  for (int k = 0; k < 12; ++k)
    points.push_back({45 + k % 4 * 15, 40 + k / 4 * 13, float(k), 0, 0, 1, 0});
  vx_array before = vxCreateArray(context, VX_TYPE_KEYPOINT, 20),
           after = vxCreateArray(context, VX_TYPE_KEYPOINT, 20);
  vxAddArrayItems(before, points.size(), points.data(), sizeof points[0]);
  run(vxOpticalFlowPyrLKNode(graph, pyramids[0], pyramids[1], before, before, after,
                             VX_TERM_CRITERIA_BOTH, scalar(VX_TYPE_FLOAT32, 0.01F),
                             scalar(VX_TYPE_UINT32, 20), scalar(VX_TYPE_BOOL, 0), 9),
      [&] {
        const auto tracked = items_of<vx_keypoint_t>(after);
        ASSERT_EQ(tracked.size(), points.size());
        for (size_t k = 0; k < points.size(); ++k) {
          EXPECT_EQ(tracked[k].tracking_status, k >= 2);
          EXPECT_EQ(tracked[k].strength, points[k].strength);
          if (k < 2) continue;
          EXPECT_EQ(cv::Point(tracked[k].x - points[k].x, tracked[k].y - points[k].y), shift);
        }
      });
}

TEST_F(Kernel, HoughLines) {
  vx_image a = input([] {
    Mat edges;
    cv::Canny(texture(), edges, 100, 200);
    return edges;
  });
  const vx_hough_lines_p_t parameters{1.5, CV_PI / 60, 12, 8, 2, CV_PI, 0};
  vx_array lines = vxCreateArray(context, VX_TYPE_LINE_2D, 200);
  run(vxHoughLinesPNode(graph, a, &parameters, lines, nullptr), [&] {
    std::vector<cv::Vec4f> expected;
    cv::HoughLinesP(read(a), expected, parameters.rho, parameters.theta, 12, 8, 2);
    for (cv::Vec4f& v : expected) {
      if (std::pair(v[0], v[1]) > std::pair(v[2], v[3])) v = {v[2], v[3], v[0], v[1]};
    }
    EXPECT_GT(expected.size(), 10);
    EXPECT_EQ(items_of<cv::Vec4f>(lines), expected);
  });
}

TEST_F(Kernel, MatchTemplate) {
  vx_image a = input(kU8), pattern = input(kU8, {11, 5}), b = image(kS16, {65, 33});
  const auto theirs = [&](int method, double factor) {
    Mat result;
    cv::matchTemplate(read(a), read(pattern), result, method);
    return Mat(cv::min(result * factor, 32767));
  };
  const auto mean_of = [&](const std::function<double(double, double)>& f) {
    return tabulate({65, 33}, [&, whole = read(a), part = read(pattern)](int x, int y) {
      return std::floor(cv::sum(combined(whole(cv::Rect(x, y, 11, 5)), part, f))[0] / 55);
    });
  };
  const auto check = [&](vx_enum method, const std::function<Mat()>& expected, double tolerance) {
    expect(vxMatchTemplateNode(graph, a, pattern, method, b), b, expected, tolerance);
  };
  check(VX_COMPARE_HAMMING, [&] { return mean_of(std::bit_xor<int>()); }, 0);
  check(
      VX_COMPARE_L1, [&] { return mean_of([](double p, double q) { return std::abs(p - q); }); },
      0);
  check(VX_COMPARE_L2, [&] { return theirs(cv::TM_SQDIFF, 1.0 / 55); }, 1.1);
  check(VX_COMPARE_CCORR, [&] { return theirs(cv::TM_CCORR, 1.0 / 55); }, 1.1);
  check(VX_COMPARE_L2_NORM, [&] { return theirs(cv::TM_SQDIFF_NORMED, 32768); }, 1.1);
  check(VX_COMPARE_CCORR_NORM, [&] { return theirs(cv::TM_CCORR_NORMED, 32768); }, 1.1);
}

}  // namespace
}  // namespace paag::vx_test
