// A context's frame in device memory, and the batch that is being recorded for it.
#pragma once

#include <memory>

#include "runtime/opengl/renderer.h"
#include "runtime/opengl/state.h"
#include "runtime/opengl/texture.h"

namespace paag::gl {

struct FrameFormat {
  int width = 0, height = 0;
  int alpha_bits = 0, depth_bits = 0, stencil_bits = 0;

  uint32_t farthest() const { return (1U << depth_bits) - 1; }
};

// Everything that a draw depends on but its vertices.
struct DrawState {
  const State& state;
  const Matrices& matrices;
  const Texture* texture;  // null unless it is enabled and complete
  const FrameFormat& format;

  render::GeometryState geometry() const;
  render::FragmentState fragment() const;  // without its texture
  render::Texture sampled() const;
  render::Window scissor() const;
  uint32_t colour_write_mask() const;
};

render::Surface to_device(const Surface& surface);

// All but the accessors throw InputError if device memory runs out, and DeviceStopped.
class Canvas {
 public:
  explicit Canvas(const FrameFormat& format);

  const FrameFormat& format() const { return format_; }

  void clear(const DrawState& drawn, GLbitfield buffers);
  void draw(const DrawState& drawn, const Geometry& geometry);

  // Has the array draw what has been recorded.
  void flush();

  // A row, counted from the bottom, as of the last flush.
  const uint32_t* colours(int y) const { return row(colour_words_, y); }
  const uint32_t* depths(int y) const { return row(depth_words_, y); }

 private:
  // The last of its kind, which the next draw shares if it would be the same.
  struct Uploaded {
    Address address = 0;
    std::string_view bytes;
  };

  const uint32_t* row(const DeviceBuffer& words, int y) const {
    return words.data<uint32_t>() + (format_.height - 1 - y) * batch_.stride;
  }

  template <class T>
  Address upload_once(Uploaded& last, const T& value);
  template <class T>
  render::Attribute upload(const std::vector<T>& values, const T& current);
  void upload_positions(const std::vector<vec4>& positions, render::Draw& draw);
  void upload_colours(const State& state, const Geometry& geometry, render::GeometryState& derived,
                      render::Draw& draw);
  void forget_batch();

  Renderer& renderer_;
  FrameFormat format_;
  DeviceBuffer colour_words_, depth_words_;
  bool stencil_is_zero_ = true;

  Arena arena_;
  render::Batch batch_{};
  std::vector<render::Draw> draws_;
  uint32_t vertex_count_ = 0, primitive_count_ = 0;
  std::set<std::shared_ptr<DeviceBuffer>> texels_in_use_;
  Uploaded geometry_, fragment_, texture_, surface_;
};

}  // namespace paag::gl
