// Histograms, moments and extremes.
#include "kernels/openvx/points.h"

namespace paag::vx {
namespace {

struct Sums {
  uint64_t of[2];
};

// The comparisons of the pixels in a word.
template <class T>
struct Lanes;

template <>
struct Lanes<uint8_t> {
  static constexpr int highest = 255, lowest = 0;
  static constexpr auto lower = paag_min_u8, higher = paag_max_u8, equal = paag_eq_u8;
  static constexpr auto spread = bytes;
};

template <>
struct Lanes<int16_t> {
  static constexpr int highest = 32767, lowest = -32768;
  static constexpr auto lower = paag_min_s16, higher = paag_max_s16, equal = paag_eq_s16;
  static constexpr auto spread = halves;
};

// Both extremes are kept as numbers that grow from 0.
template <class T>
INLINE void find_extremes(const Row* row) {
  using L = Lanes<T>;
  Word lows = L::spread(L::highest), highs = L::spread(L::lowest);
  const auto take = [&](Word pixels) {
    lows = L::lower(lows, pixels);
    highs = L::higher(highs, pixels);
  };
  visit<T>(row, take, [&](T pixel) { take(L::spread(pixel)); });
  auto* found = static_cast<uint32_t*>(row->state);
  UNROLLED for (int bit = 0; bit < 32; bit += 8 * sizeof(T)) {
    found[0] = max<uint32_t>(found[0], 32767 - T(lows >> bit));
    found[1] = max<uint32_t>(found[1], T(highs >> bit) + 32768);
  }
}

INLINE int extreme(const args::Extremes& e, int which) {
  return which == 0 ? 32767 - int(e.found[0]) : int(e.found[1]) - 32768;
}

template <class T>
INLINE void count_extremes(const Row* row) {
  using L = Lanes<T>;
  const auto& e = *static_cast<const args::Extremes*>(row->arguments);
  const int values[] = {extreme(e, 0), extreme(e, 1)};
  uint32_t counts[2] = {};  // 255 for each byte of a pixel
  visit<T>(
      row,
      [&](Word pixels) {
        UNROLLED for (int k = 0; k < 2; ++k) {
          counts[k] = paag_dot_u8(L::equal(pixels, L::spread(values[k])), bytes(1), counts[k]);
        }
      },
      [&](T pixel) {
        UNROLLED for (int k = 0; k < 2; ++k) counts[k] += pixel == values[k] ? 255 * sizeof(T) : 0;
      });
  UNROLLED for (int k = 0; k < 2; ++k) {
    if (counts[k]) atomic_add(e.of[k].points.row_counts + row->y, counts[k] / (255 * sizeof(T)));
  }
}

template <class T>
INLINE void report_extremes(const args::Extremes& e) {
  for (int k = 0; k < 2; ++k) {
    const T value = extreme(e, k);
    if (paag_id() == 0) *static_cast<T*>(e.of[k].value) = value;
    if (!e.locate) continue;
    collect<T>(
        e.input, e.of[k].points, [=](T pixel) { return pixel == value; },
        [&](int x, int y, T) { return args::Coordinates{e.left + x, e.top + y}; });
  }
}

INLINE float to_float(uint64_t value) { return uint32_t(value >> 32) * 0x1p32F + uint32_t(value); }

}  // namespace

PAAG_VX_STEP void count_values(const Row* row) {
  auto* counts = static_cast<uint32_t*>(row->state);
  const uint8_t *pixel = in<uint8_t>(row, 0), *end = pixel + row->width;
  // Each pixel is loaded while the count of the one before it is on its way.
  for (; end - pixel >= 16; pixel += 16) {
    int value = pixel[0];
    UNROLLED for (int k = 1; k <= 16; ++k) {
      const uint32_t count = counts[value];
      const int next = pixel[k];
      counts[value] = count + 1;
      value = next;
    }
  }
  for (; pixel < end; ++pixel) ++counts[*pixel];
}

PAAG_VX_STEP void count_values_end(const Row* row) {
  const auto* own = static_cast<const uint32_t*>(row->state);
  uint32_t* all = arguments<args::Counts>(row).counts;
  for (int value = 0; value < 256; ++value) {
    if (own[value]) atomic_add(all + value, own[value]);
  }
}

PAAG_VX_STEP void fill_bins(const args::Bins* a) {
  const Share bins(a->bin_count);
  for (int bin = bins.begin; bin < bins.end; ++bin) {
    uint32_t sum = 0;
    for (int v = a->first_values[bin]; v < a->first_values[bin + 1]; ++v) sum += a->counts[v];
    a->bins[bin] = sum;
  }
}

PAAG_VX_STEP void equalizing_table(const args::Equalize* from) {
  const auto a = *from;
  int darkest = 0;
  while (darkest < 255 && a.counts[darkest] == 0) ++darkest;
  const uint32_t others = a.pixels - a.counts[darkest];
  a.table[darkest] = others ? 0 : darkest;
  const float scale = 255.0F / max(others, 1U);
  uint32_t below = 0;
  for (int value = darkest + 1; value < 256; ++value) {
    below += a.counts[value];
    a.table[value] = int(below * scale + 0.5F);
  }
}

PAAG_VX_STEP void sum_moments(const Row* row) {
  uint32_t sum = 0, squares = 0;
  const auto take = [&](Word pixels) {
    sum = paag_dot_u8(pixels, bytes(1), sum);
    squares = paag_dot_u8(pixels, pixels, squares);
  };
  visit<uint8_t>(row, take, take);
  Sums& sums = *static_cast<Sums*>(row->state);
  sums.of[0] += sum;
  sums.of[1] += squares;
}

PAAG_VX_STEP void sum_moments_end(const Row* row) {
  auto* all = reinterpret_cast<uint32_t*>(arguments<args::Moments>(row).sums);
  for (const uint64_t sum : static_cast<const Sums*>(row->state)->of) {
    const uint64_t with_carry = sum + atomic_add(all, sum);
    atomic_add(all + 1, with_carry >> 32);
    all += 2;
  }
}

// Floats suffice once the sums are taken, exactly, about the whole number nearest to the mean.
PAAG_VX_STEP void report_moments(const args::Moments* a) {
  const float pixels = a->pixels;
  const uint64_t near = int(to_float(a->sums[0]) / pixels + 0.5F), expected = near * a->pixels;
  const float offset = int32_t(a->sums[0] - expected) / pixels;
  const float square = to_float(a->sums[1] + near * (expected - 2 * a->sums[0])) / pixels;
  *a->mean = int(near) + offset;
  if (a->deviation) *a->deviation = __builtin_sqrtf(__builtin_fmaxf(square - offset * offset, 0));
}

PAAG_VX_STEP void find_extremes_u8(const Row* row) { find_extremes<uint8_t>(row); }
PAAG_VX_STEP void find_extremes_s16(const Row* row) { find_extremes<int16_t>(row); }

PAAG_VX_STEP void find_extremes_end(const Row* row) {
  uint32_t* all = arguments<args::Counts>(row).counts;
  for (int k = 0; k < 2; ++k) {
    __atomic_fetch_max(all + k, static_cast<const uint32_t*>(row->state)[k], __ATOMIC_RELAXED);
  }
}

PAAG_VX_STEP void count_extremes_u8(const Row* row) { count_extremes<uint8_t>(row); }
PAAG_VX_STEP void count_extremes_s16(const Row* row) { count_extremes<int16_t>(row); }
PAAG_VX_STEP void report_extremes_u8(const args::Extremes* e) { report_extremes<uint8_t>(*e); }
PAAG_VX_STEP void report_extremes_s16(const args::Extremes* e) { report_extremes<int16_t>(*e); }

}  // namespace paag::vx
