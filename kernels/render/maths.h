// Vectors, quick powers and the packing of colours.
#pragma once

#include <paag_pixels.h>

#include "kernels/abi/render.h"

#define PAAG_INLINE [[gnu::always_inline]] inline

namespace paag::render {

template <class T>
PAAG_INLINE T min(T a, T b) {
  return __builtin_elementwise_min(a, b);
}

template <class T>
PAAG_INLINE T max(T a, T b) {
  return __builtin_elementwise_max(a, b);
}

// A NaN gives `low`.
template <class T>
PAAG_INLINE T clamp(T value, T low, T high) {
  return min(max(value, low), high);
}

PAAG_INLINE float abs(float value) { return __builtin_fabsf(value); }
PAAG_INLINE float floor(float value) { return __builtin_floorf(value); }
PAAG_INLINE float fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }

// Unlike a cast, this is defined for every float: it saturates, and a NaN gives 0.
PAAG_INLINE int32_t truncate(float value) {
  int32_t whole;
  asm("ftoi %0, %1" : "=r"(whole) : "r"(value));
  return whole;
}

// For values known to be within the range of the result.
PAAG_INLINE int32_t nearest(float value) { return static_cast<int32_t>(__builtin_rintf(value)); }

PAAG_INLINE Vec3 xyz(const Vec4& v) { return {v.x, v.y, v.z}; }
PAAG_INLINE Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
PAAG_INLINE Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
PAAG_INLINE Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
PAAG_INLINE Vec3 operator*(Vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
PAAG_INLINE Vec4 operator-(Vec4 a, Vec4 b) { return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }

// a * k + b
PAAG_INLINE Vec3 fma(Vec3 a, float k, Vec3 b) {
  return {fma(a.x, k, b.x), fma(a.y, k, b.y), fma(a.z, k, b.z)};
}
PAAG_INLINE Vec4 fma(Vec4 a, float k, Vec4 b) {
  return {fma(a.x, k, b.x), fma(a.y, k, b.y), fma(a.z, k, b.z), fma(a.w, k, b.w)};
}

PAAG_INLINE float dot(Vec3 a, Vec3 b) { return fma(a.z, b.z, fma(a.y, b.y, a.x * b.x)); }
PAAG_INLINE float dot(Vec4 a, Vec4 b) {
  return fma(a.z, b.z, fma(a.y, b.y, fma(a.x, b.x, a.w * b.w)));
}

PAAG_INLINE Vec4 operator*(const Matrix& m, Vec4 v) {
  return {dot(m.rows[0], v), dot(m.rows[1], v), dot(m.rows[2], v), dot(m.rows[3], v)};
}

PAAG_INLINE float inverse_length(Vec3 v) { return 1 / __builtin_sqrtf(dot(v, v)); }
PAAG_INLINE Vec3 unit(Vec3 v) { return v * inverse_length(v); }

// a * b - c * d with the right sign always, since the second product's rounding is made good.
PAAG_INLINE float determinant(float a, float b, float c, float d) {
  const float product = c * d;
  return fma(a, b, -product) - fma(c, d, -product);
}

inline constexpr int kMantissaBits = 23;

// For x up to 0, to 1 part in 10,000. The polynomial is Taylor's, around the nearest whole number.
PAAG_INLINE float exp2(float x) {
  x = max(x, -100.0F);
  const float whole = __builtin_rintf(x);
  const float f = x - whole;
  const float square = f * f;
  const float high = fma(square, 0.0096181F, fma(f, 0.0555041F, 0.2402265F));
  const float power = fma(square, high, fma(f, 0.6931472F, 1.0F));
  const auto exponent = static_cast<uint32_t>(static_cast<int32_t>(whole));
  return __builtin_bit_cast(float,
                            __builtin_bit_cast(uint32_t, power) + (exponent << kMantissaBits));
}

// For x from 0 to 1, and an exponent from 0 to 128. The logarithm is the series of artanh.
PAAG_INLINE float power(float x, float exponent) {
  constexpr int32_t kRootOfHalf = 0x3f3504f3;
  const int32_t bits = __builtin_bit_cast(int32_t, x);
  const int32_t whole = (bits - kRootOfHalf) >> kMantissaBits;
  const float mantissa = __builtin_bit_cast(float, bits - (whole << kMantissaBits));
  const float r = (mantissa - 1) / (mantissa + 1);
  const float logarithm = fma(r, fma(r * r, 0.9790F, 2.8853901F), static_cast<float>(whole));
  return exp2(logarithm * exponent);
}

// Parts from 0 to 256 lose their fractions; others saturate.
PAAG_INLINE uint32_t pack(Vec4 colour) {
  return paag_narrow_u8(paag_narrow_s16(truncate(colour.x), truncate(colour.y)),
                        paag_narrow_s16(truncate(colour.z), truncate(colour.w)));
}

}  // namespace paag::render
