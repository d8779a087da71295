// Immediate mode and vertex arrays.
#include <algorithm>

#include "runtime/opengl/context.h"
#include "runtime/opengl/pixels.h"

namespace paag::gl {
namespace {

void add_vertex(Context& gl, vec4 position) {
  if (!gl.in_primitive) return;
  Geometry& primitive = gl.primitive;
  const Current& current = gl.state.current;
  primitive.positions.push_back(position);
  primitive.colours.push_back(current.colour);
  primitive.normals.push_back(current.normal);
  primitive.coordinates.push_back(current.coordinates);
  primitive.edge_flags.push_back(current.edge_flag);
  if (!primitive.surfaces.empty()) primitive.surfaces.push_back(gl.state.lighting.surface);
}

void set_vertex(vec4 value) {
  vertex_command([value](Context& gl) { add_vertex(gl, value); }, "glVertex");
}

void set_colour(vec4 value) {
  vertex_command([value](Context& gl) { gl.set_colour(value); }, "glColor");
}

void set_normal(vec4 value) {
  vertex_command([value](Context& gl) { gl.state.current.normal = value; }, "glNormal");
}

void set_coordinates(vec4 value) {
  vertex_command([value](Context& gl) { gl.state.current.coordinates = value; }, "glTexCoord");
}

void draw_rectangle(float left, float bottom, float right, float top) {
  command(
      [=](Context& gl) {
        Geometry geometry;
        geometry.mode = GL_QUADS;
        geometry.positions = {
            {left, bottom, 0, 1}, {right, bottom, 0, 1}, {right, top, 0, 1}, {left, top, 0, 1}};
        gl.draw(geometry);
      },
      "glRect");
}

template <class Value>
void read_array(const ClientArray& array, bool normalised, std::span<const uint32_t> elements,
                std::vector<Value>& values) {
  if (!array.enabled) return;
  if (array.pointer == nullptr) {
    throw GlError{GL_INVALID_OPERATION, "an array is enabled, but its pointer is null"};
  }
  const size_t bytes = size_of(array.type);
  const size_t stride = array.stride != 0 ? array.stride : array.size * bytes;
  values.reserve(elements.size());
  for (const uint32_t element : elements) {
    const char* from = static_cast<const char*>(array.pointer) + element * stride;
    vec4 value(0, 0, 0, 1);
    for (int i = 0; i < array.size; ++i)
      value[i] = read_number(array.type, from + i * bytes, normalised);
    if constexpr (std::is_same_v<Value, uint32_t>) {
      values.push_back(value.x != 0);
    } else {
      values.emplace_back(value);
    }
  }
}

Geometry read_arrays(const ClientArrays& arrays, GLenum mode, std::span<const uint32_t> elements) {
  Geometry geometry;
  geometry.mode = enum_between(mode, GL_POINTS, GL_POLYGON);
  read_array(arrays.positions, false, elements, geometry.positions);
  read_array(arrays.normals, true, elements, geometry.normals);
  read_array(arrays.colours, true, elements, geometry.colours);
  read_array(arrays.coordinates, false, elements, geometry.coordinates);
  read_array(arrays.edge_flags, false, elements, geometry.edge_flags);
  return geometry;
}

// Keeps each element that is used once, in the order of first use, and numbers them so.
std::vector<uint32_t> renumber(std::vector<uint32_t>& indices) {
  if (indices.empty()) return {};
  const auto [least, most] = std::ranges::minmax(indices);
  constexpr uint64_t kSparse = 64;
  if (most - least > kSparse * indices.size()) return std::exchange(indices, {});
  constexpr uint32_t kUnused = ~0U;
  std::vector<uint32_t> elements, numbers(most - least + 1, kUnused);
  for (uint32_t& index : indices) {
    uint32_t& number = numbers[index - least];
    if (number == kUnused) {
      number = elements.size();
      elements.push_back(index);
    }
    index = number;
  }
  return elements;
}

Action drawing(Geometry geometry) {
  return [geometry = std::move(geometry)](Context& gl) {
    if (!geometry.positions.empty()) gl.draw(geometry);
  };
}

void point(ClientArray& array, GLint size, GLenum type, GLsizei stride, const void* pointer) {
  not_negative(stride, "the stride");
  size_of(type);
  array = {array.enabled, size, type, stride, pointer};
}

GLenum wide_type(GLenum type) { return one_of(type, {GL_SHORT, GL_INT, GL_FLOAT, GL_DOUBLE}); }

void enable_array(Context& gl, GLenum name, bool on) {
  ClientArray* array = client_array(gl.client.arrays, name);
  if (array == nullptr) throw bad_enum(name);
  array->enabled = on;
}

// The numbers of each attribute in one of glInterleavedArrays's formats. -4 is four bytes.
struct Interleaving {
  int coordinates, colours, normals, positions;
};

constexpr Interleaving kInterleavings[]{{0, 0, 0, 2}, {0, 0, 0, 3},  {0, -4, 0, 2}, {0, -4, 0, 3},
                                        {0, 3, 0, 3}, {0, 0, 3, 3},  {0, 4, 3, 3},  {2, 0, 0, 3},
                                        {4, 0, 0, 4}, {2, -4, 0, 3}, {2, 3, 0, 3},  {2, 0, 3, 3},
                                        {2, 4, 3, 3}, {4, 4, 3, 4}};

}  // namespace

ClientArray* client_array(ClientArrays& arrays, GLenum name) {
  const std::array all{&arrays.positions, &arrays.normals,     &arrays.colours,
                       &arrays.indices,   &arrays.coordinates, &arrays.edge_flags};
  return name - GL_VERTEX_ARRAY < all.size() ? all[name - GL_VERTEX_ARRAY] : nullptr;
}

extern "C" {

void glBegin(GLenum mode) {
  command([=](Context& gl) {
    gl.primitive = {};
    gl.primitive.mode = enum_between(mode, GL_POINTS, GL_POLYGON);
    gl.in_primitive = true;
  });
}

void glEnd() {
  vertex_command([](Context& gl) {
    if (!std::exchange(gl.in_primitive, false)) {
      throw GlError{GL_INVALID_OPERATION, "there was no glBegin"};
    }
    gl.draw(gl.primitive);
  });
}

#define PAAG_PARAMETERS_1(T) T x
#define PAAG_PARAMETERS_2(T) T x, T y
#define PAAG_PARAMETERS_3(T) T x, T y, T z
#define PAAG_PARAMETERS_4(T) T x, T y, T z, T w

// Such as glColor3ub and glColor3ubv.
#define PAAG_ATTRIBUTE(name, count, suffix, T, set, normalised)                       \
  void name##count##suffix##v(const T* v) { set(read_vector(v, count, normalised)); } \
  void name##count##suffix(PAAG_PARAMETERS_##count(T)) {                              \
    const T v[]{PAAG_PARAMETERS_##count()};                                           \
    name##count##suffix##v(v);                                                        \
  }

#define PAAG_NORMALS(suffix, T) PAAG_ATTRIBUTE(glNormal, 3, suffix, T, set_normal, true)

#define PAAG_COLOURS(suffix, T)                           \
  PAAG_ATTRIBUTE(glColor, 3, suffix, T, set_colour, true) \
  PAAG_ATTRIBUTE(glColor, 4, suffix, T, set_colour, true)

#define PAAG_ALL_ATTRIBUTES(suffix, T)                                      \
  PAAG_NORMALS(suffix, T)                                                   \
  PAAG_COLOURS(suffix, T)                                                   \
  PAAG_ATTRIBUTE(glVertex, 2, suffix, T, set_vertex, false)                 \
  PAAG_ATTRIBUTE(glVertex, 3, suffix, T, set_vertex, false)                 \
  PAAG_ATTRIBUTE(glVertex, 4, suffix, T, set_vertex, false)                 \
  PAAG_ATTRIBUTE(glTexCoord, 1, suffix, T, set_coordinates, false)          \
  PAAG_ATTRIBUTE(glTexCoord, 2, suffix, T, set_coordinates, false)          \
  PAAG_ATTRIBUTE(glTexCoord, 3, suffix, T, set_coordinates, false)          \
  PAAG_ATTRIBUTE(glTexCoord, 4, suffix, T, set_coordinates, false)          \
  void glRect##suffix(PAAG_PARAMETERS_4(T)) { draw_rectangle(x, y, z, w); } \
  void glRect##suffix##v(const T* a, const T* b) { draw_rectangle(a[0], a[1], b[0], b[1]); }

PAAG_ALL_ATTRIBUTES(s, GLshort)
PAAG_ALL_ATTRIBUTES(i, GLint)
PAAG_ALL_ATTRIBUTES(f, GLfloat)
PAAG_ALL_ATTRIBUTES(d, GLdouble)
PAAG_NORMALS(b, GLbyte)
PAAG_COLOURS(b, GLbyte)
PAAG_COLOURS(ub, GLubyte)
PAAG_COLOURS(us, GLushort)
PAAG_COLOURS(ui, GLuint)

void glEdgeFlag(GLboolean flag) {
  vertex_command([=](Context& gl) { gl.state.current.edge_flag = flag != 0; });
}

void glEdgeFlagv(const GLboolean* flag) { glEdgeFlag(*flag); }

void glEnableClientState(GLenum cap) {
  at_once([=](Context& gl) { enable_array(gl, cap, true); });
}

void glDisableClientState(GLenum cap) {
  at_once([=](Context& gl) { enable_array(gl, cap, false); });
}

void glVertexPointer(GLint size, GLenum type, GLsizei stride, const GLvoid* ptr) {
  at_once([=](Context& gl) {
    point(gl.client.arrays.positions, within(size, 2, 4, "the size"), wide_type(type), stride, ptr);
  });
}

void glNormalPointer(GLenum type, GLsizei stride, const GLvoid* ptr) {
  at_once([=](Context& gl) {
    point(gl.client.arrays.normals, 3, type == GL_BYTE ? type : wide_type(type), stride, ptr);
  });
}

void glColorPointer(GLint size, GLenum type, GLsizei stride, const GLvoid* ptr) {
  at_once([=](Context& gl) {
    point(gl.client.arrays.colours, within(size, 3, 4, "the size"), type, stride, ptr);
  });
}

void glTexCoordPointer(GLint size, GLenum type, GLsizei stride, const GLvoid* ptr) {
  at_once([=](Context& gl) {
    point(gl.client.arrays.coordinates, within(size, 1, 4, "the size"), wide_type(type), stride,
          ptr);
  });
}

void glEdgeFlagPointer(GLsizei stride, const GLvoid* ptr) {
  at_once(
      [=](Context& gl) { point(gl.client.arrays.edge_flags, 1, GL_UNSIGNED_BYTE, stride, ptr); });
}

void glGetPointerv(GLenum pname, GLvoid** params) {
  at_once([=](Context& gl) {
    enum_between(pname, GL_VERTEX_ARRAY_POINTER, GL_EDGE_FLAG_ARRAY_POINTER);
    const GLenum name = pname - GL_VERTEX_ARRAY_POINTER + GL_VERTEX_ARRAY;
    *params = const_cast<void*>(client_array(gl.client.arrays, name)->pointer);
  });
}

void glInterleavedArrays(GLenum format, GLsizei stride, const GLvoid* pointer) {
  at_once([=](Context& gl) {
    not_negative(stride, "the stride");
    const Interleaving& sizes =
        kInterleavings[enum_between(format, GL_V2F, GL_T4F_C4F_N3F_V4F) - GL_V2F];
    ClientArrays& arrays = gl.client.arrays;
    arrays.edge_flags.enabled = arrays.indices.enabled = false;
    const std::pair<ClientArray&, int> parts[]{{arrays.coordinates, sizes.coordinates},
                                               {arrays.colours, sizes.colours},
                                               {arrays.normals, sizes.normals},
                                               {arrays.positions, sizes.positions}};
    GLsizei bytes = 0;
    for (const auto& [array, size] : parts) {
      array.enabled = size != 0;
      if (size == 0) continue;
      point(array, std::abs(size), size < 0 ? GL_UNSIGNED_BYTE : GL_FLOAT, 0,
            static_cast<const char*>(pointer) + bytes);
      bytes += array.size * size_of(array.type);
    }
    for (const auto& [array, size] : parts) {
      if (size != 0) array.stride = stride != 0 ? stride : bytes;
    }
  });
}

void glArrayElement(GLint i) {
  prepared_command(
      [=](Context& now) -> Action {
        const uint32_t element = not_negative(i, "the index");
        return [one = read_arrays(now.client.arrays, GL_POINTS, {&element, 1})](Context& gl) {
          Current& current = gl.state.current;
          if (!one.colours.empty()) gl.set_colour(one.colours[0]);
          if (!one.normals.empty()) current.normal = one.normals[0];
          if (!one.coordinates.empty()) current.coordinates = one.coordinates[0];
          if (!one.edge_flags.empty()) current.edge_flag = one.edge_flags[0] != 0;
          if (!one.positions.empty()) add_vertex(gl, one.positions[0]);
        };
      },
      true);
}

void glDrawArrays(GLenum mode, GLint first, GLsizei count) {
  prepared_command([=](Context& gl) {
    std::vector<uint32_t> elements(static_cast<size_t>(not_negative(count, "the count")));
    uint32_t next = not_negative(first, "the first index");
    for (uint32_t& element : elements) element = next++;
    return drawing(read_arrays(gl.client.arrays, mode, elements));
  });
}

void glDrawElements(GLenum mode, GLsizei count, GLenum type, const GLvoid* indices) {
  prepared_command([=](Context& gl) {
    const size_t bytes =
        size_of(one_of(type, {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT}));
    std::vector<uint32_t> numbers(static_cast<size_t>(not_negative(count, "the count")));
    if (count != 0 && indices == nullptr)
      throw GlError{GL_INVALID_OPERATION, "the indices are null"};
    for (size_t i = 0; i < numbers.size(); ++i) {
      numbers[i] = read_number(type, static_cast<const char*>(indices) + i * bytes, false);
    }
    Geometry geometry = read_arrays(gl.client.arrays, mode, renumber(numbers));
    geometry.indices = std::move(numbers);
    return drawing(std::move(geometry));
  });
}

}  // extern "C"
}  // namespace paag::gl
