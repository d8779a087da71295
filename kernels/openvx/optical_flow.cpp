// Lucas and Kanade's tracker over a pyramid. Workers take points in turn.
#include "kernels/openvx/rows.h"

namespace paag::vx {
namespace {

struct Vector {
  float x, y;
};

constexpr int kLargestPatch = args::kLargestFlowWindow + 2;

// Calls use(value) for a square of `size` pixels around `centre`, row by row, interpolated.
template <class Use>
INLINE void sample(const paag_vx_plane& plane, Vector centre, int size, Use use) {
  const float x = centre.x - (size - 1) * 0.5F, y = centre.y - (size - 1) * 0.5F;
  const int left = __builtin_floorf(x), top = __builtin_floorf(y), last = plane.width - 1;
  const float s = x - left, t = y - top;
  const int lower = t * 4096 + 0.5F, upper = 4096 - lower;
  const float right_part = s / 4096, left_part = (1 - s) / 4096;
  for (int dy = 0; dy < size; ++dy) {
    const uint8_t* above = line(plane, clamp(top + dy, 0, plane.height - 1));
    const uint8_t* below = line(plane, clamp(top + dy + 1, 0, plane.height - 1));
    const auto column = [&](int dx) {
      const int at = clamp(left + dx, 0, last);
      return float(above[at] * upper + below[at] * lower);
    };
    float previous = column(0);
    _Pragma("unroll 4") for (int dx = 1; dx <= size; ++dx) {
      const float next = column(dx);
      INLINED use(previous * left_part + next * right_part);
      previous = next;
    }
  }
}

INLINE bool is_within(const paag_vx_plane& plane, Vector p, float margin) {
  return p.x > -margin && p.y > -margin && p.x < plane.width - 1 + margin &&
         p.y < plane.height - 1 + margin;
}

// Improves `guess` at one level. False if the point cannot be followed there.
INLINE bool refine(const args::Flow& a, const args::FlowLevel& level, Vector point, Vector& guess) {
  if (!is_within(level.before, point, a.window)) return false;
  float patch[kLargestPatch * kLargestPatch];
  Vector gradients[kLargestPatch * kLargestPatch];
  const int size = a.window + 2;
  float* next = patch;
  sample(level.before, point, size, [&](float value) { *next++ = value; });

  // Scharr's gradients, their products, and what the old image adds to the mismatch.
  float xx = 0, xy = 0, yy = 0;
  Vector old{}, *gradient = gradients;
  for (int y = 1; y <= a.window; ++y) {
    for (const float *p = patch + y * size + 1, *end = p + a.window; p < end; ++p) {
      const float falling = p[size + 1] - p[-size - 1], rising = p[1 - size] - p[size - 1];
      const float gx = (falling + rising) * (3.0F / 32) + (p[1] - p[-1]) * (10.0F / 32);
      const float gy = (falling - rising) * (3.0F / 32) + (p[size] - p[-size]) * (10.0F / 32);
      xx += gx * gx;
      xy += gx * gy;
      yy += gy * gy;
      old = {old.x + *p * gx, old.y + *p * gy};
      *gradient++ = {gx, gy};
    }
  }
  // The standard's thresholds are taken for gradients in 32nds of the pixels' unit.
  constexpr float unit = 32 * 32;
  const float determinant = xx * yy - xy * xy;
  const float eigenvalue = (xx + yy - __builtin_sqrtf((xx - yy) * (xx - yy) + 4 * xy * xy)) / 2;
  if (determinant < 1e-7F * unit * unit || eigenvalue < 1e-4F * unit * (a.window * a.window)) {
    return false;
  }

  const float inverse = 1 / determinant;
  Vector last{};
  for (uint32_t i = 0; i < a.iterations; ++i) {
    if (!is_within(level.after, guess, a.window)) return false;
    Vector mismatch = old;
    gradient = gradients;
    sample(level.after, guess, a.window, [&](float value) {
      mismatch = {mismatch.x - value * gradient->x, mismatch.y - value * gradient->y};
      ++gradient;
    });
    const Vector step{(yy * mismatch.x - xy * mismatch.y) * inverse,
                      (xx * mismatch.y - xy * mismatch.x) * inverse};
    if (i > 0 && __builtin_fabsf(step.x + last.x) + __builtin_fabsf(step.y + last.y) < 0.01F) {
      // It goes back and forth.
      guess = {guess.x + step.x / 2, guess.y + step.y / 2};
      break;
    }
    guess = {guess.x + step.x, guess.y + step.y};
    if (step.x * step.x + step.y * step.y <= a.epsilon * a.epsilon) break;
    last = step;
  }
  return true;
}

}  // namespace

PAAG_VX_STEP void track_points(const args::Flow* from) {
  const auto a = *from;
  const uint32_t count = min(a.points->count, a.tracked->capacity);
  for (uint32_t i; (i = atomic_add(a.next_point, 1)) < count;) {
    args::Keypoint point = items<args::Keypoint>(a.points)[i];
    if (point.tracking_status) {
      const auto& start = i < a.estimates->count ? items<args::Keypoint>(a.estimates)[i] : point;
      Vector guess{float(start.x), float(start.y)};
      bool found = false;
      for (int k = a.level_count - 1; k >= 0; --k) {
        const args::FlowLevel level = a.levels[k];
        Vector scaled{guess.x * level.scale, guess.y * level.scale};
        found = refine(a, level, {point.x * level.scale, point.y * level.scale}, scaled);
        guess = {scaled.x / level.scale, scaled.y / level.scale};
      }
      point.x = truncate(__builtin_rintf(guess.x));
      point.y = truncate(__builtin_rintf(guess.y));
      point.tracking_status = found && is_within(a.levels[0].after, guess, 0.5F);
    }
    items<args::Keypoint>(a.tracked)[i] = point;
  }
  if (paag_id() == 0) a.tracked->count = count;
}

}  // namespace paag::vx
