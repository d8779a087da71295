// The bilateral filter. Each channel is a plane of its own.
#include "kernels/openvx/rows.h"

namespace paag::vx {
namespace {

template <class T, int Channels>
INLINE void filter(const Row* row, const args::Bilateral& a) {
  constexpr int pixels = Channels == 1 ? 8 : 4;  // as many as the registers hold
  for (int x = 0, width = row->width; x < width; x += pixels) {
    int centres[Channels][pixels];
    float sums[Channels][pixels], weights[pixels];
    UNROLLED for (int k = 0; k < pixels; ++k) {
      weights[k] = 1;
      UNROLLED for (int c = 0; c < Channels; ++c) {
        sums[c][k] = centres[c][k] = in<T>(row, c)[x + k];
      }
    }
    for (const args::WeightedTap *tap = a.taps, *end = tap + a.count; tap < end; ++tap) {
      UNROLLED for (int k = 0; k < pixels; ++k) {
        int values[Channels], difference = 0;
        UNROLLED for (int c = 0; c < Channels; ++c) {
          values[c] = (in<T>(row, c, tap->dy) + x + tap->dx)[k];
          difference += __builtin_abs(values[c] - centres[c][k]);
        }
        const float weight = tap->weight * a.by_difference[min(difference, a.last_difference)];
        weights[k] += weight;
        UNROLLED for (int c = 0; c < Channels; ++c) sums[c][k] += values[c] * weight;
      }
    }
    UNROLLED for (int k = 0; k < pixels; ++k) weights[k] = 1 / weights[k];
    UNROLLED for (int c = 0; c < Channels; ++c) {
      if (c == a.outputs) break;
      T* to = out<T>(row, c) + x;
      UNROLLED for (int k = 0; k < pixels; ++k) to[k] =
          int(__builtin_rintf(sums[c][k] * weights[k]));
    }
  }
}

template <class T>
INLINE void filter(const Row* row) {
  const auto a = arguments<args::Bilateral>(row);
  if (a.channels == 1) return filter<T, 1>(row, a);
  a.channels == 2 ? filter<T, 2>(row, a) : filter<T, 3>(row, a);
}

}  // namespace

PAAG_VX_STEP void bilateral_u8(const Row* row) { filter<uint8_t>(row); }
PAAG_VX_STEP void bilateral_s16(const Row* row) { filter<int16_t>(row); }

}  // namespace paag::vx
