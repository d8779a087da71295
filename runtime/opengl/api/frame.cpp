// Clearing, finishing and reading the frame.
#include "runtime/opengl/canvas.h"
#include "runtime/opengl/context.h"
#include "runtime/opengl/pixels.h"

namespace paag::gl {

GLint* pixel_store_field(ClientState& client, GLenum name) {
  for (auto [first, store] : {std::pair{GL_UNPACK_SWAP_BYTES, &client.unpack},
                              std::pair{GL_PACK_SWAP_BYTES, &client.pack}}) {
    const std::array fields{&store->swap_bytes, &store->lsb_first,   &store->row_length,
                            &store->skip_rows,  &store->skip_pixels, &store->alignment};
    if (name - first < fields.size()) return fields[name - first];
  }
  return nullptr;
}

void read_pixels(Context& context, ivec4 box, const PixelStore& store, GLenum format, GLenum type,
                 void* pixels) {
  not_negative(std::min(box.z, box.w), "the size");
  const PixelLayout layout(store, box.z, format, type);
  Canvas& canvas = *context.canvas;
  const FrameFormat& frame = canvas.format();
  if ((format == GL_DEPTH_COMPONENT && frame.depth_bits == 0) ||
      (format == GL_STENCIL_INDEX && frame.stencil_bits == 0)) {
    throw GlError{GL_INVALID_OPERATION, "the context was made without that buffer"};
  }
  canvas.flush();

  const int left = std::max(box.x, 0);
  const int right = std::min<int64_t>(int64_t{box.x} + box.z, frame.width);
  const int top = std::min<int64_t>(int64_t{box.y} + box.w, frame.height);
  for (int y = std::max(box.y, 0); y < top && left < right; ++y) {
    if (format != GL_DEPTH_COMPONENT && format != GL_STENCIL_INDEX) {
      std::vector<uint32_t> row(canvas.colours(y) + left, canvas.colours(y) + right);
      for (uint32_t& colour : row) colour |= frame.alpha_bits == 0 ? render::kAlphaMask : 0;
      layout.write_colours(pixels, left - box.x, y - box.y, row);
      continue;
    }
    for (int x = left; x < right; ++x) {
      const uint32_t word = canvas.depths(y)[x];
      const bool depth = format == GL_DEPTH_COMPONENT;
      const double value = depth ? static_cast<double>(word & render::kDepthMask) / frame.farthest()
                                 : word >> render::kStencilShift;
      layout.write_number(pixels, x - box.x, y - box.y, value, depth);
    }
  }
}

extern "C" {

void glClear(GLbitfield mask) {
  command([=](Context& gl) {
    if ((mask & ~(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT |
                  GL_ACCUM_BUFFER_BIT)) != 0) {
      throw GlError{GL_INVALID_VALUE, "the mask has a bit that names no buffer"};
    }
    gl.canvas->clear(gl.draw_state(), mask);
  });
}

void glFinish() {
  at_once([](Context& gl) { gl.present(); });
}

void glFlush() { glFinish(); }

void glPixelStorei(GLenum pname, GLint param) {
  at_once([=](Context& gl) {
    GLint* field = pixel_store_field(gl.client, pname);
    if (field == nullptr) throw bad_enum(pname);
    const bool aligns = pname == GL_PACK_ALIGNMENT || pname == GL_UNPACK_ALIGNMENT;
    if (aligns && param != 1 && param != 2 && param != 4 && param != 8) {
      throw GlError{GL_INVALID_VALUE, "the alignment must be 1, 2, 4 or 8"};
    }
    *field = not_negative(param, "the value");
  });
}

void glPixelStoref(GLenum pname, GLfloat param) {
  glPixelStorei(pname, convert<GLint>(param, false));
}

void glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                  GLvoid* pixels) {
  at_once([=](Context& gl) {
    read_pixels(gl, {x, y, width, height}, gl.client.pack, format, type, pixels);
  });
}

}  // extern "C"
}  // namespace paag::gl
