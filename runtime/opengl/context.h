// An OpenGL context, and the way from an entry point to it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "runtime/opengl/error.h"
#include "runtime/opengl/state.h"
#include "runtime/opengl/texture.h"

namespace paag::gl {

class Canvas;
struct Context;
struct DrawState;

using Action = std::function<void(Context&)>;

struct Command {
  Action action;
  const char* function;
  bool within_primitive;  // it may stand between glBegin and glEnd
};

using DisplayList = std::vector<Command>;

struct SharedObjects {
  std::map<GLuint, Texture> textures;
  std::map<GLuint, std::shared_ptr<const DisplayList>> lists;
};

struct SavedState {
  GLbitfield groups;
  State state;
  TextureParameters bound_texture;
};

struct Context {
  static constexpr size_t kAttributeDepth = 16;
  static constexpr int kListNesting = 64;

  Context();
  virtual ~Context();

  // Has the array draw all that is recorded, and hands the frame to the program.
  virtual void present() = 0;

  Texture& bound_texture();
  DrawState draw_state();
  void draw(const Geometry& geometry);
  void set_colour(vec4 colour);

  // Runs the command, and reports its failure.
  void execute(const Command& command);

  State state;
  Matrices matrices;
  ClientState client;
  std::vector<SavedState> saved;
  std::vector<std::pair<GLbitfield, ClientState>> client_saved;
  std::shared_ptr<SharedObjects> shared = std::make_shared<SharedObjects>();
  Texture default_texture, proxy_texture;
  std::unique_ptr<Canvas> canvas;
  GLenum error = GL_NO_ERROR;

  bool in_primitive = false;
  Geometry primitive;

  GLuint list_name = 0;  // of the list that is being made
  GLenum list_mode = 0;
  DisplayList list;
  int list_depth = 0;
};

// This thread's, or null.
Context*& current_context();

// Runs `work` while no other thread is in the library. False, after a message, if that is refused.
bool guarded(const std::function<void()>& work, const char* function = __builtin_FUNCTION());

// What a display list keeps. The action must own all that it reads.
void command(Action action, const char* function = __builtin_FUNCTION());

// Likewise, and allowed between glBegin and glEnd.
void vertex_command(Action action, const char* function = __builtin_FUNCTION());

// What takes effect even while a list is made.
void at_once(Action action, const char* function = __builtin_FUNCTION());

// For a command whose data has to be read from the program at once: `prepare` does that.
void prepared_command(const std::function<Action(Context&)>& prepare, bool within_primitive = false,
                      const char* function = __builtin_FUNCTION());

// The values of a parameter, as glGet and its kin give them.
struct Answer {
  std::vector<double> values;
  bool normalised = false;  // as an integer, 1 is the greatest

  Answer(std::initializer_list<double> values) : values(values) {}
  Answer(const float* first, size_t count, bool normalised = false)
      : values(first, first + count), normalised(normalised) {}

  template <class... Numbers>
  static Answer of(Numbers... numbers) {
    return {static_cast<double>(numbers)...};
  }
  static Answer colour(const vec4& value) { return {&value.x, 4, true}; }
};

// Number is GLboolean, GLint, GLfloat or GLdouble.
template <class Number>
void query(Number* to, const std::function<Answer(Context&)>& ask,
           const char* function = __builtin_FUNCTION());

// The lowest of `count` names in a row that `objects` lacks; 0 if there are none.
template <class Map>
GLuint free_names(const Map& objects, GLuint count) {
  uint64_t first = 1;
  for (auto object = objects.begin(); object != objects.end() && object->first < first + count;
       ++object) {
    first = uint64_t{object->first} + 1;
  }
  return first + count - 1 <= UINT32_MAX ? first : 0;
}

// Whether a capability or client array is enabled; nothing if it is neither.
std::optional<bool> is_enabled(Context& context, GLenum name);

// Null if `name` is not GL_VERTEX_ARRAY or one of its kin.
ClientArray* client_array(ClientArrays& arrays, GLenum name);

// As glReadPixels; `box` is x, y, width and height.
void read_pixels(Context& context, ivec4 box, const PixelStore& store, GLenum format, GLenum type,
                 void* pixels);

// Null if `name` is no parameter of glPixelStore.
GLint* pixel_store_field(ClientState& client, GLenum name);

}  // namespace paag::gl
