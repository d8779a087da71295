// Arithmetic on the four bytes (a0 to a3, in memory order) or the two halves of a word.
// Each function is one instruction; docs/pixels.md has the details.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The compiler knows __paag_NAME, which has no address. The inline function gives it one.
#define PAAG_PIXELS_INLINE static __inline__ __attribute__((always_inline, nodebug, unused))
#define PAAG_PIXELS(name, parameters, arguments) \
  uint32_t __paag_##name parameters;             \
  PAAG_PIXELS_INLINE uint32_t paag_##name parameters { return __paag_##name arguments; }
#define PAAG_PIXELS_2(name) PAAG_PIXELS(name, (uint32_t a, uint32_t b), (a, b))
#define PAAG_PIXELS_3(name) PAAG_PIXELS(name, (uint32_t a, uint32_t b, uint32_t c), (a, b, c))

// Four unsigned bytes

PAAG_PIXELS_2(add_u8)      // wraps
PAAG_PIXELS_2(sub_u8)      // wraps
PAAG_PIXELS_2(addsat_u8)   // at most 255
PAAG_PIXELS_2(subsat_u8)   // at least 0
PAAG_PIXELS_2(min_u8)      // the smaller
PAAG_PIXELS_2(max_u8)      // the larger
PAAG_PIXELS_2(absdiff_u8)  // |a - b|
PAAG_PIXELS_2(avg_u8)      // (a + b + 1) / 2
PAAG_PIXELS_2(eq_u8)       // 0xff or 0
PAAG_PIXELS_2(lt_u8)       // 0xff or 0
PAAG_PIXELS_3(mix_u8)      // (a * (255 - c) + b * c) / 255, to the nearest

// a * b / 255, to the nearest
PAAG_PIXELS_INLINE uint32_t paag_scale_u8(uint32_t a, uint32_t b) { return paag_mix_u8(0, a, b); }

// Two halves

PAAG_PIXELS_2(add_s16)                   // wraps
PAAG_PIXELS_2(sub_s16)                   // wraps
PAAG_PIXELS_2(addsat_s16)                // from -32768 to 32767
PAAG_PIXELS_2(subsat_s16)                // from -32768 to 32767
PAAG_PIXELS_2(min_s16)                   // the smaller
PAAG_PIXELS_2(max_s16)                   // the larger
PAAG_PIXELS_2(eq_s16)                    // 0xffff or 0
PAAG_PIXELS_2(lt_s16)                    // 0xffff or 0
PAAG_PIXELS(abs_s16, (uint32_t a), (a))  // -32768 stays
PAAG_PIXELS_2(shl_s16)                   // both halves by b % 16
PAAG_PIXELS_2(shr_u16)                   // the same, with zeros from the left
PAAG_PIXELS_2(shr_s16)                   // the same, with the sign
PAAG_PIXELS_2(mulh_u16)                  // a * b >> 16
PAAG_PIXELS_3(mad_s16)                   // a * b + c; wraps

PAAG_PIXELS_INLINE uint32_t paag_mul_s16(uint32_t a, uint32_t b) { return paag_mad_s16(a, b, 0); }

// The sum of the products of a's and b's elements, plus the word c

PAAG_PIXELS_3(dot_u8)   // unsigned bytes
PAAG_PIXELS_3(dot_s8)   // a's unsigned bytes and b's signed ones
PAAG_PIXELS_3(dot_s16)  // signed halves

// Moving

PAAG_PIXELS_2(ziplo_u8)  // a0 b0 a1 b1
PAAG_PIXELS_2(ziphi_u8)  // a2 b2 a3 b3
PAAG_PIXELS_2(even_u8)   // a0 a2 b0 b2
PAAG_PIXELS_2(odd_u8)    // a1 a3 b1 b3
PAAG_PIXELS_2(even_u16)  // a0 a1 b0 b1
PAAG_PIXELS_2(odd_u16)   // a2 a3 b2 b3
PAAG_PIXELS_3(align)     // the four from number c % 4 of a0 a1 a2 a3 b0 b1 b2 b3
PAAG_PIXELS_3(permute)   // byte i is the one of those eight that c's nibble i names; 8 gives 0
PAAG_PIXELS_3(bitsel)    // (a & b) | (~a & c)

PAAG_PIXELS_INLINE uint32_t paag_widenlo_u8(uint32_t a) { return paag_ziplo_u8(a, 0); }
PAAG_PIXELS_INLINE uint32_t paag_widenhi_u8(uint32_t a) { return paag_ziphi_u8(a, 0); }

// Byte n % 4, alone and four times. These are one instruction if n is a constant.
PAAG_PIXELS_INLINE uint32_t paag_byte(uint32_t a, uint32_t n) { return a >> n % 4 * 8 & 255; }
PAAG_PIXELS_INLINE uint32_t paag_splat(uint32_t a, uint32_t n) {
  return paag_permute(a, 0, n % 4 * 0x1111);
}

// Saturating

PAAG_PIXELS_2(narrow_u8)   // the signed halves of a, then of b, to four bytes
PAAG_PIXELS_2(narrow_s16)  // the signed words a and b to two halves

int32_t __paag_sat_u8(int32_t a), __paag_sat_s16(int32_t a);
PAAG_PIXELS_INLINE uint32_t paag_sat_u8(int32_t a) { return (uint32_t)__paag_sat_u8(a); }
PAAG_PIXELS_INLINE int32_t paag_sat_s16(int32_t a) { return __paag_sat_s16(a); }

#undef PAAG_PIXELS_3
#undef PAAG_PIXELS_2
#undef PAAG_PIXELS
#undef PAAG_PIXELS_INLINE

#ifdef __cplusplus
}
#endif
