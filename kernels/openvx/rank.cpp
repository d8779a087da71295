// Filters that compare pixels: minimum, maximum, median, and suppression of all but maxima.
#include "kernels/openvx/rows.h"

namespace paag::vx {
namespace {

using Packed = Word (*)(Word, Word);
using Chunk = Words<4>;

template <Packed pick>
INLINE void extreme_3(const Row* row) {
  const Window<1> window(row);
  Word* to = out(row);
  slide<4>(
      words_of(row), [&](int i) { return pick(pick(window[-1][i], window[0][i]), window[1][i]); },
      [=](int i, Word left, Word middle, Word right) {
        to[i] = pick(pick(before(left, middle), middle), after(middle, right));
      });
}

INLINE void order(Word& low, Word& high) {
  const Word smaller = paag_min_u8(low, high);
  high = paag_max_u8(low, high);
  low = smaller;
}

INLINE Words<3> sorted(Word a, Word b, Word c) {
  order(a, b);
  order(b, c);
  order(a, b);
  return {a, b, c};
}

INLINE const Word* word_of(const uint8_t* pixel) {
  return reinterpret_cast<const Word*>(uintptr_t(pixel) & ~3U);
}

// Takes the 16 bytes at any address into `result`.
template <Packed pick>
INLINE void fold(Chunk& result, const uint8_t* pixels) {
  const Word* words = word_of(pixels);
  UNROLLED for (int i = 0; i < 4; ++i) {
    result[i] = pick(result[i], paag_align(words[i], words[i + 1], uintptr_t(pixels)));
  }
}

constexpr int kMostTaps = 81;

INLINE void locate_taps(const Row* row, const args::Rank& rank, const uint8_t** taps) {
  for (int k = 0; k < rank.count; ++k) {
    taps[k] = in<uint8_t>(row, 0, rank.taps[k].dy) + rank.taps[k].dx;
  }
}

template <Packed pick>
INLINE void extreme(const Row* row, Word neutral) {
  const auto rank = arguments<args::Rank>(row);
  const uint8_t* taps[kMostTaps];
  locate_taps(row, rank, taps);
  Chunk* to = out<Chunk>(row);
  for (int x = 0, width = row->width; x < width; x += sizeof(Chunk)) {
    Chunk result{neutral, neutral, neutral, neutral};
    _Pragma("unroll 2") for (int k = 0; k < rank.count; ++k) fold<pick>(result, taps[k] + x);
    *to++ = result;
  }
}

// Batcher's odd-even merge sort. The compiler drops what the median does not need.
template <int N>
struct Network {
  constexpr Network() {
    for (int run = 1; run < N; run *= 2) {
      for (int step = run; step > 0; step /= 2) {
        for (int low = step % run; low + step < N; ++low) {
          const bool begins_pair = (low - step % run) / step % 2 == 0;
          if (!begins_pair || low / (2 * run) != (low + step) / (2 * run)) continue;
          lows[size] = low;
          highs[size++] = low + step;
        }
      }
    }
  }
  uint8_t lows[12 * N]{}, highs[12 * N]{};
  int size = 0;
};

template <int N>
INLINE void median(const Row* row) {
  static constexpr Network<N> network;
  const auto rank = arguments<args::Rank>(row);
  const uint8_t* taps[N];
  locate_taps(row, rank, taps);
  for (int k = rank.count; k < N; ++k) {
    taps[k] = k - rank.count < N / 2 - rank.count / 2 ? rank.black : rank.white;
  }
  Word* to = out(row);
  for (int i = 0, words = words_of(row); i < words; ++i) {
    Word values[N];
    UNROLLED for (int k = 0; k < N; ++k) {
      const Word* first = word_of(taps[k]) + i;
      values[k] = paag_align(first[0], first[1], uintptr_t(taps[k]));
    }
    if constexpr (N <= 25) {
      UNROLLED for (int k = 0; k < network.size; ++k) {
        order(values[network.lows[k]], values[network.highs[k]]);
      }
      to[i] = values[N / 2];
    } else {
      // A network would outgrow the registers. This finds the median's bits from the highest down.
      const Word half = bytes(N / 2 + 1);
      Word median = 0;
      for (Word bit = bytes(128); bit != bytes(1) >> 1; bit >>= 1) {
        Word below = 0;
        UNROLLED for (Word value : values) below =
            paag_sub_u8(below, paag_lt_u8(value, median | bit));
        median |= bit & paag_lt_u8(below, half);
      }
      to[i] = median;
    }
  }
}

// Of equal neighbours, the last in raster order survives.
template <Packed higher, Packed less, int PixelBytes>
INLINE void suppress(const Row* row, Word lowest) {
  const int radius = arguments<args::Window>(row).radius;
  Chunk* to = out<Chunk>(row);
  const Chunk* centre = in<Chunk>(row, 0);
  for (int x = 0, end = row->width * PixelBytes; x < end; x += sizeof(Chunk), ++to, ++centre) {
    Chunk earlier{lowest, lowest, lowest, lowest}, later = earlier;
    for (int dy = 0; dy <= radius; ++dy) {
      const uint8_t *above = in<uint8_t>(row, 0, -dy) + x, *below = in<uint8_t>(row, 0, dy) + x;
      for (int dx = dy == 0 ? 1 : -radius; dx <= radius; ++dx) {
        fold<higher>(earlier, above - dx * PixelBytes);
        fold<higher>(later, below + dx * PixelBytes);
      }
    }
    const Chunk pixels = *centre;
    UNROLLED for (int i = 0; i < 4; ++i) {
      const Word kept = less(later[i], pixels[i]) & ~less(pixels[i], earlier[i]);
      (*to)[i] = paag_bitsel(kept, pixels[i], lowest);
    }
  }
}

INLINE Word unless(Word mask, Word a, Word b) { return paag_bitsel(paag_eq_u8(mask, 0), a, b); }

INLINE Wide unless(Word mask, Wide a, Wide b) {
  const Word clear = paag_eq_u8(mask, 0);
  return {paag_bitsel(paag_ziplo_u8(clear, clear), a[0], b[0]),
          paag_bitsel(paag_ziphi_u8(clear, clear), a[1], b[1])};
}

template <class T>
INLINE void unmask(const Row* row) {
  transform<4, 16>(
      row->width, out<T>(row), [](Word mask, T a, T b) { return unless(mask, a, b); }, in(row, 0),
      in<T>(row, 1), in<T>(row, 2));
}

}  // namespace

PAAG_VX_STEP void erode_3(const Row* row) { extreme_3<paag_min_u8>(row); }
PAAG_VX_STEP void dilate_3(const Row* row) { extreme_3<paag_max_u8>(row); }

// With each column sorted, the median is that of the highest low, middle middle and lowest high.
PAAG_VX_STEP void median_3(const Row* row) {
  const Window<1> window(row);
  Word* to = out(row);
  slide<4>(
      words_of(row), [&](int i) { return sorted(window[-1][i], window[0][i], window[1][i]); },
      [=](int i, Words<3> left, Words<3> middle, Words<3> right) {
        const auto across = [&](int k) {
          return sorted(before(left[k], middle[k]), middle[k], after(middle[k], right[k]));
        };
        to[i] = sorted(across(0)[2], across(1)[1], across(2)[0])[1];
      });
}

PAAG_VX_STEP void erode_mask(const Row* row) { extreme<paag_min_u8>(row, bytes(255)); }
PAAG_VX_STEP void dilate_mask(const Row* row) { extreme<paag_max_u8>(row, 0); }
PAAG_VX_STEP void median_of_5(const Row* row) { median<5>(row); }
PAAG_VX_STEP void median_of_9(const Row* row) { median<9>(row); }
PAAG_VX_STEP void median_of_13(const Row* row) { median<13>(row); }
PAAG_VX_STEP void median_of_25(const Row* row) { median<25>(row); }
PAAG_VX_STEP void median_of_49(const Row* row) { median<49>(row); }
PAAG_VX_STEP void median_of_81(const Row* row) { median<kMostTaps>(row); }

PAAG_VX_STEP void suppress_u8(const Row* row) {
  if (arguments<args::Window>(row).radius != 1) return suppress<paag_max_u8, paag_lt_u8, 1>(row, 0);
  const Window<1> window(row);
  Word* to = out(row);
  slide<4>(
      words_of(row), [&](int i) { return Words<3>{window[-1][i], window[0][i], window[1][i]}; },
      [=](int i, Words<3> left, Words<3> middle, Words<3> right) {
        const auto highest = [&](int k) {
          return paag_max_u8(paag_max_u8(before(left[k], middle[k]), middle[k]),
                             after(middle[k], right[k]));
        };
        const Word earlier = paag_max_u8(highest(0), before(left[1], middle[1]));
        const Word later = paag_max_u8(highest(2), after(middle[1], right[1]));
        to[i] = middle[1] & paag_lt_u8(later, middle[1]) & ~paag_lt_u8(middle[1], earlier);
      });
}

PAAG_VX_STEP void suppress_s16(const Row* row) {
  suppress<paag_max_s16, paag_lt_s16, 2>(row, halves(-32768));
}

// Masked pixels are made the lowest value before suppression, and put back after it.

PAAG_VX_STEP void mask_u8(const Row* row) {
  map<Word, Word>(row, [](Word mask, Word a) { return unless(mask, a, 0); });
}

PAAG_VX_STEP void mask_s16(const Row* row) {
  map<Word, Wide>(
      row, [](Word mask, Wide a) { return unless(mask, a, Wide{halves(-32768), halves(-32768)}); });
}

PAAG_VX_STEP void unmask_u8(const Row* row) { unmask<Word>(row); }
PAAG_VX_STEP void unmask_s16(const Row* row) { unmask<Wide>(row); }

}  // namespace paag::vx
