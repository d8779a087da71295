// The progressive probabilistic Hough transform of Matas, Galambos and Kittler. All workers take
// the same steps, and each keeps the votes for some of the angles.
#include "kernels/openvx/points.h"

namespace paag::vx {
namespace {

using args::Coordinates;

constexpr int kAngleBits = 12, kAngleMask = args::kMostAngles - 1;
static_assert(1 << kAngleBits == args::kMostAngles);
constexpr int kMostVotes = (1 << (31 - kAngleBits)) - 1;

// Pixels are taken in steps of about the golden section of their number, which scatters them.
INLINE uint32_t scattering_step(uint32_t count) {
  for (uint32_t step = count * 0.618034F + 1;; ++step) {
    uint32_t a = step, b = count;
    while (b) {
      const uint32_t rest = a % b;
      a = b;
      b = rest;
    }
    if (a == 1) return step;
  }
}

// Gives the most votes, in the high bits, and their angle, the lowest of equals.
INLINE uint32_t vote(const args::Hough& a, Share angles, Coordinates pixel, int change) {
  const float x = pixel.x, y = pixel.y, middle = a.distances / 2 + 0.5F;
  uint32_t best = 0;
  _Pragma("unroll 4") for (int k = angles.begin; k < angles.end; ++k) {
    const int distance = x * a.normals[k].cos + (y * a.normals[k].sin + middle);
    const int votes = a.votes[k * a.distances + distance] += change;
    best = max<uint32_t>(best, min(votes, kMostVotes) << kAngleBits | (~k & kAngleMask));
  }
  return best;
}

// A strip three pixels wide along a line, in steps of one pixel along the longer axis.
class Corridor {
 public:
  INLINE Corridor(const args::Hough& a, Coordinates origin, args::Direction normal)
      : a_(a),
        origin_(origin),
        level_(__builtin_fabsf(normal.sin) > __builtin_fabsf(normal.cos)),
        slope_(level_ ? -normal.cos / normal.sin : -normal.sin / normal.cos) {}

  // Calls use(pixel, its turn) for those that are set at one step, the middle one last.
  template <class Use>
  INLINE void at(int step, Use use) const {
    const int middle = __builtin_rintf(step * slope_);
    constexpr int kSides[] = {-1, 1, 0};
    for (const int side : kSides) {
      const Coordinates p{origin_.x + (level_ ? step : middle + side),
                          origin_.y + (level_ ? middle + side : step)};
      if (unsigned(p.x) >= unsigned(a_.width) || unsigned(p.y) >= unsigned(a_.height)) continue;
      if (uint32_t& turn = a_.turns[p.y * a_.width + p.x]) use(p, turn);
    }
  }

  // The last step in a direction before too long a gap.
  INLINE int follow(int direction, Coordinates& end) const {
    int last = 0;
    end = origin_;
    for (int step = direction; (step - last) * direction <= a_.gap + 1; step += direction) {
      at(step, [&](Coordinates p, uint32_t) {
        last = step;
        end = p;
      });
    }
    return last;
  }

 private:
  const args::Hough& a_;
  Coordinates origin_;
  bool level_;
  float slope_;
};

}  // namespace

// A pixel's entry in `turns` says when it votes, from 1, or is 0 if it is not or no longer set.
PAAG_VX_STEP void hough_lines(const args::Hough* from) {
  const auto a = *from;
  const uint32_t count = a.pixels->count, step = scattering_step(count);
  const auto* pixels = items<const Coordinates>(a.pixels);
  const auto advance = [=](uint32_t index) {
    return index + step - (index + step < count ? 0 : count);
  };
  const Share own(count), angles(a.angles);
  uint32_t index = count ? uint64_t(own.begin) * step % count : 0;
  for (int turn = own.begin; turn < own.end; ++turn, index = advance(index)) {
    a.turns[pixels[index].y * a.width + pixels[index].x] = turn + 1;
  }
  paag_barrier();

  uint32_t total = 0;
  index = 0;
  for (uint32_t turn = 1; turn <= count; ++turn, index = advance(index)) {
    const Coordinates pixel = pixels[index];
    if (!a.turns[pixel.y * a.width + pixel.x]) continue;
    const int best = paag_reduce_max(PAAG_PARTITION, vote(a, angles, pixel, 1));
    if (best >> kAngleBits < a.threshold) continue;

    const Corridor corridor(a, pixel, a.normals[~best & kAngleMask]);
    Coordinates start, end;
    const int first = corridor.follow(-1, start), last = corridor.follow(1, end);
    for (int i = first; i <= last; ++i) {
      corridor.at(i, [&](Coordinates p, uint32_t when) {
        if (when <= turn) vote(a, angles, p, -1);
      });
    }
    paag_barrier();
    const Share steps(last - first + 1);
    for (int i = steps.begin; i < steps.end; ++i) {
      corridor.at(first + i, [](Coordinates, uint32_t& when) { when = 0; });
    }
    paag_barrier();

    if (last - first + 1 < a.length) continue;
    if (paag_id() == 0 && total < a.lines.capacity) {
      const Coordinates left = start.x <= end.x ? start : end,
                        right = start.x <= end.x ? end : start;
      items<args::Line>(a.lines.array)[total] = {float(a.left + left.x), float(a.top + left.y),
                                                 float(a.left + right.x), float(a.top + right.y)};
    }
    ++total;
  }
  if (paag_id() == 0) set_total(a.lines, total);
}

}  // namespace paag::vx
