// Random graphs under every mapping, against the specification's formulas.
// PAAG_SEEDS=FIRST:COUNT runs a longer campaign.
#include <algorithm>
#include <array>
#include <functional>

#include "tests/openvx/application.h"

namespace paag {
namespace {

using Formula = std::function<Pixels(const std::vector<Pixels>&)>;

int bordered(const Pixels& source, int x, int y, const vx_border_t& border) {
  const int inside_x = std::clamp(x, 0, source.width - 1);
  const int inside_y = std::clamp(y, 0, source.height - 1);
  const bool outside = x != inside_x || y != inside_y;
  return outside && border.mode == VX_BORDER_CONSTANT ? border.constant_value.U8
                                                      : source.at(inside_x, inside_y);
}

// Of the square around each `step`th pixel, row by row.
Pixels filter(const Pixels& source, int radius, int step, const vx_border_t& border,
              const std::function<int(const std::vector<int>&)>& combine) {
  Pixels result{(source.width + step - 1) / step, (source.height + step - 1) / step};
  std::vector<int> window;
  for (int i = 0; i < result.width * result.height; ++i) {
    window.clear();
    for (int dy = -radius; dy <= radius; ++dy) {
      for (int dx = -radius; dx <= radius; ++dx) {
        window.push_back(
            bordered(source, i % result.width * step + dx, i / result.width * step + dy, border));
      }
    }
    result.values[i] = combine(window);
  }
  return result;
}

int weighted_sum(const std::vector<int>& window, const std::vector<int>& weights) {
  int sum = 0;
  for (size_t i = 0; i < window.size(); ++i) sum += window[i] * weights[i];
  return sum;
}

class RandomGraph : public Application {
 protected:
  struct Value {
    vx_image image;
    int width, height;
    bool visible;
    Formula formula;  // none for an input
  };

  int pick(int least, int most) { return least + random() % (most - least + 1); }

  // Virtual, whole, or a region of a larger image.
  vx_image add_value(int width, int height, bool visible, Formula formula) {
    const vx_rectangle_t area{3, 2, width + 3U, height + 2U};
    vx_image made = !visible     ? vxCreateVirtualImage(graph, width, height, VX_DF_IMAGE_U8)
                    : pick(0, 1) ? image(width, height)
                                 : vxCreateImageFromROI(image(width + 8, height + 3), &area);
    return values.emplace_back(Value{made, width, height, visible, std::move(formula)}).image;
  }

