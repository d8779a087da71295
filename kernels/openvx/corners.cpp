// The corner detectors of Rosten and Drummond (FAST), and of Harris and Stephens.
#include "kernels/openvx/points.h"

namespace paag::vx {
namespace {

using args::Candidate;
using Packed = Word (*)(Word, Word);

constexpr args::Tap kCircle[16] = {{0, -3}, {1, -3},  {2, -2},  {3, -1}, {3, 0},  {3, 1},
                                   {2, 2},  {1, 3},   {0, 3},   {-1, 3}, {-2, 2}, {-3, 1},
                                   {-3, 0}, {-3, -1}, {-2, -2}, {-1, -3}};

// The best, over all arcs of 9, of the arc's worst pixel. Two neighbouring arcs share 8 pixels.
template <Packed worse, Packed better>
INLINE Word best_arc(const Word* ring) {
  Word twos[8], fours[8], best = 0;
  UNROLLED for (int k = 0; k < 8; ++k) twos[k] = worse(ring[2 * k + 1], ring[(2 * k + 2) % 16]);
  UNROLLED for (int k = 0; k < 8; ++k) fours[k] = worse(twos[k], twos[(k + 1) % 8]);
  UNROLLED for (int k = 0; k < 8; ++k) {
    const Word arc =
        worse(worse(fours[k], fours[(k + 2) % 8]), better(ring[2 * k], ring[(2 * k + 9) % 16]));
    best = k == 0 ? arc : better(best, arc);
  }
  return best;
}

INLINE Word contrast(Word brightest, Word centre, Word darkest) {
  return paag_max_u8(paag_subsat_u8(brightest, centre), paag_subsat_u8(centre, darkest));
}

// The sums of a column's products of gradients.
struct Tensor {
  int xx, xy, yy;
};

template <int Radius>
INLINE void harris_response(const Row* row) {
  const auto a = arguments<args::HarrisResponse>(row);
  const Window<Radius> xs(row, 0), ys(row, 1);
  // Of the two columns in word i. A dot product takes two rows at once.
  const auto columns = [&](int i, Tensor* to) __attribute__((always_inline)) {
    to[0] = to[1] = {};
    UNROLLED for (int dy = -Radius; dy <= Radius; dy += 2) {
      const Word x_below = dy < Radius ? xs[dy + 1][i] : 0,
                 y_below = dy < Radius ? ys[dy + 1][i] : 0;
      UNROLLED for (int k = 0; k < 2; ++k) {
        const Word x = (k ? paag_odd_u16 : paag_even_u16)(xs[dy][i], x_below);
        const Word y = (k ? paag_odd_u16 : paag_even_u16)(ys[dy][i], y_below);
        to[k] = {int(paag_dot_s16(x, x, to[k].xx)), int(paag_dot_s16(x, y, to[k].xy)),
                 int(paag_dot_s16(y, y, to[k].yy))};
      }
    }
  };
  constexpr int side = (Radius + 1) / 2, kept = 4 * side;
  Tensor recent[kept + 4];
  UNROLLED for (int k = 0; k < 2 * side; ++k) columns(k - side, recent + 2 * k);
  float* to = out<float>(row);
  for (int i = 0, pairs = (row->width + 1) / 2; i < pairs; i += 2, to += 4) {
    columns(i + side, recent + kept);
    columns(i + side + 1, recent + kept + 2);
    float responses[4];
    UNROLLED for (int k = 0; k < 4; ++k) {
      Tensor sum{};
      UNROLLED for (int dx = -Radius; dx <= Radius; ++dx) {
        const Tensor& column = recent[2 * side + k + dx];
        sum = {sum.xx + column.xx, sum.xy + column.xy, sum.yy + column.yy};
      }
      const float xx = sum.xx, xy = sum.xy, yy = sum.yy, trace = xx + yy;
      const float response = (xx * yy - xy * xy - a.sensitivity * trace * trace) * a.unit;
      responses[k] = response > a.threshold ? response : 0;
    }
    UNROLLED for (int k = 0; k < 4; ++k) to[k] = responses[k];
    UNROLLED for (int k = 0; k < kept; ++k) {
      recent[k] = {opaque(recent[k + 4].xx), opaque(recent[k + 4].xy), opaque(recent[k + 4].yy)};
    }
  }
}

INLINE bool precedes(Candidate a, Candidate b) {
  return (a.strength > b.strength) | ((a.strength == b.strength) & (a.place < b.place));
}

// A merge sort by all workers. Gives the buffer that holds the result.
INLINE Candidate* sort(Candidate* from, Candidate* to, int count) {
  for (int run = 1; run < count; run *= 2) {
    const Share merges((count + 2 * run - 1) / (2 * run));
    for (int merge = merges.begin; merge < merges.end; ++merge) {
      const int begin = merge * 2 * run;
      const Candidate *a = from + begin, *middle = from + min(begin + run, count), *b = middle;
      const Candidate* end = from + min(begin + 2 * run, count);
      Candidate* next = to + begin;
      while (a < middle && b < end) {
        const bool second = precedes(*b, *a);
        *next++ = *(second ? b : a);
        a += !second;
        b += second;
      }
      while (a < middle) *next++ = *a++;
      while (b < end) *next++ = *b++;
    }
    paag_barrier();
    Candidate* merged = to;
    to = from;
    from = merged;
  }
  return from;
}

// A corner that was kept, in the list of its cell. Links count from 1.
struct Kept {
  uint32_t place, next;
};

INLINE bool is_crowded(const args::Corners& a, const uint32_t* cell, const Kept* kept, Word place) {
  const unsigned least = __builtin_ceilf(a.distance * a.distance);
  uint32_t links[9];
  UNROLLED for (int k = 0; k < 9; ++k) links[k] = cell[(k / 3 - 1) * a.cells_across + k % 3 - 1];
  UNROLLED for (uint32_t link : links) {
    for (; link; link = kept[link - 1].next) {
      const Word apart = paag_sub_s16(place, kept[link - 1].place);
      if (paag_dot_s16(apart, apart, 0) < least) return true;
    }
  }
  return false;
}

}  // namespace

// Gives a corner 1 more than the highest threshold at which it is one, and other pixels 0.
PAAG_VX_STEP void fast_strength(const Row* row) {
  const auto [region, least] = arguments<args::Fast>(row);
  const Window<3> window(row);
  const Word threshold = bytes(least);
  Word* to = out(row);
  const int width = row->width;
  for (int i = 0, words = words_of(row); i < words; ++i) {
    const auto at = [&](int k) { return window.at(i, kCircle[k].dx, kCircle[k].dy); };
    const Word centre = window[0][i], north = at(0), east = at(4), south = at(8), west = at(12);
    // Every arc holds one of each two opposite points.
    Word strength =
        contrast(paag_min_u8(paag_max_u8(north, south), paag_max_u8(east, west)), centre,
                 paag_max_u8(paag_min_u8(north, south), paag_min_u8(east, west)));
    Word is_corner = paag_lt_u8(threshold, strength);
    if (is_corner) {
      Word ring[16];
      UNROLLED for (int k = 0; k < 16; ++k) INLINED ring[k] = at(k);
      strength = contrast(best_arc<paag_min_u8, paag_max_u8>(ring), centre,
                          best_arc<paag_max_u8, paag_min_u8>(ring));
      is_corner = paag_lt_u8(threshold, strength);
    }
    to[i] = strength & is_corner;
  }
  const bool inside = row->y >= region.top && row->y < region.bottom;
  const int left = inside ? min(region.left - row->x, width) : width, right = region.right - row->x;
  uint8_t* pixels = out<uint8_t>(row);
  for (int x = 0; x < left; ++x) pixels[x] = 0;
  for (int x = max(right, 0); x < width; ++x) pixels[x] = 0;
}

PAAG_VX_STEP void count_marks(const Row* row) {
  uint32_t count = 0;
  const auto take = [&](Word pixels) {
    count = paag_dot_u8(paag_min_u8(pixels, bytes(1)), bytes(1), count);
  };
  visit<uint8_t>(row, take, take);
  if (count) atomic_add(arguments<args::Counts>(row).counts + row->y, count);
}

PAAG_VX_STEP void list_keypoints(const args::Marks* a) {
  collect<uint8_t>(
      paag_vx_plane(a->marks), args::Points(a->points), [](int mark) { return mark != 0; },
      [](int x, int y, int mark) { return keypoint(x, y, mark - 1); });
}

PAAG_VX_STEP void list_coordinates(const args::Marks* a) {
  collect<uint8_t>(
      paag_vx_plane(a->marks), args::Points(a->points), [](int mark) { return mark != 0; },
      [](int x, int y, int) { return args::Coordinates{x, y}; });
}

PAAG_VX_STEP void harris_response_3(const Row* row) { harris_response<1>(row); }
PAAG_VX_STEP void harris_response_5(const Row* row) { harris_response<2>(row); }
PAAG_VX_STEP void harris_response_7(const Row* row) { harris_response<3>(row); }

// Lists the local maxima, in any order. No two are neighbours, which bounds their number.
PAAG_VX_STEP void harris_candidates(const Row* row) {
  const auto& a = *static_cast<const args::Corners*>(row->arguments);
  if (row->y < a.region.top || row->y >= a.region.bottom) return;
  const Window<1, float> v(row);
  const Word* bits = in(row, 0);
  const int end = min(row->width, a.region.right - row->x);
  for (int group = max(a.region.left - row->x, 0); group < end; group += 8) {
    Word any = 0;
    UNROLLED for (int k = 0; k < 8; ++k) any |= bits[group + k];
    if (!any) continue;
    for (int x = group; x < min(group + 8, end); ++x) {
      const float here = v[0][x];
      if (here == 0 || here < v[0][x - 1] || here <= v[0][x + 1]) continue;
      const auto highest = [&](int dy) {
        return __builtin_fmaxf(__builtin_fmaxf(v[dy][x - 1], v[dy][x]), v[dy][x + 1]);
      };
      if (here < highest(-1) || here <= highest(1)) continue;
      a.candidates[atomic_add(a.count, 1)] = {Word(row->y) << 16 | (row->x + x), here};
    }
  }
}

// From the strongest down, keeps each candidate that no kept one is near.
PAAG_VX_STEP void harris_select(const args::Corners* from) {
  const auto a = *from;
  const int count = *a.count;
  const Candidate* sorted = sort(a.candidates, a.spare, count);
  if (paag_id() != 0) return;
  auto* kept = reinterpret_cast<Kept*>(sorted == a.spare ? a.candidates : a.spare);
  uint32_t total = 0;
  for (int i = 0; i < count; ++i) {
    const auto [place, strength] = sorted[i];
    const int x = place & 0xffff, y = place >> 16;
    uint32_t* cell = a.cells + ((y >> a.cell_shift) + 1) * a.cells_across + (x >> a.cell_shift) + 1;
    if (is_crowded(a, cell, kept, place)) continue;
    if (total < a.points.capacity) {
      items<args::Keypoint>(a.points.array)[total] = keypoint(x, y, strength);
    }
    kept[total] = {place, *cell};
    *cell = ++total;
  }
  set_total(a.points, total);
}

}  // namespace paag::vx
