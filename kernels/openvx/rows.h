// The loops that row functions are made of.
#pragma once

#include <paag.h>
#include <paag_pixels.h>

#include "kernels/abi/openvx_arguments.h"

#define UNROLLED _Pragma("unroll")
#define INLINE __attribute__((always_inline)) inline
#define INLINED [[clang::always_inline]]

namespace paag::vx {

using Row = paag_vx_row;
using Word = uint32_t;

template <int N>
struct Words {
  Word words[N];
  INLINE Word& operator[](int i) { return words[i]; }
  INLINE Word operator[](int i) const { return words[i]; }
};

// Four pixels of 16 bits.
using Wide = Words<2>;

template <class T>
INLINE constexpr T min(T a, T b) {
  return b < a ? b : a;
}

template <class T>
INLINE constexpr T max(T a, T b) {
  return a < b ? b : a;
}

INLINE int clamp(int value, int lowest, int highest) { return min(max(value, lowest), highest); }
INLINE constexpr Word bytes(int value) { return (value & 0xff) * 0x01010101U; }
INLINE constexpr Word halves(int value) { return (value & 0xffff) * 0x00010001U; }
INLINE Wide widen(Word pixels) { return {paag_widenlo_u8(pixels), paag_widenhi_u8(pixels)}; }
INLINE Wide widen(Wide pixels) { return pixels; }

// Keeps the optimiser from rearranging arithmetic across this value.
template <class T>
INLINE T opaque(T value) {
  asm("" : "+r"(value));
  return value;
}

// The instruction, which saturates where a cast would be undefined.
INLINE int truncate(float value) {
  int whole;
  asm("ftoi %0, %1" : "=r"(whole) : "r"(value));
  return whole;
}

// A copy, since stores of bytes could alias the original.
template <class T>
INLINE T arguments(const Row* row) {
  return *static_cast<const T*>(row->arguments);
}

template <class T = Word>
INLINE const T* in(const Row* row, int port, int dy = 0) {
  return static_cast<const T*>(paag_vx_in(row, port, dy));
}

template <class T = Word>
INLINE T* out(const Row* row, int port = 0, int dy = 0) {
  return static_cast<T*>(paag_vx_out(row, port, dy));
}

template <class T = uint8_t>
INLINE T* line(const paag_vx_plane& plane, int y) {
  return reinterpret_cast<T*>(plane.pixels + y * plane.stride);
}

// Stores come last, so that the scheduler may overlap the loads and arithmetic of a batch.
template <int N, class Out, class F, class... In>
INLINE void transform_batch(Out*& to, F f, const In*&... from) {
  Out results[N];
  UNROLLED for (int i = 0; i < N; ++i) INLINED results[i] = f(from[i]...);
  UNROLLED for (int i = 0; i < N; ++i) to[i] = results[i];
  to += N;
  ((from += N), ...);
}

// to[i] = f(from[i]...), where an element stands for `Pixels` of the width. A turn of the loop
// takes `Turn` pixels, at most two chunks.
template <int Pixels, int Turn, class Out, class F, class... In>
INLINE void transform(int width, Out* to, F f, const In*... from) {
  const Out* end = to + unsigned(width + Pixels - 1) / Pixels;
  constexpr int chunk = PAAG_VX_CHUNK / Pixels;
  if constexpr (Turn > PAAG_VX_CHUNK) {
    for (const Out* last = end - chunk; to < last;) transform_batch<2 * chunk>(to, f, from...);
    if (to < end) transform_batch<chunk>(to, f, from...);
  } else {
    do transform_batch<Turn / Pixels>(to, f, from...);
    while (to < end);
  }
}

template <class T>
constexpr int kPixelsIn = sizeof(T) < sizeof(Word) ? 1 : 4;

// A pixel-wise function of one input or two. Word and Words hold four pixels, other types one.
template <class A, int Turn = 16, class F>
INLINE void map(const Row* row, F f) {
  transform<kPixelsIn<A>, Turn>(row->width, out<decltype(f(A()))>(row), f, in<A>(row, 0));
}

template <class A, class B, int Turn = 16, class F>
INLINE void map(const Row* row, F f) {
  transform<kPixelsIn<A>, Turn>(row->width, out<decltype(f(A(), B()))>(row), f, in<A>(row, 0),
                                in<B>(row, 1));
}

// Calls emit(i, column(i - 1), column(i), column(i + 1)) for each i below `count` and on to a
// multiple of `Turn`, computing each column once.
template <int Turn, class Column, class Emit>
INLINE void slide(int count, Column column, Emit emit) {
  decltype(column(0)) left, middle, right;
  INLINED left = column(-1);
  INLINED middle = column(0);
  int i = 0;
  do {
    UNROLLED for (int k = 0; k < Turn; ++k) {
      INLINED right = column(i + k + 1);
      INLINED emit(i + k, left, middle, right);
      left = middle;
      middle = right;
    }
    i += Turn;
  } while (i < count);
}

INLINE int words_of(const Row* row) { return (row->width + 3) >> 2; }

// The rows from -Radius to Radius of an input.
template <int Radius, class T = Word>
struct Window {
  INLINE explicit Window(const Row* row, int port = 0) {
    UNROLLED for (int dy = -Radius; dy <= Radius; ++dy) rows[dy + Radius] = in<T>(row, port, dy);
  }
  INLINE const T* operator[](int dy) const { return rows[dy + Radius]; }

  // The four 8-bit pixels that lie dx and dy from word i.
  INLINE Word at(int i, int dx, int dy) const {
    const Word* first = (*this)[dy] + i + (dx >> 2);
    return dx & 3 ? paag_align(first[0], first[1], dx & 3) : first[0];
  }

  const T* rows[2 * Radius + 1];
};

// The words that begin one pixel before and after `middle`.
template <int PixelBytes = 1>
INLINE Word before(Word left, Word middle) {
  return paag_align(left, middle, 4 - PixelBytes);
}

template <int PixelBytes = 1>
INLINE Word after(Word middle, Word right) {
  return paag_align(middle, right, PixelBytes);
}

// This worker's even part of `count` things, in a whole step.
struct Share {
  INLINE explicit Share(int count) {
    const int each = count / paag_count(), rest = count - each * paag_count();
    begin = each * paag_id() + min(paag_id(), rest);
    end = begin + each + (paag_id() < rest);
  }
  int begin, end;
};

template <class T>
INLINE T* items(const paag_vx_array* array) {
  return reinterpret_cast<T*>(const_cast<paag_vx_array*>(array) + 1);
}

INLINE uint32_t atomic_add(uint32_t* sum, uint32_t value) {
  return __atomic_fetch_add(sum, value, __ATOMIC_RELAXED);
}

}  // namespace paag::vx
