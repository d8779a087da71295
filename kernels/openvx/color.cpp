// Taking channels apart, putting them together, and converting between RGB and YUV.
#include "kernels/openvx/rows.h"

namespace paag::vx {
namespace {

// Four pixels of three or four bytes, each in a word.
INLINE Words<4> unpack(Words<4> pixels) { return pixels; }
INLINE Words<4> unpack(Words<3> rgb) {
  return {rgb[0], paag_align(rgb[0], rgb[1], 3), paag_align(rgb[1], rgb[2], 2), rgb[2] >> 8};
}

template <int Bytes>
INLINE Words<Bytes> pack(Words<4> p) {
  if constexpr (Bytes == 4) {
    return p;
  } else {
    return {paag_permute(p[0], p[1], 0x4210), paag_permute(p[1], p[2], 0x5421),
            paag_permute(p[2], p[3], 0x6542)};
  }
}

INLINE Wide zip(Word a, Word b) { return {paag_ziplo_u8(a, b), paag_ziphi_u8(a, b)}; }

INLINE Words<4> zip(Wide a, Wide b) {
  return {paag_ziplo_u8(a[0], b[0]), paag_ziphi_u8(a[0], b[0]), paag_ziplo_u8(a[1], b[1]),
          paag_ziphi_u8(a[1], b[1])};
}

INLINE Words<4> zip(Word a, Word b, Word c, Word d) { return zip(zip(a, c), zip(b, d)); }

// The second byte of each of four words.
INLINE Word second_bytes(Words<4> w) {
  return paag_odd_u8(paag_even_u16(w[0], w[1]), paag_even_u16(w[2], w[3]));
}

constexpr Word weights(int r, int g, int b) { return (r & 255) | (g & 255) << 8 | (b & 255) << 16; }

// BT.709 in 256ths. A signed byte cannot be 128, so the chroma is computed inverted.
template <int Bytes>
INLINE void to_yuv(const Row* row) {
  const auto* rgb = in<Words<Bytes>>(row, 0);
  Word *luma = out(row, 0), *blue = out(row, 1), *red = out(row, 2);
  const int words = words_of(row);
  _Pragma("unroll 2") for (int i = 0; i < words; ++i) {
    const Words<4> pixels = unpack(rgb[i]);
    Words<4> y, u, v;
    UNROLLED for (int k = 0; k < 4; ++k) {
      y[k] = paag_dot_u8(pixels[k], weights(54, 183, 19), 128);
      u[k] = paag_dot_s8(pixels[k], weights(29, 99, -128), 128 * 255);
      v[k] = paag_dot_s8(pixels[k], weights(-128, 116, 12), 128 * 255);
    }
    luma[i] = second_bytes(y);
    blue[i] = ~second_bytes(u);
    red[i] = ~second_bytes(v);
  }
}

// The domain is that of the chroma.
template <int Bytes, int Rows>
INLINE void to_rgb(const Row* row, const args::ToRgb& matrix) {
  const uint16_t *blue = in<uint16_t>(row, 1), *red = in<uint16_t>(row, 2);
  const Word* luma[Rows];
  Words<Bytes>* rgb[Rows];
  UNROLLED for (int dy = 0; dy < Rows; ++dy) {
    luma[dy] = in(row, 0, dy);
    rgb[dy] = out<Words<Bytes>>(row, 0, dy);
  }
  const auto term = [](Word chroma, int weight, Word sum) {
    return paag_mad_s16(chroma, halves(weight), sum);
  };
  const Word r0 = halves(64 - 128 * matrix.red_v), b0 = halves(64 - 128 * matrix.blue_u);
  const Word g0 = halves(64 - 128 * (matrix.green_u + matrix.green_v));
  for (int i = 0, pairs = (row->width + 1) / 2; i < pairs; ++i) {
    const Word u = paag_widenlo_u8(blue[i]), v = paag_widenlo_u8(red[i]);
    const Word r = paag_shr_s16(term(v, matrix.red_v, r0), 7);
    const Word g = paag_shr_s16(term(v, matrix.green_v, term(u, matrix.green_u, g0)), 7);
    const Word b = paag_shr_s16(term(u, matrix.blue_u, b0), 7);
    UNROLLED for (int dy = 0; dy < Rows; ++dy) {
      const Word even = luma[dy][i] & halves(255), odd = paag_shr_u16(luma[dy][i], 8);
      const auto plus = [=](Word offset) {
        return paag_narrow_u8(paag_add_s16(even, offset), paag_add_s16(odd, offset));
      };
      const Words<4> p = zip(plus(r), plus(g), plus(b), bytes(255));
      rgb[dy][i] = pack<Bytes>({p[0], p[2], p[1], p[3]});
    }
  }
}

template <int Bytes>
INLINE void to_rgb(const Row* row) {
  const auto matrix = arguments<args::ToRgb>(row);
  matrix.rows == 2 ? to_rgb<Bytes, 2>(row, matrix) : to_rgb<Bytes, 1>(row, matrix);
}

}  // namespace

// One byte out of every 2, 3 or 4.

PAAG_VX_STEP void extract_2(const Row* row) {
  if (arguments<args::Bytes>(row).count == 0) {
    return map<Wide, 32>(row, [](Wide a) { return paag_even_u8(a[0], a[1]); });
  }
  map<Wide, 32>(row, [](Wide a) { return paag_odd_u8(a[0], a[1]); });
}

PAAG_VX_STEP void extract_3(const Row* row) {
  const int which = arguments<args::Bytes>(row).count;
  const Word first = 0x0630 + 0x111 * which, second = which == 2 ? 0x7410 : 0x5210 + 0x1000 * which;
  map<Words<3>>(
      row, [=](Words<3> a) { return paag_permute(paag_permute(a[0], a[1], first), a[2], second); });
}

PAAG_VX_STEP void extract_4(const Row* row) {
  const Word pair = 0x40 + 0x11 * arguments<args::Bytes>(row).count;
  map<Words<4>>(row, [=](Words<4> a) {
    return paag_even_u16(paag_permute(a[0], a[1], pair), paag_permute(a[2], a[3], pair));
  });
}

PAAG_VX_STEP void combine_2(const Row* row) {
  map<Word, Word>(row, [](Word a, Word b) { return zip(a, b); });
}

PAAG_VX_STEP void combine_3(const Row* row) {
  const auto combine = [](Word r, Word g, Word b) {
    const Wide rg = zip(r, g);
    return Words<3>{paag_permute(rg[0], b, 0x2410),
                    paag_permute(paag_align(rg[0], rg[1], 3), b, 0x2150),
                    paag_permute(rg[1], b, 0x7326)};
  };
  transform<4, 16>(row->width, out<Words<3>>(row), combine, in(row, 0), in(row, 1), in(row, 2));
}

PAAG_VX_STEP void combine_4(const Row* row) {
  transform<4, 16>(
      row->width, out<Words<4>>(row),
      [](Word a, Word b, Word c, Word d) { return zip(a, b, c, d); }, in(row, 0), in(row, 1),
      in(row, 2), in(row, 3));
}

PAAG_VX_STEP void combine_422(const Row* row) {
  const auto with = [=](auto combine) __attribute__((always_inline)) {
    transform<4, 8>(row->width, out<Words<4>>(row), combine, in<Wide>(row, 0), in(row, 1),
                    in(row, 2));
  };
  if (arguments<args::Packed422>(row).luma_first) {
    return with([](Wide y, Word u, Word v) { return zip(y, zip(u, v)); });
  }
  with([](Wide y, Word u, Word v) { return zip(zip(u, v), y); });
}

PAAG_VX_STEP void rgb_to_rgbx(const Row* row) {
  map<Words<3>>(row, [](Words<3> rgb) {
    Words<4> pixels = unpack(rgb);
    UNROLLED for (Word& pixel : pixels.words) pixel |= 0xff000000;
    return pixels;
  });
}

PAAG_VX_STEP void rgbx_to_rgb(const Row* row) { map<Words<4>>(row, pack<3>); }
PAAG_VX_STEP void rgb_to_yuv(const Row* row) { to_yuv<3>(row); }
PAAG_VX_STEP void rgbx_to_yuv(const Row* row) { to_yuv<4>(row); }
PAAG_VX_STEP void yuv_to_rgb(const Row* row) { to_rgb<3>(row); }
PAAG_VX_STEP void yuv_to_rgbx(const Row* row) { to_rgb<4>(row); }

// Chroma from one subsampling to another. Means are rounded down.

PAAG_VX_STEP void chroma_444_to_420(const Row* row) {
  const auto sums = [](Word a, Word b) {
    return (a & halves(255)) + paag_shr_u16(a, 8) + (b & halves(255)) + paag_shr_u16(b, 8);
  };
  transform<4, 16>(
      row->width, out(row),
      [=](Wide a, Wide b) { return paag_even_u8(sums(a[0], b[0]) >> 2, sums(a[1], b[1]) >> 2); },
      in<Wide>(row, 0, 0), in<Wide>(row, 0, 1));
}

PAAG_VX_STEP void chroma_422_to_420(const Row* row) {
  transform<4, 16>(
      row->width, out(row), [](Word a, Word b) { return paag_avg_u8(a, b) - ((a ^ b) & bytes(1)); },
      in(row, 0, 0), in(row, 0, 1));
}

PAAG_VX_STEP void chroma_420_to_444(const Row* row) {
  for (int dy = 0; dy < 2; ++dy) {
    transform<4, 16>(
        row->width, out<Wide>(row, 0, dy), [](Word a) { return zip(a, a); }, in(row, 0));
  }
}

}  // namespace paag::vx
