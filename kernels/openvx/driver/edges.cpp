// The driver's own row functions: for the edges of an image, and between the PEs of a chain.
#include <paag.h>

#include "kernels/abi/openvx_driver.h"

namespace {

struct Rgb {
  uint8_t bytes[3];
};

// At least one. As a call of memset, this would cost more than the few pixels that it writes.
template <class Pixel>
void fill(Pixel* first, int count, Pixel value) {
#pragma nounroll
  do {
    first[--count] = value;
    asm volatile("");
  } while (count > 0);
}

template <class Pixel>
Pixel* pixels_of(const paag_vx_row& row, int dy) {
  return static_cast<Pixel*>(const_cast<void*>(paag_vx_in(&row, 0, dy)));
}

const paag_vx_edges& edges_of(const paag_vx_row& row) {
  return *static_cast<const paag_vx_edges*>(row.arguments);
}

template <class Pixel>
Pixel constant_of(const paag_vx_edges& edges) {
  Pixel value;
  __builtin_memcpy(&value, &edges.constant, sizeof value);
  return value;
}

// Makes rows y + dy for each dy from `lowest` up to but not including `end`, from row y + source.
template <class Pixel>
[[gnu::noinline]] void add_rows(const paag_vx_row& row, int lowest, int end, int source) {
  const paag_vx_edges& edges = edges_of(row);
  const int count = edges.left + row.width + edges.right;
  for (int dy = lowest; dy < end; ++dy) {
    Pixel* first = pixels_of<Pixel>(row, dy) - edges.left;
    if (edges.is_constant) {
      fill(first, count, constant_of<Pixel>(edges));
      continue;
    }
    const int distance = row.in[0].rows[source] - row.in[0].rows[dy];
    auto* word = reinterpret_cast<uint32_t*>(reinterpret_cast<uintptr_t>(first) & ~3U);
    do {
      const auto* from = reinterpret_cast<uint32_t*>(reinterpret_cast<char*>(word) + distance);
      const uint32_t low = from[0], high = from[1];
      word[0] = low;
      word[1] = high;
      word += 2;
    } while (word < reinterpret_cast<uint32_t*>(first + count));
  }
}

template <class Pixel>
void add_border(const paag_vx_row& row) {
  const paag_vx_edges edges = edges_of(row);
  const int x = row.x, y = row.y, width = row.width;
  if (__builtin_expect(y >= edges.height, 0)) return add_rows<Pixel>(row, 0, 1, -1);
  Pixel* first = pixels_of<Pixel>(row, 0);
  const Pixel constant = constant_of<Pixel>(edges);
  const Pixel left = first[0], right = first[width - 1];
  if (x == 0) fill(first - edges.left, edges.left, edges.is_constant ? constant : left);
  if (x + width == edges.width)
    fill(first + width, edges.right, edges.is_constant ? constant : right);
  if (__builtin_expect(y == 0, 0)) add_rows<Pixel>(row, -edges.top, 0, 0);
}

constexpr int kBurstWords = 8;

// The row's `arguments` is the bytes of a pixel. It moves whole bursts.
template <bool kSend, paag_dir kNeighbour>
[[gnu::noinline]] void move_row(const paag_vx_row& row) {
  auto* word = pixels_of<uint32_t>(row, 0);
  const uint32_t* end = word + (row.width * reinterpret_cast<int>(row.arguments) + 3) / 4U;
#pragma nounroll
  do {
#pragma unroll
    for (int i = 0; i < kBurstWords; ++i) {
      if (kSend) paag_send(kNeighbour, word[i]);
      if (!kSend) word[i] = paag_recv(kNeighbour);
    }
    word += kBurstWords;
  } while (word < end);
}

}  // namespace

PAAG_VX_STEP void paag_vx_border_1(const paag_vx_row* row) { add_border<uint8_t>(*row); }
PAAG_VX_STEP void paag_vx_border_2(const paag_vx_row* row) { add_border<uint16_t>(*row); }
PAAG_VX_STEP void paag_vx_border_3(const paag_vx_row* row) { add_border<Rgb>(*row); }
PAAG_VX_STEP void paag_vx_border_4(const paag_vx_row* row) { add_border<uint32_t>(*row); }

// To the next PE along kernels/abi/snake.h, and from the one before.

PAAG_VX_STEP void paag_vx_send(const paag_vx_row* row) {
  const bool westward = paag_row() & 1;
  if (paag_col() == (westward ? 0 : paag_cols() - 1)) return move_row<true, PAAG_SOUTH>(*row);
  westward ? move_row<true, PAAG_WEST>(*row) : move_row<true, PAAG_EAST>(*row);
}

PAAG_VX_STEP void paag_vx_receive(const paag_vx_row* row) {
  const bool westward = paag_row() & 1;
  if (paag_col() == (westward ? paag_cols() - 1 : 0)) return move_row<false, PAAG_NORTH>(*row);
  westward ? move_row<false, PAAG_EAST>(*row) : move_row<false, PAAG_WEST>(*row);
}
