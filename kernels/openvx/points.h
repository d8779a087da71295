// Lists of pixels. Row steps count them for each row; a whole step then knows where each row's
// points belong, so the order is the same on any array.
#pragma once

#include "kernels/openvx/rows.h"

namespace paag::vx {

// Calls word(w) for the whole words of a row's first input, and pixel(p) for what is left.
template <class T, class OnWord, class OnPixel>
INLINE void visit(const Row* row, OnWord word, OnPixel pixel) {
  const Word* words = in(row, 0);
  const T* end = in<T>(row, 0) + row->width;
  for (int turns = row->width * sizeof(T) / 32; turns > 0; --turns, words += 8) {
    UNROLLED for (int k = 0; k < 8; ++k) INLINED word(words[k]);
  }
  for (const T* rest = reinterpret_cast<const T*>(words); rest < end; ++rest) INLINED pixel(*rest);
}

INLINE void set_total(const args::Points& points, uint32_t total) {
  if (points.array) points.array->count = min(total, points.capacity);
  if (!points.total) return;
  points.total[0] = total;
  if (points.total_words == 2) points.total[1] = 0;
}

// Stores make(x, y, pixel) for each pixel that is `wanted`. All workers call it.
template <class T, class Wanted, class Make>
INLINE void collect(const paag_vx_plane& plane, const args::Points& points, Wanted wanted,
                    Make make) {
  const Share rows(plane.height);
  uint32_t total = 0;
  for (int y = 0; y < rows.begin; ++y) total += points.row_counts[y];
  auto* list = items<decltype(make(0, 0, 0))>(points.array);
  const uint32_t capacity = points.array ? points.capacity : 0;
  for (int y = rows.begin; y < rows.end; ++y) {
    uint32_t next = total;
    total += points.row_counts[y];
    const T* pixels = line<T>(plane, y);
    const uint32_t end = min(total, capacity);
    for (int x = 0, safe = plane.width - 8; next < end; ++x) {
      for (; x < safe; x += 8) {
        bool any = false;
        UNROLLED for (int k = 0; k < 8; ++k) any |= wanted(pixels[x + k]);
        if (any) break;
      }
      while (!wanted(pixels[x])) ++x;
      list[next++] = make(x, y, pixels[x]);
    }
  }
  if (paag_id() == paag_count() - 1) set_total(points, total);
}

INLINE args::Keypoint keypoint(int x, int y, float strength) {
  return {.x = x,
          .y = y,
          .strength = strength,
          .scale = 0,
          .orientation = 0,
          .tracking_status = 1,
          .error = 0};
}

}  // namespace paag::vx
