// A tile's way between memory and the scratchpad, with the batch's clear folded in.
#include <paag.h>

#include "kernels/render/fragments.h"

namespace paag::render {
namespace {

constexpr uint32_t kWord = sizeof(uint32_t);

// In whole eights, as a tile's rows are.
void fill(uint32_t* words, uint32_t count, uint32_t value) {
#pragma nounroll
  for (uint32_t* end = words + count; words < end; words += 8) {
#pragma unroll
    for (int i = 0; i < 8; ++i) words[i] = value;
  }
}

}  // namespace

uint32_t* TileBuffer::depth_words() const { return words_ + bytes(batch_) / kWord / 2; }

void TileBuffer::wait() const { paag_dma_wait_unfenced(ticket_); }

bool TileBuffer::replaces_all(const Plane& plane) const {
  const Window cleared = batch_.cleared;
  return plane.clear_mask == ~0U && cleared.left <= window_.left && cleared.top <= window_.top &&
         cleared.right >= window_.right && cleared.bottom >= window_.bottom;
}

void TileBuffer::load(const Plane& plane, uint32_t* words) {
  const uint32_t shift = batch_.tile_width_shift;
  const uint32_t rows = window_.bottom - window_.top;
  if (replaces_all(plane)) return fill(words, rows << shift, plane.clear_value);

  ticket_ = paag_dma_get_2d_unfenced(
      words, kWord << shift, plane.words + window_.top * batch_.stride + window_.left,
      batch_.stride * kWord, (window_.right - window_.left) * kWord, rows);
  if (plane.clear_mask == 0) return;
  wait();
  const Box box = pixels_in(window_).within(pixels_in(batch_.cleared));
  for (int32_t y = box.top; y <= box.bottom; ++y) {
    uint32_t* row = words + ((y - window_.top) << shift) - window_.left;
    for (int32_t x = box.left; x <= box.right; ++x) {
      row[x] = paag_bitsel(plane.clear_mask, plane.clear_value, row[x]);
    }
  }
}

void TileBuffer::load() {
  wait();
  if (batch_.colour.drawn != 0) load(batch_.colour, words_);
  if (batch_.depth.drawn != 0) load(batch_.depth, depth_words());
  wait();
  const int32_t stride = 1 << batch_.tile_width_shift;
  const int32_t origin = window_.top * stride + window_.left;
  target_ = {words_ - origin, depth_words() - origin, stride};
  open_ = true;
}

void TileBuffer::save(const Plane& plane, uint32_t* words) {
  uint32_t stride = kWord << batch_.tile_width_shift;
  if (!open_ || plane.drawn == 0) {
    if (plane.clear_mask == 0 || pixels_in(window_).within(pixels_in(batch_.cleared)).empty())
      return;
    if (replaces_all(plane)) {
      // One row serves for all.
      fill(words, stride / kWord, plane.clear_value);
      stride = 0;
    } else {
      load(plane, words);
    }
  }
  ticket_ = paag_dma_put_2d_unfenced(
      plane.words + window_.top * batch_.stride + window_.left, batch_.stride * kWord, words,
      stride, (window_.right - window_.left) * kWord, window_.bottom - window_.top);
}

void TileBuffer::move_to(Window window) {
  if (window_.right != 0) {
    wait();
    save(batch_.colour, words_);
    save(batch_.depth, depth_words());
  }
  window_ = window;
  open_ = false;
}

}  // namespace paag::render
