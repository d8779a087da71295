// The progressive probabilistic Hough transform of Matas, Galambos and Kittler. All workers take
// the same steps, and each keeps the votes for some of the angles.
//
// The lines depend on the order of the pixels and on every rounding. The conformance suite expects
// those that OpenCV finds, so the random numbers and the roundings are the same as there.
#include "kernels/openvx/points.h"

namespace paag::vx {
namespace {

using args::Coordinates;

constexpr int kAngleBits = 12, kAngleMask = args::kMostAngles - 1;
static_assert(1 << kAngleBits == args::kMostAngles);
constexpr int kMostVotes = (1 << (31 - kAngleBits)) - 1;

// Fisher and Yates's, with Marsaglia's multiply-with-carry generator. The last pixel is the first.
INLINE void shuffle(Coordinates* pixels, uint32_t count) {
  for (uint64_t state = ~0ULL; count > 0; --count) {
    state = uint32_t(state) * 4164903690ULL + (state >> 32);
    Coordinates& chosen = pixels[uint32_t(state) % count];
    const Coordinates last = pixels[count - 1];
    pixels[count - 1] = chosen;
    chosen = last;
  }
}

// Gives the most votes, in the high bits, and the complement of the first angle that has them.
INLINE int vote(const args::Hough& a, Share angles, Coordinates pixel, int change) {
  const float x = pixel.x, y = pixel.y;
  int best = 0;
  _Pragma("unroll 4") for (int k = angles.begin; k < angles.end; ++k) {
    const float across = x * a.normals[k].cos, down = y * a.normals[k].sin;
    const int distance = __builtin_rintf(across + down);
    const int votes = a.votes[k * a.distances + a.distances / 2 + distance] += change;
    best = max(best, clamp(votes, 0, kMostVotes) << kAngleBits | (~k & kAngleMask));
  }
  return best;
}

// The pixels of a line, one for each step along its longer axis.
class Corridor {
 public:
  INLINE Corridor(const args::Hough& a, Coordinates origin, args::Direction normal)
      : a_(a), origin_(origin) {
    const float longer = __builtin_fmaxf(__builtin_fabsf(normal.sin), __builtin_fabsf(normal.cos));
    step_ = {int(__builtin_rintf(-normal.sin * 65536 / longer)),
             int(__builtin_rintf(normal.cos * 65536 / longer))};
  }

  INLINE Coordinates at(int step) const {
    const auto moved = [=](int by) { return int((int64_t(step) * by + 32768) >> 16); };
    return {origin_.x + moved(step_.x), origin_.y + moved(step_.y)};
  }

  INLINE uint8_t& mark(int step) const { return a_.marks[at(step).y * a_.width + at(step).x]; }

  // The last marked step in a direction before the image's edge or too long a gap.
  INLINE int follow(int direction) const {
    int last = 0;
    for (int step = direction; (step - last) * direction - 1 <= a_.gap; step += direction) {
      const Coordinates p = at(step);
      if (unsigned(p.x) >= unsigned(a_.width) || unsigned(p.y) >= unsigned(a_.height)) break;
      if (mark(step)) last = step;
    }
    return last;
  }

 private:
  const args::Hough& a_;
  Coordinates origin_, step_;
};

INLINE args::Line line_between(Coordinates p, Coordinates q) {
  const bool ordered = p.x != q.x ? p.x < q.x : p.y < q.y;
  const Coordinates start = ordered ? p : q, end = ordered ? q : p;
  return {float(start.x), float(start.y), float(end.x), float(end.y)};
}

}  // namespace

PAAG_VX_STEP void hough_lines(const args::Hough* from) {
  const auto a = *from;
  const int count = a.pixels->count;
  Coordinates* pixels = items<Coordinates>(a.pixels);
  const Share own(count), angles(a.angles);
  for (int i = own.begin; i < own.end; ++i) {
    pixels[i] = {a.left + pixels[i].x, a.top + pixels[i].y};
    a.marks[pixels[i].y * a.width + pixels[i].x] = 1;
  }
  paag_barrier();
  if (paag_id() == 0) shuffle(pixels, count);
  paag_barrier();

  uint32_t total = 0;
  for (int i = count - 1; i >= 0; --i) {
    const Coordinates pixel = pixels[i];
    if (!a.marks[pixel.y * a.width + pixel.x]) continue;
    const int best = paag_reduce_max(PAAG_PARTITION, vote(a, angles, pixel, 1));
    if (best >> kAngleBits < a.threshold) continue;

    const Corridor corridor(a, pixel, a.normals[~best & kAngleMask]);
    const int first = corridor.follow(-1), last = corridor.follow(1);
    if (last - first >= a.length) {
      for (int step = first; step <= last; ++step) {
        if (corridor.mark(step)) vote(a, angles, corridor.at(step), -1);
      }
      if (paag_id() == 0 && total < a.lines.capacity) {
        items<args::Line>(a.lines.array)[total] =
            line_between(corridor.at(first), corridor.at(last));
      }
      ++total;
    }
    paag_barrier();
    const Share steps(last - first + 1);
    for (int step = steps.begin; step < steps.end; ++step) corridor.mark(first + step) = 0;
    paag_barrier();
  }
  if (paag_id() == 0) set_total(a.lines, total);
}

}  // namespace paag::vx
