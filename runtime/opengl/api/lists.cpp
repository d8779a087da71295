// Display lists, which keep commands and replay them on the host.
#include "runtime/opengl/context.h"
#include "runtime/opengl/pixels.h"

namespace paag::gl {
namespace {

void call(Context& gl, GLuint name) {
  const auto found = gl.shared->lists.find(name);
  if (found == gl.shared->lists.end() || gl.list_depth == Context::kListNesting) return;
  const std::shared_ptr<const DisplayList> list = found->second;
  ++gl.list_depth;
  for (const Command& command : *list) gl.execute(command);
  --gl.list_depth;
}

GLuint read_name(GLenum type, const uint8_t* names, size_t index) {
  if (type < GL_2_BYTES) {
    return convert<int64_t>(read_number(type, names + index * size_of(type), false), false);
  }
  const size_t bytes = type - GL_2_BYTES + 2;
  GLuint name = 0;
  for (size_t i = 0; i < bytes; ++i) name = name << 8 | names[index * bytes + i];
  return name;
}

}  // namespace

extern "C" {

GLuint glGenLists(GLsizei range) {
  GLuint first = 0;
  at_once([&](Context& gl) {
    if (not_negative(range, "the range") == 0) return;
    first = free_names(gl.shared->lists, range);
    const auto empty = std::make_shared<DisplayList>();
    for (GLsizei i = 0; i < range && first != 0; ++i) gl.shared->lists[first + i] = empty;
  });
  return first;
}

void glDeleteLists(GLuint list, GLsizei range) {
  at_once([=](Context& gl) {
    const GLuint count = not_negative(range, "the range");
    auto& lists = gl.shared->lists;
    for (auto one = lists.lower_bound(list); one != lists.end() && one->first - list < count;) {
      one = lists.erase(one);
    }
  });
}

GLboolean glIsList(GLuint list) {
  GLboolean result = GL_FALSE;
  at_once([&](Context& gl) { result = gl.shared->lists.contains(list); });
  return result;
}

void glNewList(GLuint list, GLenum mode) {
  at_once([=](Context& gl) {
    if (list == 0) throw GlError{GL_INVALID_VALUE, "0 is no list's name"};
    one_of(mode, {GL_COMPILE, GL_COMPILE_AND_EXECUTE});
    if (gl.list_name != 0) throw GlError{GL_INVALID_OPERATION, "the last list has no glEndList"};
    gl.list_name = list;
    gl.list_mode = mode;
  });
}

void glEndList() {
  at_once([](Context& gl) {
    if (gl.list_name == 0) throw GlError{GL_INVALID_OPERATION, "there was no glNewList"};
    gl.shared->lists[std::exchange(gl.list_name, 0)] =
        std::make_shared<DisplayList>(std::exchange(gl.list, {}));
    gl.list_mode = 0;
  });
}

void glCallList(GLuint list) {
  vertex_command([=](Context& gl) { call(gl, list); });
}

void glCallLists(GLsizei n, GLenum type, const GLvoid* lists) {
  prepared_command(
      [=](Context& /*now*/) -> Action {
        enum_between(type, GL_BYTE, GL_4_BYTES);
        std::vector<GLuint> names(static_cast<size_t>(not_negative(n, "the count")));
        for (size_t i = 0; i < names.size(); ++i) {
          names[i] = read_name(type, static_cast<const uint8_t*>(lists), i);
        }
        return [names](Context& gl) {
          const GLuint base = gl.state.list_base;
          for (const GLuint name : names) call(gl, base + name);
        };
      },
      true);
}

void glListBase(GLuint base) {
  command([=](Context& gl) { gl.state.list_base = base; });
}

}  // extern "C"
}  // namespace paag::gl
