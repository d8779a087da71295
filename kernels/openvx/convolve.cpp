// Convolution with any matrix, by dot products of whole words with weights laid out to match.
#include "kernels/openvx/rows.h"

namespace paag::vx {
namespace {

constexpr int kChunkWords = PAAG_VX_CHUNK / 4;

template <int Radius>
INLINE void add_row(int* sums, const Word* pixels, const Word* weights) {
  constexpr int side = (Radius + 3) / 4;
  UNROLLED for (int word = -side; word <= side; ++word) {
    UNROLLED for (int x = 0; x < 4; ++x) {
      if (4 * word + 3 < x - Radius || 4 * word > x + Radius) continue;
      UNROLLED for (int i = 0; i < kChunkWords; ++i) {
        int& sum = sums[4 * i + x];
        sum = paag_dot_s8(pixels[i + word], weights[4 * (word + side) + x], sum);
      }
    }
  }
}

template <int Radius>
INLINE void convolve(const Row* row) {
  const auto c = arguments<args::Convolution>(row);
  const uint8_t* const* first = row->in[0].rows - c.radius_y;
  const uint8_t* const* last = row->in[0].rows + c.radius_y;
  const int fraction = (1U << c.shift) - 1;
  Word* to = out(row);
  for (int x = row->in[0].offset, end = x + row->width; x < end; x += PAAG_VX_CHUNK) {
    int sums[PAAG_VX_CHUNK] = {};
    const Word* weights = c.weights;
    for (int digit = c.digits;;) {
      const uint8_t* const* pixels = first;
      do {
        add_row<Radius>(sums, reinterpret_cast<const Word*>(*pixels + x), weights);
        weights += 4 * (2 * ((Radius + 3) / 4) + 1);
      } while (pixels++ != last);
      if (--digit == 0) break;
      UNROLLED for (int& sum : sums) sum = Word(sum) << 8;
    }
    if (c.wide) {
      UNROLLED for (int& sum : sums) sum = (sum + (sum >> 31 & fraction)) >> c.shift;
      UNROLLED for (int i = 0; i < PAAG_VX_CHUNK; i += 2) {
        *to++ = paag_narrow_s16(sums[i], sums[i + 1]);
      }
    } else {
      UNROLLED for (int& sum : sums) sum >>= c.shift;
      UNROLLED for (int i = 0; i < PAAG_VX_CHUNK; i += 4) {
        *to++ = paag_narrow_u8(paag_narrow_s16(sums[i], sums[i + 1]),
                               paag_narrow_s16(sums[i + 2], sums[i + 3]));
      }
    }
  }
}

}  // namespace

// By the largest radius across that each serves.
PAAG_VX_STEP void convolve_1(const Row* row) { convolve<1>(row); }
PAAG_VX_STEP void convolve_2(const Row* row) { convolve<2>(row); }
PAAG_VX_STEP void convolve_4(const Row* row) { convolve<4>(row); }
PAAG_VX_STEP void convolve_8(const Row* row) { convolve<8>(row); }

}  // namespace paag::vx
