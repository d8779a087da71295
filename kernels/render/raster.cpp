// Which pixel centres a triangle covers, in exact integer arithmetic.
#include "kernels/render/raster.h"

namespace paag::render {
namespace {

// A triangle is scanned in blocks, across which its edge functions stay within 32 bits.
constexpr int32_t kBlockSide = 32;
constexpr int32_t kFar = 1 << 30;
constexpr int32_t kSmallSide = 1 << 14;  // subpixels; two such products fit in a word
constexpr int32_t kNarrow = 8;  // pixels; testing each of so few is quicker than finding spans
constexpr uint32_t kNextRow = 1 << 16;

// Not negative at the centres that the edge admits; it grows by dx and dy a pixel.
struct Edge {
  PAAG_INLINE Edge(Point from, Point to) : from(from), dx(from.y - to.y), dy(to.x - from.x) {}

  template <class Number>
  PAAG_INLINE Number at(int32_t x, int32_t y) const {
    const bool owns_border = 2 * dx > (dy < 0 ? -1 : 0);
    return (Number{dx} * (x * kSubpixels - from.x) + Number{dy} * (y * kSubpixels - from.y) -
            !owns_border) >>
           kSubpixelBits;
  }

  Point from;
  int32_t dx, dy;
};

// Writes each pixel's place, and keeps it only if it is covered: there is no branch to diverge at.
PAAG_INLINE Fragment* scan(const Edge (&edges)[3], const int32_t (&start)[3], Box block,
                           Fragment* next) {
  const int32_t width = block.right - block.left + 1;
  const uint32_t end = block.left + (block.bottom + 1) * kNextRow;
  int32_t a_row = start[0], b_row = start[1], c_row = start[2];
  uint32_t row = block.left + block.top * kNextRow;
  do {
    int32_t a = a_row, b = b_row, c = c_row;
    uint32_t place = row;
#pragma nounroll
    do {
      next->place = place;
      next = (a | b | c) < 0 ? next : next + 1;
      a += edges[0].dx, b += edges[1].dx, c += edges[2].dx;
    } while (++place != row + width);
    a_row += edges[0].dy, b_row += edges[1].dy, c_row += edges[2].dy;
  } while ((row += kNextRow) != end);
  return next;
}

// All the loads and then all the stores, so that none waits for another.
PAAG_INLINE void copy_in_registers(const Surfacing& from, Surfacing& to) {
  using Word [[gnu::may_alias]] = uint32_t;
  Word words[sizeof from / sizeof(Word)];
#pragma unroll
  for (uint32_t i = 0; Word & word : words) word = reinterpret_cast<const Word*>(&from)[i++];
#pragma unroll
  for (uint32_t i = 0; const Word word : words) reinterpret_cast<Word*>(&to)[i++] = word;
}

// For larger triangles: an edge that crosses a row moves one end of its span, by a division.
[[gnu::noinline]] Fragment* fill_spans(const Triangle& triangle, int32_t left, int32_t top,
                                       int32_t right, int32_t bottom, Fragment* next) {
  const Point* corners = triangle.corners;
  const Edge edges[3] = {
      {corners[0], corners[1]}, {corners[1], corners[2]}, {corners[2], corners[0]}};
  int32_t start[3], across[3];
#pragma unroll
  for (int i = 0; i < 3; ++i) {
    start[i] = clamp<int64_t>(edges[i].at<int64_t>(left, top), -kFar, kFar);
    across[i] = edges[i].dx * (right - left);
    if (start[i] + max(across[i], 0) + max(edges[i].dy * (bottom - top), 0) < 0) return next;
  }
  for (int32_t y = top; y <= bottom; ++y) {
    int32_t first = 0, last = right - left;
#pragma unroll
    for (int i = 0; i < 3; ++i) {
      const int32_t here = start[i], there = here + across[i];
      start[i] += edges[i].dy;
      last = (here & there) < 0 ? -1 : last;
      if ((here ^ there) >= 0) continue;
      const int32_t steps = (here < 0 ? ~here : here) / __builtin_abs(edges[i].dx);
      first = here < 0 ? max(first, steps + 1) : first;
      last = here < 0 ? last : min(last, steps);
    }
    const uint32_t row = left + y * kNextRow;
#pragma nounroll
    for (int32_t x = first; x <= last; ++x) (next++)->place = row + x;
  }
  return next;
}

}  // namespace

// Goes down each strip of columns in turn. False if the tray filled up first.
[[gnu::noinline]] bool Rasteriser::scan_blocks(const Triangle& triangle, Tray runs,
                                               Fragment*& next) {
  const Box box = triangle.box;
  for (; box.left + columns_done_ <= box.right; columns_done_ += kBlockSide, rows_done_ = 0) {
    const int32_t left = box.left + columns_done_;
    const int32_t right = min(box.right, left + kBlockSide - 1);
    const int32_t row_bytes = (right - left + 1) * sizeof(Fragment);
    while (box.top + rows_done_ <= box.bottom) {
      const int32_t top = box.top + rows_done_;
      const int32_t room = (runs.limit - reinterpret_cast<char*>(next)) / row_bytes;
      if (room <= 0) return false;
      const int32_t rows = min(min(room, kBlockSide), box.bottom - top + 1);
      next = fill_spans(triangle, left, top, right, top + rows - 1, next);
      rows_done_ += rows;
    }
  }
  columns_done_ = 0;
  return true;
}

void Rasteriser::rasterise(Tray runs) {
  Run* run = runs.packet->begin<Run>();
  const Triangle* triangle = next_;
  bool resuming = (columns_done_ | rows_done_) != 0;
  bool full = false;
  while (triangle < end_ && !full) {
    const Point* corners = triangle->corners;
    const Edge edges[3] = {
        {corners[0], corners[1]}, {corners[1], corners[2]}, {corners[2], corners[0]}};
    const Box box = triangle->box;
    const int32_t pixels = (box.right - box.left + 1) * (box.bottom - box.top + 1);
    const int32_t extent = __builtin_abs(edges[0].dx) | __builtin_abs(edges[0].dy) |
                           __builtin_abs(edges[1].dx) | __builtin_abs(edges[1].dy);
    Fragment* next = run->begin();
    if ((extent < kSmallSide / 2) & (box.right - box.left < kNarrow) & !resuming &
        runs.holds(next, pixels * sizeof(Fragment))) {
      const int32_t start[3] = {edges[0].at<int32_t>(box.left, box.top),
                                edges[1].at<int32_t>(box.left, box.top),
                                edges[2].at<int32_t>(box.left, box.top)};
      next = scan(edges, start, box, next);
    } else {
      Fragment* end = next;
      full = !scan_blocks(*triangle, runs, end);
      next = end;
      resuming = false;
    }
    if (next != run->begin()) {
      copy_in_registers(triangle->surfacing, run->surfacing);
      run->fragment_bytes = (next - run->begin()) * sizeof(Fragment);
      run = reinterpret_cast<Run*>(next);
    }
    triangle += !full;
  }
  next_ = triangle;
  runs.packet->end_at(run);
}

}  // namespace paag::render
