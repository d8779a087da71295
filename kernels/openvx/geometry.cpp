// Scaling, warping and remapping. They gather from memory, through the data cache.
#include "kernels/openvx/rows.h"

namespace paag::vx {
namespace {

constexpr int kFractionBits = 11, kUnit = 1 << kFractionBits;

// A place in the source, in 1 / kUnit of a pixel.
struct Place {
  int x, y;
};

struct Bias {
  float x, y;
};

INLINE Bias bias_of(const args::Source& source, int both) {
  return {float(both - source.left * kUnit), float(both - source.top * kUnit)};
}

INLINE int blend(int a, int b, int weight) { return a * kUnit + (b - a) * weight; }

INLINE int blend(int a, int b, int c, int d, Place place) {
  const int s = place.x & (kUnit - 1), t = place.y & (kUnit - 1);
  return (blend(blend(a, b, s), blend(c, d, s), t) + kUnit * kUnit / 2) >> 2 * kFractionBits;
}

INLINE int bordered(const args::Source& source, int x, int y) {
  const int near_x = clamp(x, 0, source.plane.width - 1);
  const int near_y = clamp(y, 0, source.plane.height - 1);
  const int pixel = line(source.plane, near_y)[near_x];
  return ((near_x ^ x) | (near_y ^ y)) && source.constant >= 0 ? source.constant : pixel;
}

// place_of(i, bias) is the source's place for the row's pixel i, plus `bias`.
template <class PlaceOf>
INLINE void sample_nearest(const Row* row, const args::Source& source, PlaceOf place_of) {
  uint8_t* to = out<uint8_t>(row);
  for (int i = 0, width = row->width; i < width; i += 4) {
    int pixels[4];
    UNROLLED for (int k = 0; k < 4; ++k) {
      const Place place = place_of(i + k, bias_of(source, kUnit / 2));
      pixels[k] = bordered(source, place.x >> kFractionBits, place.y >> kFractionBits);
    }
    UNROLLED for (int k = 0; k < 4; ++k) to[i + k] = pixels[k];
  }
}

template <class PlaceOf>
INLINE void sample_bilinear(const Row* row, const args::Source& source, PlaceOf place_of) {
  uint8_t* to = out<uint8_t>(row);
  const int stride = source.plane.stride;
  const unsigned end_x = (source.plane.width - 1) * kUnit,
                 end_y = (source.plane.height - 1) * kUnit;
  for (int i = 0, width = row->width; i < width; i += 4) {
    Place places[4];
    unsigned most_x = 0, most_y = 0;
    UNROLLED for (int k = 0; k < 4; ++k) {
      places[k] = place_of(i + k, bias_of(source, 0));
      most_x = max<unsigned>(most_x, places[k].x);
      most_y = max<unsigned>(most_y, places[k].y);
    }
    int pixels[4];
    if (most_x < end_x && most_y < end_y) {
      UNROLLED for (int k = 0; k < 4; ++k) {
        const uint8_t* p =
            line(source.plane, places[k].y >> kFractionBits) + (places[k].x >> kFractionBits);
        pixels[k] = blend(p[0], p[1], p[stride], p[stride + 1], places[k]);
      }
    } else {
      UNROLLED for (int k = 0; k < 4; ++k) {
        const int x = places[k].x >> kFractionBits, y = places[k].y >> kFractionBits;
        pixels[k] = blend(bordered(source, x, y), bordered(source, x + 1, y),
                          bordered(source, x, y + 1), bordered(source, x + 1, y + 1), places[k]);
      }
    }
    UNROLLED for (int k = 0; k < 4; ++k) to[i + k] = pixels[k];
  }
}

template <class PlaceOf>
INLINE void sample(const Row* row, const args::Source& source, PlaceOf place_of) {
  source.bilinear ? sample_bilinear(row, source, place_of) : sample_nearest(row, source, place_of);
}

// One of a warp's coordinates, along a row.
struct Linear {
  INLINE Linear(const float* weights, const Row* row, float scale)
      : step(weights[0] * scale), start((weights[1] * row->y + weights[2]) * scale), x(row->x) {}
  INLINE float operator()(int i, float bias = 0) const { return step * (x + i) + (start + bias); }
  float step, start;
  int x;
};

// The part of source pixel i that lies between two places.
INLINE float overlap(int i, float begin, float end) {
  return __builtin_fminf(end, i + 1) - __builtin_fmaxf(begin, i);
}

}  // namespace

PAAG_VX_STEP void scale_image(const Row* row) {
  const auto warp = arguments<args::Warp>(row);
  const Linear x(warp.x, row, kUnit), y(warp.y, row, kUnit);
  sample(row, warp.source, [&](int i, Bias bias) {
    return Place{int(x(i, bias.x + 0.5F)), int(y.start + (bias.y + 0.5F))};
  });
}

PAAG_VX_STEP void warp_affine(const Row* row) {
  const auto warp = arguments<args::Warp>(row);
  const Linear x(warp.x, row, kUnit), y(warp.y, row, kUnit);
  sample(row, warp.source,
         [&](int i, Bias bias) { return Place{truncate(x(i, bias.x)), truncate(y(i, bias.y))}; });
}

PAAG_VX_STEP void warp_perspective(const Row* row) {
  const auto warp = arguments<args::Warp>(row);
  const Linear x(warp.x, row, 1), y(warp.y, row, 1), z(warp.z, row, 1);
  sample(row, warp.source, [&](int i, Bias bias) {
    const float scale = kUnit / z(i);
    return Place{truncate(x(i) * scale + bias.x), truncate(y(i) * scale + bias.y)};
  });
}

// The table is an input of two floats for each pixel.
PAAG_VX_STEP void remap_image(const Row* row) {
  const float* table = in<float>(row, 0);
  sample(row, arguments<args::Source>(row), [=](int i, Bias bias) {
    return Place{truncate(table[2 * i] * kUnit + bias.x),
                 truncate(table[2 * i + 1] * kUnit + bias.y)};
  });
}

PAAG_VX_STEP void scale_by_area(const Row* row) {
  const auto warp = arguments<args::Warp>(row);
  const paag_vx_plane& plane = warp.source.plane;
  const float width = warp.x[0], height = warp.y[1], share = 1 / (width * height);
  const float top = row->y * height, bottom = __builtin_fminf(top + height, plane.height);
  const int first_y = top, end_y = __builtin_ceilf(bottom);
  const float top_part = overlap(first_y, top, bottom);
  const float bottom_part = end_y - 1 > first_y ? overlap(end_y - 1, top, bottom) : 0;
  const uint8_t *first = line(plane, first_y), *last = line(plane, end_y - 1);
  const auto column = [&](int x) {
    int between = 0;
    for (const uint8_t* p = first + plane.stride; p < last; p += plane.stride) between += p[x];
    return first[x] * top_part + last[x] * bottom_part + between;
  };
  uint8_t* to = out<uint8_t>(row);
  for (int i = 0, count = row->width, origin = row->x; i < count; ++i) {
    const float left = (origin + i) * width, right = __builtin_fminf(left + width, plane.width);
    float sum = 0;
    for (int x = left, end = __builtin_ceilf(right); x < end; ++x) {
      sum += column(x) * overlap(x, left, right);
    }
    to[i] = paag_sat_u8(int(sum * share + 0.5F));
  }
}

}  // namespace paag::vx
