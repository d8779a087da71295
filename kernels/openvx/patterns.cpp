// Local binary patterns, and the matching of templates.
#include "kernels/openvx/rows.h"

namespace paag::vx {
namespace {

// Clockwise from the top left.
constexpr args::Tap kAround[8] = {{-1, -1}, {0, -1}, {1, -1}, {1, 0},
                                  {1, 1},   {0, 1},  {-1, 1}, {-1, 0}};

// Calls code(neighbours, centre) for each word. The sides lie at `Radius`, the corners at `Corner`.
template <int Radius, int Corner, class Code>
INLINE void encode(const Row* row, Code code) {
  const Window<Radius> window(row);
  Word* to = out(row);
  for (int i = 0, words = words_of(row); i < words; i += 2) {
    Word codes[2];
    UNROLLED for (int j = 0; j < 2; ++j) {
      Words<8> ring;
      UNROLLED for (int k = 0; k < 8; ++k) {
        const int distance = k % 2 ? Radius : Corner;
        ring[k] = window.at(i + j, kAround[k].dx * distance, kAround[k].dy * distance);
      }
      INLINED codes[j] = code(ring, window[0][i + j]);
    }
    UNROLLED for (int j = 0; j < 2; ++j) to[i + j] = codes[j];
  }
}

INLINE Word pattern(const Words<8>& ring, Word centre) {
  Word below = paag_lt_u8(ring[0], centre);
  UNROLLED for (int k = 1; k < 8; ++k) {
    below = paag_bitsel(bytes(1 << k), paag_lt_u8(ring[k], centre), below);
  }
  return ~below;
}

INLINE Word uniform_pattern(const Words<8>& ring, Word centre) {
  const Word code = pattern(ring, centre);
  Word changes = code ^ paag_bitsel(bytes(1), code >> 7, code << 1);
  UNROLLED for (int k = 0; k < 2; ++k) changes &= paag_sub_u8(changes, bytes(1));
  return paag_bitsel(paag_eq_u8(changes, 0), code, bytes(9));
}

template <int Radius>
INLINE void binary_pattern(const Row* row) {
  arguments<args::Pattern>(row).uniform ? encode<Radius, 1>(row, uniform_pattern)
                                        : encode<Radius, 1>(row, pattern);
}

// metric(image, template, sum) adds four pairs of pixels to a sum.
template <bool Normalized, class Metric>
INLINE void match(const Row* row, Metric metric) {
  constexpr int places = 8;
  const auto [image, pattern] = arguments<args::Match>(row);
  const int whole = pattern.width / 4;
  const Word rest = (1U << 8 * (pattern.width % 4)) - 1;
  int16_t* to = out<int16_t>(row);
  for (int x = 0, width = row->width; x < width; x += places) {
    uint32_t sums[places] = {}, squares[places] = {}, pattern_squares = 0;
    const auto take = [&](const Word* pixels, Word wanted,
                          Word mask) __attribute__((always_inline)) {
      UNROLLED for (int k = 0; k < places; ++k) {
        const Word* first = pixels + k / 4;
        const Word seen = (k % 4 ? paag_align(first[0], first[1], k % 4) : first[0]) & mask;
        sums[k] = metric(seen, wanted, sums[k]);
        if (Normalized) squares[k] = paag_dot_u8(seen, seen, squares[k]);
      }
      if (Normalized) pattern_squares = paag_dot_u8(wanted, wanted, pattern_squares);
    };
    for (int dy = 0; dy < pattern.height; ++dy) {
      const Word* pixels = line<Word>(image, row->y + dy) + (row->x + x) / 4;
      const Word* wanted = line<Word>(pattern, dy);
      _Pragma("unroll 2") for (int i = 0; i < whole; ++i) take(pixels + i, wanted[i], ~0U);
      if (rest) take(pixels + whole, wanted[whole] & rest, rest);
    }
    UNROLLED for (int k = 0; k < places; ++k) {
      const float norm = __builtin_sqrtf(__builtin_fmaxf(float(squares[k]) * pattern_squares, 1));
      to[x + k] = paag_sat_s16(Normalized ? truncate(sums[k] * 32768.0F / norm)
                                          : sums[k] / (pattern.width * pattern.height));
    }
  }
}

INLINE Word squared_difference(Word a, Word b, Word sum) {
  return paag_dot_u8(paag_absdiff_u8(a, b), paag_absdiff_u8(a, b), sum);
}

}  // namespace

PAAG_VX_STEP void binary_pattern_3(const Row* row) { binary_pattern<1>(row); }
PAAG_VX_STEP void binary_pattern_5(const Row* row) { binary_pattern<2>(row); }

PAAG_VX_STEP void modified_binary_pattern(const Row* row) {
  encode<2, 2>(row, [](const Words<8>& ring, Word) {
    Wide sum{halves(1), halves(1)};
    UNROLLED for (int k = 0; k < 8; ++k)
        sum = {sum[0] + widen(ring[k])[0], sum[1] + widen(ring[k])[1]};
    const Word mean = paag_even_u8(sum[0] >> 3, sum[1] >> 3);
    Word code = paag_lt_u8(mean, ring[0]);
    UNROLLED for (int k = 1; k < 8; ++k) {
      code = paag_bitsel(bytes(1 << k), paag_lt_u8(mean, ring[k]), code);
    }
    return code;
  });
}

PAAG_VX_STEP void match_hamming(const Row* row) {
  match<false>(row, [](Word a, Word b, Word sum) { return paag_dot_u8(a ^ b, bytes(1), sum); });
}

PAAG_VX_STEP void match_l1(const Row* row) {
  match<false>(row, [](Word a, Word b, Word sum) {
    return paag_dot_u8(paag_absdiff_u8(a, b), bytes(1), sum);
  });
}

PAAG_VX_STEP void match_l2(const Row* row) { match<false>(row, squared_difference); }
PAAG_VX_STEP void match_correlation(const Row* row) { match<false>(row, paag_dot_u8); }
PAAG_VX_STEP void match_l2_normalized(const Row* row) { match<true>(row, squared_difference); }
PAAG_VX_STEP void match_correlation_normalized(const Row* row) { match<true>(row, paag_dot_u8); }

}  // namespace paag::vx
