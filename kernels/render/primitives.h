// The stages that work on whole primitives: assembly with clipping and culling, and binning.
#pragma once

#include <paag.h>

#include "kernels/render/packets.h"

namespace paag::render {

// The vertices of one primitive of a draw, by their numbers, in the order of Outline.
struct Corners {
  uint32_t numbers[3];
  uint32_t edges;  // bit i: the edge from corner i to the next bounds the polygon
};

// The highest number of a vertex that assembling this primitive reads.
uint32_t last_vertex_of(const Draw& draw, uint32_t primitive);

PAAG_INLINE const Vertex* vertex_of(const Draw& draw, uint32_t number) {
  return reinterpret_cast<const Vertex*>(draw.vertices + number * draw.vertex_bytes);
}

// Starts vertices on their way from DRAM to the shared cache, and does not wait. What it copies to
// `sink`, kShortVertexBytes of the scratchpad, is of no use.
PAAG_INLINE void prefetch(const Vertex* first, uint32_t stride, uint32_t count, void* sink) {
  paag_dma_get_2d_unfenced(sink, 0, first, stride, kShortVertexBytes, count);
}

// Collects primitives, and calls `deliver` whenever its tray is full.
class Assembler {
 public:
  template <class Deliver>
  Assembler(Pool& pool, Tray tray, const Deliver& deliver)
      : pool_(pool),
        tray_(tray),
        next_(tray.packet->begin<Primitive>()),
        deliver_([](const void* receiver) { (*static_cast<const Deliver*>(receiver))(); }),
        receiver_(&deliver) {}

  // Primitives `first` up to `end` of the draw. `spare` is scratchpad that it may use, or none.
  void assemble(const Draw& draw, uint32_t first, uint32_t end, Tray spare = {});

  // Delivers what is left, even nothing.
  void flush();

 private:
  friend class Clipper;

  void assemble_any(const Draw& draw, uint32_t primitive);
  void add(const Outline& outline);

  Pool& pool_;
  Tray tray_;
  Primitive* next_;
  void (*deliver_)(const void* receiver);
  const void* receiver_;
};

// Draws what of a primitive lies inside all planes, filled or not as its side asks.
void clip(Assembler& assembler, const Draw& draw, Shape shape, const Corners& corners);

// Memory at a multiple of 32 bytes that lasts for the batch; null if there is none.
void* allocate(Pool& pool, uint32_t bytes);

// From serial code, after the batch.
void return_borrowed(Pool& pool);

// Files the primitives of one chunk under the tiles that they touch.
class Binner {
 public:
  explicit Binner(Batch& batch) : batch_(batch) {}

  void start_chunk(uint32_t chunk);

  // All of a chunk's packets but the last must hold whole groups. The tray must have room for the
  // rest of the last one.
  void bin(Packet& primitives);

 private:
  bool store(const Primitive* group);

  Batch& batch_;
  uint32_t chunk_ = 0;
  uint32_t groups_ = 0;
  uint32_t ticket_ = 0;
  void** link_ = nullptr;  // where the next of the further groups is to be named
};

// Finds a tile's primitives, in their order.
class Gatherer {
 public:
  Gatherer(const Batch& batch, uint32_t tile, Window window);

  // False if there were no more. `sink` is for prefetch().
  bool gather(Tray primitives, void* sink);

 private:
  Primitive* keep_reaching(const Primitive* group, Primitive* kept, void* sink) const;
  bool read_flags();
  const void* next_group();

  const Bins& bins_;
  Window window_;
  Cells reach_;
  uint32_t* flags_;
  uint32_t own_ranges_;
  uint32_t ranges_;  // still to be read
  uint32_t word_ = 0, range_end_ = 0;
  uint32_t groups_ = 0;  // of the word before word_
  const void* extra_ = nullptr;
};

}  // namespace paag::render
