// Kernels whose every output pixel is a simple function of the input pixels in its place.
#include "kernels/openvx/rows.h"

namespace paag::vx {
namespace {

using Packed = Word (*)(Word, Word);

template <Packed operation>
INLINE void on_bytes(const Row* row) {
  map<Word, Word, 32>(row, [](Word a, Word b) { return operation(a, b); });
}

template <Packed operation, class A = Wide, class B = Wide>
INLINE void on_halves(const Row* row) {
  map<A, B>(row, [](A a, B b) {
    return Wide{operation(widen(a)[0], widen(b)[0]), operation(widen(a)[1], widen(b)[1])};
  });
}

INLINE Word bit_and(Word a, Word b) { return a & b; }
INLINE Word bit_or(Word a, Word b) { return a | b; }
INLINE Word bit_xor(Word a, Word b) { return a ^ b; }

INLINE Word distance_s16(Word a, Word b) {
  return paag_subsat_s16(paag_max_s16(a, b), paag_min_s16(a, b));
}

INLINE bool saturates(const Row* row) { return arguments<args::Overflow>(row).saturate; }

template <class A, class B>
INLINE void add(const Row* row) {
  saturates(row) ? on_halves<paag_addsat_s16, A, B>(row) : on_halves<paag_add_s16, A, B>(row);
}

template <class A, class B>
INLINE void subtract(const Row* row) {
  saturates(row) ? on_halves<paag_subsat_s16, A, B>(row) : on_halves<paag_sub_s16, A, B>(row);
}

template <int Sign>
INLINE void saturating_s8(const Row* row) {
  map<int8_t, int8_t, 8>(row, [](int a, int b) { return int8_t(clamp(a + Sign * b, -128, 127)); });
}

template <class T>
INLINE void look_up(const Row* row) {
  const auto table = arguments<args::Table>(row);
  const T* zero = static_cast<const T*>(table.zero);
  if (sizeof(T) == 1 && table.highest == 255)
    return map<T>(row, [=](T value) { return zero[value]; });
  map<T, 8>(row, [=](T value) { return zero[clamp(value, table.lowest, table.highest)]; });
}

template <class From, class To>
INLINE void rescale(const Row* row) {
  const auto a = arguments<args::Rescale>(row);
  map<From, 8>(row, [=](From value) {
    return To(clamp(truncate((value * a.unit - a.offset) * a.factor), a.lowest, a.highest));
  });
}

}  // namespace

PAAG_VX_STEP void and_u8(const Row* row) { on_bytes<bit_and>(row); }
PAAG_VX_STEP void or_u8(const Row* row) { on_bytes<bit_or>(row); }
PAAG_VX_STEP void xor_u8(const Row* row) { on_bytes<bit_xor>(row); }
PAAG_VX_STEP void not_u8(const Row* row) {
  map<Word, 32>(row, [](Word a) { return ~a; });
}

PAAG_VX_STEP void min_u8(const Row* row) { on_bytes<paag_min_u8>(row); }
PAAG_VX_STEP void max_u8(const Row* row) { on_bytes<paag_max_u8>(row); }
PAAG_VX_STEP void absdiff_u8(const Row* row) { on_bytes<paag_absdiff_u8>(row); }
PAAG_VX_STEP void min_s16(const Row* row) { on_halves<paag_min_s16>(row); }
PAAG_VX_STEP void max_s16(const Row* row) { on_halves<paag_max_s16>(row); }
PAAG_VX_STEP void absdiff_s16(const Row* row) { on_halves<distance_s16>(row); }

PAAG_VX_STEP void add_u8_u8_u8(const Row* row) {
  saturates(row) ? on_bytes<paag_addsat_u8>(row) : on_bytes<paag_add_u8>(row);
}
PAAG_VX_STEP void add_s8_s8_s8(const Row* row) {
  saturates(row) ? saturating_s8<1>(row) : add_u8_u8_u8(row);
}
PAAG_VX_STEP void add_u8_u8_s16(const Row* row) { on_halves<paag_add_s16, Word, Word>(row); }
PAAG_VX_STEP void add_u8_s16_s16(const Row* row) { add<Word, Wide>(row); }
PAAG_VX_STEP void add_s16_u8_s16(const Row* row) { add<Wide, Word>(row); }
PAAG_VX_STEP void add_s16_s16_s16(const Row* row) { add<Wide, Wide>(row); }

PAAG_VX_STEP void subtract_u8_u8_u8(const Row* row) {
  saturates(row) ? on_bytes<paag_subsat_u8>(row) : on_bytes<paag_sub_u8>(row);
}
PAAG_VX_STEP void subtract_s8_s8_s8(const Row* row) {
  saturates(row) ? saturating_s8<-1>(row) : subtract_u8_u8_u8(row);
}
PAAG_VX_STEP void subtract_u8_u8_s16(const Row* row) { on_halves<paag_sub_s16, Word, Word>(row); }
PAAG_VX_STEP void subtract_u8_s16_s16(const Row* row) { subtract<Word, Wide>(row); }
PAAG_VX_STEP void subtract_s16_u8_s16(const Row* row) { subtract<Wide, Word>(row); }
PAAG_VX_STEP void subtract_s16_s16_s16(const Row* row) { subtract<Wide, Wide>(row); }

PAAG_VX_STEP void weighted_average(const Row* row) {
  const float alpha = arguments<args::Weight>(row).alpha, beta = 1 - alpha;
  map<uint8_t, uint8_t, 8>(row, [=](int a, int b) {
    // Each product is rounded, as in the standard's formula.
    const float first = alpha * a, second = beta * b;
    return uint8_t(int(first + second));
  });
}

PAAG_VX_STEP void depth_from_u8(const Row* row) {
  const int shift = arguments<args::Depth>(row).shift;
  map<Word>(row, [=](Word a) { return Wide{widen(a)[0] << shift, widen(a)[1] << shift}; });
}

PAAG_VX_STEP void depth_from_s16(const Row* row) {
  const auto [shift, saturate] = arguments<args::Depth>(row);
  if (!saturate) {
    return map<Wide>(row, [=](Wide a) { return paag_even_u8(a[0] >> shift, a[1] >> shift); });
  }
  map<Wide>(row, [=](Wide a) {
    return paag_narrow_u8(paag_shr_s16(a[0], shift), paag_shr_s16(a[1], shift));
  });
}

PAAG_VX_STEP void threshold_u8(const Row* row) {
  const auto range = arguments<args::Range>(row);
  const Word lowest = bytes(range.lowest), span = bytes(range.highest - range.lowest);
  const Word inside = bytes(range.inside), outside = bytes(range.outside);
  map<Word, 32>(row, [=](Word a) {
    return paag_bitsel(paag_lt_u8(span, paag_sub_u8(a, lowest)), outside, inside);
  });
}

PAAG_VX_STEP void threshold_s16(const Row* row) {
  const auto range = arguments<args::Range>(row);
  // The range is moved to begin at the lowest number.
  const Word offset = halves(range.lowest + 32768);
  const Word end = halves(range.highest - range.lowest - 32768);
  const Word inside = bytes(range.inside), outside = bytes(range.outside);
  const auto beyond = [=](Word a) { return paag_lt_s16(end, paag_sub_s16(a, offset)); };
  map<Wide>(row, [=](Wide a) {
    return paag_bitsel(paag_even_u8(beyond(a[0]), beyond(a[1])), outside, inside);
  });
}

PAAG_VX_STEP void look_up_u8(const Row* row) { look_up<uint8_t>(row); }
PAAG_VX_STEP void look_up_s16(const Row* row) { look_up<int16_t>(row); }

PAAG_VX_STEP void rescale_u8_8(const Row* row) { rescale<uint8_t, uint8_t>(row); }
PAAG_VX_STEP void rescale_s8_8(const Row* row) { rescale<int8_t, uint8_t>(row); }
PAAG_VX_STEP void rescale_s16_8(const Row* row) { rescale<int16_t, uint8_t>(row); }
PAAG_VX_STEP void rescale_u8_16(const Row* row) { rescale<uint8_t, int16_t>(row); }
PAAG_VX_STEP void rescale_s8_16(const Row* row) { rescale<int8_t, int16_t>(row); }
PAAG_VX_STEP void rescale_s16_16(const Row* row) { rescale<int16_t, int16_t>(row); }

PAAG_VX_STEP void copy_pixels(const Row* row) {
  transform<4, 32>(
      row->width * arguments<args::Bytes>(row).count, out(row), [](Word a) { return a; },
      in(row, 0));
}

}  // namespace paag::vx
