// Box and Gaussian filters, and the steps down and up a pyramid.
#include "kernels/openvx/rows.h"

namespace paag::vx {
namespace {

// Four pixels or sums in 16 bits each. No sum here overflows its half, so plain additions serve.
struct Split {
  Word even, odd;
};

INLINE Split split(Word pixels) { return {opaque(pixels & halves(255)), paag_shr_u16(pixels, 8)}; }

// A filter weighs 2 * radius + 1 values, across or down. A normalized sum has the pixel in one
// `byte`.
struct Box {
  static constexpr int radius = 1;
  static INLINE Word weigh(const Word* v) { return v[0] + v[1] + v[2]; }
  static constexpr int byte = 0;
  static INLINE Word normalize(Word sum) { return paag_mulh_u16(sum, halves(7282)); }
};

struct Gaussian3 {
  static constexpr int radius = 1;
  static INLINE Word weigh(const Word* v) { return v[0] + v[2] + 2 * v[1]; }
  static constexpr int byte = 1;
  static INLINE Word normalize(Word sum) { return paag_shl_s16(sum, 4); }
};

struct Gaussian5 {
  static constexpr int radius = 2;
  static INLINE Word weigh(const Word* v) {
    return opaque(v[0] + v[4] + 2 * v[2]) + 4 * (v[1] + v[3] + v[2]);
  }
  static constexpr int byte = 1;
  static INLINE Word normalize(Word sum) { return sum + halves(128); }
};

// Calls emit(i, result) for `words` words of the input.
template <class Filter, class Emit>
INLINE void smooth(const Row* row, int words, Emit emit) {
  constexpr int radius = Filter::radius;
  const Window<radius> window(row);
  slide<4>(
      words,
      [&](int i) {
        Word even[2 * radius + 1], odd[2 * radius + 1];
        UNROLLED for (int dy = -radius; dy <= radius; ++dy) {
          const Split pixels = split(window[dy][i]);
          even[dy + radius] = pixels.even;
          odd[dy + radius] = pixels.odd;
        }
        return Split{Filter::weigh(even), Filter::weigh(odd)};
      },
      [&](int i, Split left, Split middle, Split right) {
        // Pixels -2 to 3, each with the one that lies two further on.
        const Word pairs[] = {before<2>(left.even, middle.even),
                              before<2>(left.odd, middle.odd),
                              middle.even,
                              middle.odd,
                              after<2>(middle.even, right.even),
                              after<2>(middle.odd, right.odd)};
        emit(i, Split{Filter::normalize(Filter::weigh(pairs + 2 - radius)),
                      Filter::normalize(Filter::weigh(pairs + 3 - radius))});
      });
}

template <class Filter>
INLINE void filter(const Row* row) {
  Word* to = out(row);
  smooth<Filter>(row, words_of(row), [=](int i, Split p) {
    to[i] = paag_permute(p.even, p.odd, 0x6240 + 0x1111 * Filter::byte);
  });
}

template <class Filter>
INLINE void filter_and_halve(const Row* row) {
  uint16_t* to = out<uint16_t>(row);
  smooth<Filter>(row, (row->width + 1) / 2,
                 [=](int i, Split p) { to[i] = paag_odd_u8(p.even, 0); });
}

// Adds to input 1, or takes from it, input 0 at twice its size. The domain is that of input 0.
// The filter's result is rounded down before it is multiplied by 4, as the standard has it.
template <int Sign, class Small, class Large, class Out>
INLINE void expand(const Row* row) {
  struct Column {
    int rows[2];
  };
  const Window<1, Small> small(row);
  const Large* large[] = {in<Large>(row, 1, 0), in<Large>(row, 1, 1)};
  Out* to[] = {out<Out>(row, 0, 0), out<Out>(row, 0, 1)};
  slide<4>(
      row->width,
      [&](int x) {
        return Column{small[-1][x] + 6 * small[0][x] + small[1][x],
                      4 * (small[0][x] + small[1][x])};
      },
      [&](int x, Column left, Column middle, Column right) {
        int results[2][2];
        UNROLLED for (int dy = 0; dy < 2; ++dy) {
          const int a = left.rows[dy], b = middle.rows[dy], c = right.rows[dy];
          results[dy][0] = large[dy][2 * x] + Sign * 4 * ((a + 6 * b + c) >> 8);
          results[dy][1] = large[dy][2 * x + 1] + Sign * 4 * ((b + c) >> 6);
        }
        UNROLLED for (int dy = 0; dy < 2; ++dy) {
          const Word pair = paag_narrow_s16(results[dy][0], results[dy][1]);
          to[dy][x] = sizeof(Out) == sizeof(Word) ? pair : paag_narrow_u8(pair, 0);
        }
      });
}

}  // namespace

PAAG_VX_STEP void box_3(const Row* row) { filter<Box>(row); }
PAAG_VX_STEP void gaussian_3(const Row* row) { filter<Gaussian3>(row); }
PAAG_VX_STEP void gaussian_5(const Row* row) { filter<Gaussian5>(row); }
PAAG_VX_STEP void halve_u8_3(const Row* row) { filter_and_halve<Gaussian3>(row); }
PAAG_VX_STEP void halve_u8_5(const Row* row) { filter_and_halve<Gaussian5>(row); }

PAAG_VX_STEP void halve_u8_1(const Row* row) {
  map<Wide>(row, [](Wide a) { return paag_even_u8(a[0], a[1]); });
}

PAAG_VX_STEP void halve_s16_5(const Row* row) {
  const Window<2, int16_t> window(row);
  int16_t* to = out<int16_t>(row);
  const auto down = [&](int x) {
    Word values[5];
    UNROLLED for (int dy = -2; dy <= 2; ++dy) values[dy + 2] = window[dy][x];
    return Gaussian5::weigh(values);
  };
  slide<2>(
      row->width, [&](int x) { return Split{down(2 * x), down(2 * x + 1)}; },
      [&](int x, Split left, Split middle, Split right) {
        const Word values[] = {left.even, left.odd, middle.even, middle.odd, right.even};
        to[x] = (int(Gaussian5::weigh(values)) + 128) >> 8;
      });
}

// The last type holds two pixels of the output.
PAAG_VX_STEP void laplacian_u8(const Row* row) { expand<-1, uint8_t, uint8_t, Word>(row); }
PAAG_VX_STEP void laplacian_s16(const Row* row) { expand<-1, int16_t, int16_t, Word>(row); }
PAAG_VX_STEP void rebuild_u8_u8(const Row* row) { expand<1, uint8_t, int16_t, uint16_t>(row); }
PAAG_VX_STEP void rebuild_u8_s16(const Row* row) { expand<1, uint8_t, int16_t, Word>(row); }
PAAG_VX_STEP void rebuild_s16_u8(const Row* row) { expand<1, int16_t, int16_t, uint16_t>(row); }
PAAG_VX_STEP void rebuild_s16_s16(const Row* row) { expand<1, int16_t, int16_t, Word>(row); }

}  // namespace paag::vx
