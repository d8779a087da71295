// Canny's edge detector, from the gradients on.
#include "kernels/openvx/rows.h"

namespace paag::vx {
namespace {

// A pixel is 0, weak, or has the top bit set if it belongs to an edge.
constexpr int kWeak = 1, kEdge = 0x80;

// A 15-bit float, which orders sums of squares as their roots would, to a part in 2,000.
INLINE int level_of(float square) { return (__builtin_bit_cast(int, square) >> 13) - (126 << 10); }

INLINE Word euclidean(Word x, Word y) {
  const Word first = paag_even_u16(x, y), second = paag_odd_u16(x, y);
  return paag_narrow_s16(level_of(paag_dot_s16(first, first, 0)),
                         level_of(paag_dot_s16(second, second, 0)));
}

INLINE Word manhattan(Word x, Word y) { return paag_addsat_s16(paag_abs_s16(x), paag_abs_s16(y)); }

INLINE Word level_of_threshold(int threshold, const args::Hysteresis& h) {
  const float length = threshold * __builtin_bit_cast(float, (127 - h.shift) << 23);
  return halves(paag_sat_s16(h.euclidean ? level_of(length * length) : threshold >> h.shift));
}

// Makes edges of all weak pixels connected to this one, depth first. A pixel is claimed by an
// atomic, so workers may meet; its value then holds the way back, so no stack is needed. A stale
// cache can only show a claimed pixel as weak, and the failing claim refreshes it.
__attribute__((noinline)) void follow(const paag_vx_plane& from, int x, int y) {
  const paag_vx_plane plane = from;
  constexpr int no_move = 5;  // a move is 4 * (dy + 1) + dx + 1
  const auto claim = [](uint8_t* pixel, int move) {
    uint8_t expected = kWeak;
    return __atomic_compare_exchange_n(pixel, &expected, kEdge | move, false, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED);
  };
  if (!claim(line(plane, y) + x, no_move)) return;
  for (;;) {
    const volatile uint8_t* here = line(plane, y) + x;
    const int dxs[] = {-(x > 0), 0, x < plane.width - 1},
              dys[] = {-(y > 0), 0, y < plane.height - 1};
    int move = no_move;
    UNROLLED for (const int dy : dys) {
      UNROLLED for (const int dx : dxs) {
        if (here[dy * plane.stride + dx] == kWeak) move = 4 * dy + dx + no_move;
      }
    }
    if (move == no_move) {
      const int came = *here & 15;
      if (came == no_move) return;
      x -= (came & 3) - 1;
      y -= (came >> 2) - 1;
    } else if (const int to_x = x + (move & 3) - 1, to_y = y + (move >> 2) - 1;
               claim(line(plane, to_y) + to_x, move)) {
      x = to_x;
      y = to_y;
    }
  }
}

}  // namespace

PAAG_VX_STEP void edge_strength(const Row* row) {
  if (arguments<args::Hysteresis>(row).euclidean) {
    return map<Wide, Wide, 8>(
        row, [](Wide x, Wide y) { return Wide{euclidean(x[0], y[0]), euclidean(x[1], y[1])}; });
  }
  map<Wide, Wide>(
      row, [](Wide x, Wide y) { return Wide{manhattan(x[0], y[0]), manhattan(x[1], y[1])}; });
}

// Keeps the pixels that are stronger than both neighbours along their gradient.
PAAG_VX_STEP void thin_edges(const Row* row) {
  const auto h = arguments<args::Hysteresis>(row);
  const Word low = level_of_threshold(h.low, h), high = level_of_threshold(h.high, h);
  const Window<1> strength(row);
  const Word *xs = in(row, 1), *ys = in(row, 2);
  uint16_t* to = out<uint16_t>(row);
  slide<4>(
      (row->width + 1) / 2,
      [&](int i) { return Words<3>{strength[-1][i], strength[0][i], strength[1][i]}; },
      [=](int i, Words<3> left, Words<3> middle, Words<3> right) {
        constexpr Word tangent = halves(27146);  // of 22.5 degrees
        const Word width = paag_abs_s16(xs[i]), height = paag_abs_s16(ys[i]);
        const Word steep = paag_lt_s16(paag_mulh_u16(width, tangent), height);
        const Word flat = paag_lt_s16(paag_mulh_u16(height, tangent), width);
        const Word rising = paag_lt_s16(xs[i] ^ ys[i], 0);
        const auto west = [&](int k) { return before<2>(left[k], middle[k]); };
        const auto east = [&](int k) { return after<2>(middle[k], right[k]); };
        const Word above = paag_bitsel(flat, paag_bitsel(rising, east(0), west(0)), middle[0]);
        const Word below = paag_bitsel(flat, paag_bitsel(rising, west(2), east(2)), middle[2]);
        // Off the diagonals, a tie with the later neighbour is won.
        const Word later = paag_addsat_s16(paag_bitsel(steep, below, east(1)), ~(steep & flat));
        const Word bar = paag_max_s16(paag_max_s16(paag_bitsel(steep, above, west(1)), later), low);
        const Word kind = paag_lt_s16(high, middle[1]) | halves(kWeak);
        to[i] = paag_even_u8(kind & paag_lt_s16(bar, middle[1]), 0);
      });
}

// Its input is also the plane that it changes. Whether a row arrives before or after a change does
// not matter.
PAAG_VX_STEP void link_edges(const Row* row) {
  const Window<1> window(row);
  const int width = row->width;
  slide<4>(
      words_of(row),
      [&](int i) { return Wide{window[0][i], window[-1][i] | window[0][i] | window[1][i]}; },
      [=](int i, Wide left, Wide middle, Wide right) {
        const Word near = before(left[1], middle[1]) | middle[1] | after(middle[1], right[1]);
        Word seeds = paag_eq_u8(middle[0], bytes(kWeak)) & near & bytes(kEdge);
        for (; __builtin_expect(seeds != 0, 0); seeds &= seeds - 1) {
          const int x = 4 * i + __builtin_ctz(seeds) / 8;
          if (x < width)
            follow(*static_cast<const paag_vx_plane*>(row->arguments), row->x + x, row->y);
        }
      });
}

}  // namespace paag::vx
