// The integral image. Each worker has a band of rows. All first sum their bands, and then add up
// those sums by column, which gives each band the row above it.
#include "kernels/openvx/rows.h"

namespace paag::vx {
namespace {

constexpr int kRows = 4;

// A few rows of a strip of columns, in the scratchpad.
struct Tile {
  INLINE Tile() {
    const paag_buffer room = paag_scratchpad_rest();
    stride = room.size / (kRows * 5) & ~7;
    sums = static_cast<uint32_t*>(room.data);
    pixels = reinterpret_cast<uint8_t*>(sums + kRows * stride);
  }

  // Also waits for earlier transfers. Rows beyond `count` are zero.
  INLINE void fetch(const paag_vx_plane& from, int x, int y, int width, int count) const {
    paag_dma_wait_unfenced(
        paag_dma_get_2d_unfenced(pixels, stride, line(from, y) + x, from.stride, width, count));
    for (int i = count * stride; i < kRows * stride; i += 4)
      *reinterpret_cast<Word*>(pixels + i) = 0;
  }

  int stride;
  uint32_t* sums;
  uint8_t* pixels;
};

// The last row of the integral of some rows alone.
INLINE void sum_band(const Tile& tile, const paag_vx_plane& input, Share rows, uint32_t* result) {
  uint32_t run = 0;
  for (int left = 0; left < input.width; left += tile.stride) {
    const int width = min(tile.stride, input.width - left);
    for (int x = 0; x < width; ++x) tile.sums[x] = 0;
    for (int y = rows.begin; y < rows.end; y += kRows) {
      tile.fetch(input, left, y, width, min(kRows, rows.end - y));
      _Pragma("unroll 2") for (int x = 0; x < width; x += 4) {
        Wide down{};
        UNROLLED for (int k = 0; k < kRows; ++k) {
          const Wide pixels =
              widen(*reinterpret_cast<const Word*>(tile.pixels + k * tile.stride + x));
          down = {down[0] + pixels[0], down[1] + pixels[1]};
        }
        UNROLLED for (int i = 0; i < 4; ++i) tile.sums[x + i] +=
            uint16_t(down[i / 2] >> i % 2 * 16);
      }
    }
    for (int x = 0; x < width; ++x) result[left + x] = run += tile.sums[x];
  }
}

// The tile's last row of sums is that above it, and `runs` are the sums to its left.
INLINE void integrate(const Tile& tile, int width, uint32_t* runs) {
  for (int x = 0; x < width; x += 4) {
    uint32_t sums[4][kRows];
    UNROLLED for (int i = 0; i < 4; ++i) {
      uint32_t sum = (tile.sums + (kRows - 1) * tile.stride + x)[i];
      UNROLLED for (int k = 0; k < kRows; ++k) {
        sums[i][k] = sum += runs[k] += (tile.pixels + k * tile.stride + x)[i];
      }
    }
    UNROLLED for (int k = 0; k < kRows; ++k) {
      UNROLLED for (int i = 0; i < 4; ++i)(tile.sums + k * tile.stride + x)[i] = sums[i][k];
    }
  }
}

}  // namespace

PAAG_VX_STEP void integral_image(const args::Integral* from) {
  const auto a = *from;
  const Tile tile;
  const int width = a.input.width, bands = min(paag_count(), a.input.height);
  const Share rows(a.input.height), columns(width);
  if (paag_id() + 1 < bands) sum_band(tile, a.input, rows, a.bands + (paag_id() + 1) * width);
  paag_barrier();
  for (int band = 2; band < bands; ++band) {
    uint32_t* sums = a.bands + band * width;
    for (int x = columns.begin; x < columns.end; ++x) sums[x] += sums[x - width];
  }
  paag_barrier();
  if (paag_id() >= bands) return;

  for (int left = 0; left < width; left += tile.stride) {
    const int strip = min(tile.stride, width - left);
    paag_dma_get_unfenced(tile.sums + (kRows - 1) * tile.stride, a.bands + paag_id() * width + left,
                          4 * strip);
    paag_ticket stored = 0;
    for (int y = rows.begin; y < rows.end; y += kRows) {
      const int count = min(kRows, rows.end - y);
      uint32_t runs[kRows];
      UNROLLED for (int k = 0; k < kRows; ++k) runs[k] = k < count ? a.runs[y + k] : 0;
      tile.fetch(a.input, left, y, strip, count);
      integrate(tile, strip, runs);
      stored = paag_dma_put_2d_unfenced(line<uint32_t>(a.output, y) + left, a.output.stride,
                                        tile.sums, 4 * tile.stride, 4 * strip, count);
      UNROLLED for (int k = 0; k < kRows; ++k) {
        if (k < count) a.runs[y + k] = runs[k];
      }
    }
    paag_dma_wait_unfenced(stored);
  }
}

}  // namespace paag::vx
