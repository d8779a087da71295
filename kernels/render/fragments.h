// The stages that work on fragments, and the tile that they end in.
#pragma once

#include "kernels/render/packets.h"

namespace paag::render {

// Gives each fragment its depth and colour.
void shade(Packet& runs);

// Pixel (x, y) is word x + y * stride of each plane.
struct Target {
  uint32_t* colours;
  uint32_t* depths;
  int32_t stride;
};

// Tests each fragment, and combines those that pass with their pixels.
void merge(Packet& runs, const Target& target);

// One tile at a time, in the scratchpad.
class TileBuffer {
 public:
  TileBuffer(const Batch& batch, void* words)
      : batch_(batch), words_(static_cast<uint32_t*>(words)) {}

  static uint32_t bytes(const Batch& batch) {
    return 2 * sizeof(uint32_t) << (batch.tile_width_shift + batch.tile_height_shift);
  }

  // Saves the present tile, cleared and drawn on, and takes up another; an empty window for none.
  void move_to(Window window);

  // Loads or clears the tile, at the first call.
  const Target& open() {
    if (!open_) load();
    return target_;
  }

  // Until what move_to saved is in memory.
  void wait() const;

 private:
  void load();
  void load(const Plane& plane, uint32_t* words);
  void save(const Plane& plane, uint32_t* words);
  bool replaces_all(const Plane& plane) const;
  uint32_t* depth_words() const;

  const Batch& batch_;
  uint32_t* words_;
  Window window_{};
  Target target_{};
  bool open_ = false;
  uint32_t ticket_ = 0;
};

}  // namespace paag::render