  vx_node add_convolution(int a, bool visible, const vx_border_t& border) {
    const Value source = values[a];
    const int radius = pick(1, 3);
    const int side = 2 * radius + 1;
    std::vector<int> weights(side * side);
    for (int& weight : weights) weight = pick(0, 3);
    std::vector<int16_t> flipped(weights.rbegin(), weights.rend());
    const vx_uint32 scale = 8 << radius;
    vx_convolution convolution = vxCreateConvolution(context, side, side);
    vxCopyConvolutionCoefficients(convolution, flipped.data(), VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
    vxSetConvolutionAttribute(convolution, VX_CONVOLUTION_SCALE, &scale, sizeof scale);
    return vxConvolveNode(graph, source.image, convolution,
                          add_value(source.width, source.height, visible, [=](const auto& all) {
                            return filter(all[a], radius, 1, border, [&](const auto& window) {
                              return std::min<int>(255, weighted_sum(window, weights) / scale);
                            });
                          }));
  }

  vx_node add_sum(int a, bool visible) {
    const Value source = values[a];
    int b = pick(0, values.size() - 1);
    if (values[b].width != source.width || values[b].height != source.height) b = a;
    vx_image result = add_value(source.width, source.height, visible, [=](const auto& all) {
      Pixels sum = all[a];
      for (size_t i = 0; i < sum.values.size(); ++i) sum.values[i] += all[b].values[i];
      return sum;
    });
    return vxAddNode(graph, source.image, values[b].image, VX_CONVERT_POLICY_WRAP, result);
  }

  void add_node(bool visible) {
    const int a = std::max<int>(0, values.size() - pick(1, 2));
    const Value source = values[a];
    vx_border_t border{pick(0, 3) ? VX_BORDER_REPLICATE : VX_BORDER_CONSTANT, {}};
    border.constant_value.U8 = 77;
    vx_node node = nullptr;
    const int kind = pick(0, 7);
    if (kind < 3) {
      node = add_sum(a, visible);
    } else if (kind < 5) {
      node = add_convolution(a, visible, border);
    } else if (kind < 7) {
      node = vxErode3x3Node(graph, source.image,
                            add_value(source.width, source.height, visible, [=](const auto& all) {
                              return filter(all[a], 1, 1, border, [](const auto& window) {
                                return std::ranges::min(window);
                              });
                            }));
    } else {
      node = vxHalfScaleGaussianNode(
          graph, source.image,
          add_value((source.width + 1) / 2, (source.height + 1) / 2, visible,
                    [=](const auto& all) {
                      return filter(all[a], 1, 2, border, [](const auto& window) {
                        return weighted_sum(window, {1, 2, 1, 2, 4, 2, 1, 2, 1}) / 16;
                      });
                    }),
          3);
    }
    vxSetNodeAttribute(node, VX_NODE_BORDER, &border, sizeof border);
  }

  void build(int seed) {
    random.seed(seed);
    values.clear();
    vxReleaseGraph(&graph);
    graph = vxCreateGraph(context);
    const bool wide = seed % 4 == 0;
    add_value(wide ? pick(600, 2100) : pick(1, 150), wide ? pick(1, 9) : pick(1, 70), true,
              nullptr);
    for (int left = pick(1, 7); left > 0; --left) add_node(left == 1 || pick(0, 4) == 0);
    histogram = seed % 2 == 0 ? vxCreateDistribution(context, kBins, 0, 256) : nullptr;
    if (histogram) vxHistogramNode(graph, values.back().image, histogram);
  }

  void check_histogram(const Pixels& pixels) const {
    std::array<uint32_t, kBins> expected{};
    std::array<uint32_t, kBins> got{};
    for (const uint8_t value : pixels.values) ++expected[value * kBins / 256];
    vxCopyDistribution(histogram, got.data(), VX_READ_ONLY, VX_MEMORY_TYPE_HOST);
    EXPECT_EQ(got, expected) << placement();
  }

  void run_and_check() {
    std::vector<Pixels> expected;
    expected.reserve(values.size());
    for (const Value& value : values)
      expected.push_back(value.formula ? value.formula(expected) : scramble(value.image));
    ASSERT_EQ(vxProcessGraph(graph), VX_SUCCESS) << log;
    if (histogram) check_histogram(expected.back());
    for (size_t i = 0; i < values.size(); ++i) {
      if (!values[i].visible) continue;
      const Pixels got = read(values[i].image);
      const size_t at =
          std::ranges::mismatch(got.values, expected[i].values).in1 - got.values.begin();
      ASSERT_EQ(at, got.values.size())
          << "image " << i << " of " << got.width << "x" << got.height << " differs at "
          << at % got.width << "," << at / got.width << "\n"
          << placement();
    }
  }

  static constexpr int kBins = 16;
  std::vector<Value> values;
  vx_distribution histogram = nullptr;
};

TEST_F(RandomGraph, GivesTheFormulasPixelsUnderEveryMapping) {
  int first = 0;
  int count = 12;
  if (const char* seeds = std::getenv("PAAG_SEEDS")) std::sscanf(seeds, "%d:%d", &first, &count);
  for (int seed = first; seed < first + count; ++seed) {
    build(seed);
    for (const char* mapping : {"data", "pipeline", "combined", "auto"}) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", " + mapping);
      force(mapping);
      ASSERT_NO_FATAL_FAILURE(run_and_check());
    }
  }
}

}  // namespace
}  // namespace paag
