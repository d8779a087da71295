// Sobel operators, and the length and direction of what they give.
#include "kernels/openvx/rows.h"

namespace paag::vx {
namespace {

struct Column {
  Wide smooth, slope;
};

template <int X, int Y>  // the outputs' ports, or -1
INLINE void sobel(const Row* row) {
  const Window<1> window(row);
  Wide* along = X < 0 ? nullptr : out<Wide>(row, X);
  Wide* across = Y < 0 ? nullptr : out<Wide>(row, Y);
  slide<4>(
      words_of(row),
      [&](int i) {
        const Wide a = widen(window[-1][i]), b = widen(window[0][i]), c = widen(window[1][i]);
        return Column{{a[0] + c[0] + 2 * b[0], a[1] + c[1] + 2 * b[1]},
                      {paag_sub_s16(c[0], a[0]), paag_sub_s16(c[1], a[1])}};
      },
      [&](int i, Column left, Column middle, Column right) {
        // The pairs of pixels that begin at -1, 1 and 3.
        const auto between = [](Wide a, Wide b, Wide c) {
          return Words<3>{after<2>(a[1], b[0]), after<2>(b[0], b[1]), after<2>(b[1], c[0])};
        };
        const Words<3> smooth = between(left.smooth, middle.smooth, right.smooth);
        const Words<3> slope = between(left.slope, middle.slope, right.slope);
        UNROLLED for (int k = 0; k < 2; ++k) {
          if (Y >= 0) {
            across[i][k] =
                paag_mad_s16(middle.slope[k], halves(2), paag_add_s16(slope[k], slope[k + 1]));
          }
          if (X >= 0) along[i][k] = paag_sub_s16(smooth[k + 1], smooth[k]);
        }
      });
}

constexpr int binomial(int n, int k) {
  return k < 0 || k > n ? 0 : k == 0 ? 1 : binomial(n - 1, k - 1) * n / k;
}

// The two factors of a Sobel operator, with zeros on to 6 from the middle.
template <int Radius>
struct Weights {
  constexpr Weights() {
    for (int i = 0; i < 13; ++i) {
      const int k = i - 6 + Radius;
      smooth[i] = binomial(2 * Radius, k);
      slope[i] = binomial(2 * Radius - 2, k - 2) - binomial(2 * Radius - 2, k);
    }
  }
  int smooth[13]{}, slope[13]{};
};

// The weighted sum around pixel x of `middle`.
INLINE int weigh(const int* weights, int x, Wide left, Wide middle, Wide right, int sum) {
  const Word pairs[] = {left[0], left[1], middle[0], middle[1], right[0], right[1]};
  UNROLLED for (int k = 0; k < 6; ++k) {
    const int i = 2 * k + 2 - x;
    const Word pair = i < 0 ? 0 : (weights[i] & 0xffff) | Word(i < 12 ? weights[i + 1] : 0) << 16;
    if (pair) sum = paag_dot_s16(pairs[k], pair, sum);
  }
  return sum;
}

template <int Radius>
INLINE void large_sobel(const Row* row) {
  static constexpr Weights<Radius> weights;
  const Window<Radius> window(row);
  const int shift = arguments<args::Gradient>(row).shift, half = 1 << shift >> 1;
  Wide *along = out<Wide>(row, 0), *across = out<Wide>(row, 1);
  slide<1>(
      words_of(row),
      [&](int i) {
        Column column{};
        UNROLLED for (int dy = -Radius; dy <= Radius; ++dy) {
          const Wide pixels = widen(window[dy][i]);
          UNROLLED for (int k = 0; k < 2; ++k) {
            column.smooth[k] += pixels[k] * weights.smooth[dy + 6];
            if (dy == 0) continue;
            column.slope[k] =
                paag_mad_s16(pixels[k], halves(weights.slope[dy + 6]), column.slope[k]);
          }
        }
        return column;
      },
      [&](int i, Column left, Column middle, Column right) {
        int x[4], y[4];
        UNROLLED for (int k = 0; k < 4; ++k) {
          x[k] = weigh(weights.slope, k, left.smooth, middle.smooth, right.smooth, half) >> shift;
          y[k] = weigh(weights.smooth, k, left.slope, middle.slope, right.slope, half) >> shift;
        }
        along[i] = {paag_narrow_s16(x[0], x[1]), paag_narrow_s16(x[2], x[3])};
        across[i] = {paag_narrow_s16(y[0], y[1]), paag_narrow_s16(y[2], y[3])};
      });
}

// The arctangent of near / far, at most 1, in 256ths of a turn: the low half of the result.
INLINE Word octant_angle(float near, float far) {
  // A guess at the reciprocal from the bits of `far`, and a step of Newton's, beat a division.
  float inverse = __builtin_bit_cast(float, 0x7ef311c7 - __builtin_bit_cast(int, far));
  const float ratio = near * inverse * (2.0013F - far * inverse), square = ratio * ratio;
  const float slope = (3.2322F * square - 11.7619F) * square + 40.5544F;
  return __builtin_bit_cast(Word, ratio * slope + 0x1.8p23F);
}

INLINE Word angles(Word x, Word y) {
  const Word width = paag_max_s16(x, paag_subsat_s16(0, x));
  const Word height = paag_max_s16(y, paag_subsat_s16(0, y));
  const Word near = paag_min_s16(width, height), far = paag_max_s16(width, height);
  Word angle = paag_even_u16(octant_angle(int(near & 0xffff), int(far & 0xffff)),
                             octant_angle(int(near >> 16), int(far >> 16)));
  angle = paag_bitsel(paag_lt_s16(width, height), halves(64) - angle, angle);
  angle = paag_bitsel(paag_lt_s16(x, 0), halves(128) - angle, angle);
  return paag_bitsel(paag_lt_s16(y, 0), halves(256) - angle, angle);
}

INLINE int length(Word vector) {
  return int(__builtin_sqrtf(paag_dot_s16(vector, vector, 0)) + 0.5F);
}

INLINE Word lengths(Word x, Word y) {
  return paag_narrow_s16(length(paag_even_u16(x, y)), length(paag_odd_u16(x, y)));
}

}  // namespace

PAAG_VX_STEP void sobel_3(const Row* row) { sobel<0, 1>(row); }
PAAG_VX_STEP void sobel_3_x(const Row* row) { sobel<0, -1>(row); }
PAAG_VX_STEP void sobel_3_y(const Row* row) { sobel<-1, 0>(row); }
PAAG_VX_STEP void sobel_5(const Row* row) { large_sobel<2>(row); }
PAAG_VX_STEP void sobel_7(const Row* row) { large_sobel<3>(row); }

PAAG_VX_STEP void magnitude(const Row* row) {
  map<Wide, Wide, 8>(row,
                     [](Wide x, Wide y) { return Wide{lengths(x[0], y[0]), lengths(x[1], y[1])}; });
}

PAAG_VX_STEP void phase(const Row* row) {
  map<Wide, Wide, 8>(
      row, [](Wide x, Wide y) { return paag_even_u8(angles(x[0], y[0]), angles(x[1], y[1])); });
}

}  // namespace paag::vx
