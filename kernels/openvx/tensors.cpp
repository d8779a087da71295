// Copies between layouts, and the product of matrices.
#include "kernels/openvx/rows.h"

namespace paag::vx {
namespace {

template <class T>
INLINE void copy_run(const uint8_t* from, uint8_t* to, int count, args::Dimension step) {
  for (; count >= 4; count -= 4) {
    T values[4];
    UNROLLED for (T& value : values) {
      value = *reinterpret_cast<const T*>(from);
      from += step.from_stride;
    }
    UNROLLED for (const T value : values) {
      *reinterpret_cast<T*>(to) = value;
      to += step.to_stride;
    }
  }
  for (; count > 0; --count, from += step.from_stride, to += step.to_stride) {
    *reinterpret_cast<T*>(to) = *reinterpret_cast<const T*>(from);
  }
}

// The first two dimensions go in tiles, so that a transposition uses all of each line it loads.
template <class T>
INLINE void copy_tiles(const args::StridedCopy& a) {
  constexpr int tile = 32;
  const args::Dimension across = a.dimensions[0], down = a.dimensions[1];
  const int tile_width = down.size == 1 ? tile * tile : tile;
  const int tiles_across = (across.size + tile_width - 1) / tile_width;
  const int tiles_down = (down.size + tile - 1) / tile;
  int count = tiles_across * tiles_down;
  for (int k = 2; k < args::kMostDimensions; ++k) count *= a.dimensions[k].size;
  const Share tiles(count);
  for (int index = tiles.begin; index < tiles.end; ++index) {
    const int x = index % tiles_across * tile_width, y = index / tiles_across % tiles_down * tile;
    const uint8_t* from = a.from + x * across.from_stride + y * down.from_stride;
    uint8_t* to = a.to + x * across.to_stride + y * down.to_stride;
    for (int k = 2, rest = index / tiles_across / tiles_down; rest > 0; ++k) {
      const args::Dimension outer = a.dimensions[k];
      from += rest % outer.size * outer.from_stride;
      to += rest % outer.size * outer.to_stride;
      rest /= outer.size;
    }
    for (int rows = min(tile, down.size - y); rows > 0; --rows) {
      copy_run<T>(from, to, min(tile_width, across.size - x), across);
      from += down.from_stride;
      to += down.to_stride;
    }
  }
}

// A sum of products is taken as `weight` * high + low, so that the dot instructions serve and
// neither part overflows within a run of words.
struct U8 {
  using Element = uint8_t;
  static constexpr int weight = 0, one = 1, lowest = 0, highest = 255;
  static INLINE int high(Word, Word, int) { return 0; }
  static INLINE int low(Word a, Word b, int sum) { return paag_dot_u8(a, b, sum); }
};

struct S8 {
  using Element = int8_t;
  static constexpr int weight = -1, one = 1, lowest = -128, highest = 127;
  static INLINE int high(Word a, Word b, int sum) { return paag_dot_s8(a & bytes(128), b, sum); }
  static INLINE int low(Word a, Word b, int sum) { return paag_dot_s8(a & bytes(127), b, sum); }
};

struct Q78 {
  using Element = int16_t;
  static constexpr int weight = 256, one = 256, lowest = -32768, highest = 32767;
  static INLINE int high(Word a, Word b, int sum) {
    return paag_dot_s16(paag_shr_s16(a, 8), b, sum);
  }
  static INLINE int low(Word a, Word b, int sum) { return paag_dot_s16(a & halves(255), b, sum); }
};

template <class Type>
INLINE typename Type::Element& element(const args::Matrix& matrix, int x, int y) {
  return *reinterpret_cast<typename Type::Element*>(matrix.elements + x * matrix.stride_x +
                                                    y * matrix.stride_y);
}

constexpr int kRows = args::kProductRows, kColumns = args::kProductColumns;
constexpr int kBlock = kRows * kColumns;

// Adds the products of words `begin` to `end` to a block's sums.
template <class Type, class Total>
INLINE void add_products(const args::Product& a, int left, int top, int begin, int end,
                         Total* totals) {
  int highs[kBlock] = {}, lows[kBlock] = {};
  for (int i = begin; i < end; ++i) {
    UNROLLED for (int k = 0; k < kBlock; ++k) {
      const Word p = (a.left + (top + k / kColumns) * a.words)[i];
      const Word q = (a.right + (left + k % kColumns) * a.words)[i];
      highs[k] = Type::high(p, q, highs[k]);
      lows[k] = Type::low(p, q, lows[k]);
    }
  }
  UNROLLED for (int k = 0; k < kBlock; ++k) totals[k] += Total(highs[k]) * Type::weight + lows[k];
}

template <class Type>
INLINE void multiply_block(const args::Product& a, int left, int top) {
  int sums[kBlock] = {};
  if constexpr (sizeof(typename Type::Element) == 1) {
    add_products<Type>(a, left, top, 0, a.words, sums);
  } else {
    constexpr int kRun = 128;
    int64_t totals[kBlock] = {};
    for (int i = 0; i < a.words; i += kRun)
      add_products<Type>(a, left, top, i, min(i + kRun, a.words), totals);
    UNROLLED for (int k = 0; k < kBlock; ++k) sums[k] =
        min<int64_t>(max<int64_t>(totals[k], -(1 << 30)), 1 << 30);
  }
  // The last row and column repeat where the block juts out, and are stored last.
  UNROLLED for (int k = kBlock - 1; k >= 0; --k) {
    const int x = min(left + k % kColumns, a.width - 1), y = min(top + k / kColumns, a.height - 1);
    const int sum = sums[k] + element<Type>(a.addend, x, y) * Type::one;
    element<Type>(a.output, x, y) =
        clamp((sum + Type::one / 2) / Type::one, Type::lowest, Type::highest);
  }
}

// In strips, whose part of the right factor stays in the cache.
template <class Type>
INLINE void multiply(const args::Product a) {
  constexpr int kStrip = 8 * kColumns;
  const int down = (a.height + kRows - 1) / kRows;
  const Share pieces((a.width + kStrip - 1) / kStrip * down);
  for (int piece = pieces.begin; piece < pieces.end; ++piece) {
    const int left = piece / down * kStrip, top = piece % down * kRows;
    for (int x = left; x < min(left + kStrip, a.width); x += kColumns)
      multiply_block<Type>(a, x, top);
  }
}

}  // namespace

PAAG_VX_STEP void copy_strided(const args::StridedCopy* a) {
  a->element_bytes == 1 ? copy_tiles<uint8_t>(*a) : copy_tiles<uint16_t>(*a);
}

PAAG_VX_STEP void multiply_matrices_u8(const args::Product* a) { multiply<U8>(*a); }
PAAG_VX_STEP void multiply_matrices_s8(const args::Product* a) { multiply<S8>(*a); }
PAAG_VX_STEP void multiply_matrices_s16(const args::Product* a) { multiply<Q78>(*a); }

}  // namespace paag::vx
