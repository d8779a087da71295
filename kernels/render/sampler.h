// Filtered look-ups in a mip-mapped texture, with weights of 8 bits.
#pragma once

#include "kernels/render/maths.h"

namespace paag::render {

class Sampler {
 public:
  explicit Sampler(const Texture& texture)
      : texture_(texture),
        repeats_(texture.wrap_s == Wrap::Repeat && texture.wrap_t == Wrap::Repeat) {}

  bool needs_detail() const {
    return texture_.mipmap != Mipmap::None || texture_.minify_linear != texture_.magnify_linear;
  }

  // Chooses filter and levels from the square of the texels that one pixel spans.
  PAAG_INLINE void set_detail(float span_squared) {
    // A float's bits are its logarithm, taken as straight between powers of two.
    constexpr int32_t kOne = 0x3f800000;
    const int32_t detail =
        (__builtin_bit_cast(int32_t, span_squared) - kOne) >> (kMantissaBits + 1 - kWeightBits);
    linear_ = detail >= 0 ? texture_.minify_linear : texture_.magnify_linear;
    const int32_t rounding = texture_.mipmap == Mipmap::Nearest ? kWhole / 2 : 0;
    const int32_t level = clamp<int32_t>(detail + rounding, 0, texture_.last_level << kWeightBits);
    level_ = texture_.levels + (level >> kWeightBits);
    coarser_ = texture_.mipmap == Mipmap::Linear ? level & (kWhole - 1) : 0;
  }

  PAAG_INLINE uint32_t sample(float s, float t) const {
    s = reduced(s, repeats_ ? Wrap::Repeat : texture_.wrap_s);
    t = reduced(t, repeats_ ? Wrap::Repeat : texture_.wrap_t);
    uint32_t colour = 0;
    uint32_t share = kWhole;
#pragma nounroll
    for (const Level* level = level_; level <= level_ + (coarser_ != 0); ++level) {
      const uint32_t found = linear_ ? bilinear(*level, s, t) : closest(*level, s, t);
      colour = between(colour, found, share);
      share = coarser_;
    }
    return colour;
  }

 private:
  static constexpr int kWeightBits = 8;
  static constexpr int32_t kWhole = 1 << kWeightBits;

  // `share` is b's, in 256ths; paag_mix_u8 counts in 255ths.
  PAAG_INLINE static uint32_t between(uint32_t a, uint32_t b, uint32_t share) {
    return paag_mix_u8(a, b, paag_splat(share - (share > kWhole / 2), 0));
  }

  // From 0 to 1, whatever comes in.
  PAAG_INLINE static float reduced(float at, Wrap wrap) {
    if (wrap == Wrap::Repeat) at -= floor(at);
    if (wrap == Wrap::Mirror) at = abs(at - 2 * __builtin_rintf(at * 0.5F));
    return clamp(at, 0.0F, 1.0F);
  }

  PAAG_INLINE static uint32_t closest(const Level& level, float s, float t) {
    const int32_t x = min(static_cast<int32_t>(s * level.width), level.width - 1);
    const int32_t y = min(static_cast<int32_t>(t * level.height), level.height - 1);
    return level.texels[y * level.width + x];
  }

  // The two texels around a coordinate, and the second's share.
  struct Pair {
    PAAG_INLINE Pair(float at, int32_t size, bool repeats) {
      const int32_t scaled = static_cast<int32_t>(fma(at, size << kWeightBits, 0.5F)) - kWhole / 2;
      share = scaled & (kWhole - 1);
      first = scaled >> kWeightBits;
      second = first + 1;
      before = first < 0;
      beyond = second == size;
      if (before) first = repeats ? size - 1 : 0;
      if (beyond) second = repeats ? 0 : size - 1;
    }

    int32_t first, second, share;
    bool before, beyond;
  };

  PAAG_INLINE uint32_t bilinear(const Level& level, float s, float t) const {
    const Pair x(s, level.width, texture_.wrap_s == Wrap::Repeat);
    const Pair y(t, level.height, texture_.wrap_t == Wrap::Repeat);
    const uint32_t* low = level.texels + y.first * level.width;
    const uint32_t* high = level.texels + y.second * level.width;
    uint32_t texels[2][2] = {{low[x.first], low[x.second]}, {high[x.first], high[x.second]}};
    if (!repeats_ & (x.before | x.beyond | y.before | y.beyond)) [[unlikely]] {
      const bool across = texture_.wrap_s == Wrap::Clamp, down = texture_.wrap_t == Wrap::Clamp;
      if (across & x.before) texels[0][0] = texels[1][0] = texture_.border;
      if (across & x.beyond) texels[0][1] = texels[1][1] = texture_.border;
      if (down & y.before) texels[0][0] = texels[0][1] = texture_.border;
      if (down & y.beyond) texels[1][0] = texels[1][1] = texture_.border;
    }
    return between(between(texels[0][0], texels[0][1], x.share),
                   between(texels[1][0], texels[1][1], x.share), y.share);
  }

  const Texture& texture_;
  bool repeats_;
  bool linear_ = texture_.magnify_linear;
  const Level* level_ = texture_.levels;
  uint32_t coarser_ = 0;  // the share of the next level
};

}  // namespace paag::render
