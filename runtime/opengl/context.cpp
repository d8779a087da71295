#include "runtime/opengl/context.h"

#include <fmt/core.h>

#include <mutex>

#include "runtime/opengl/canvas.h"
#include "runtime/opengl/pixels.h"
#include "support/error.h"

namespace paag::gl {
namespace {

// Contexts share the array, and may share textures and lists.
std::recursive_mutex& library_mutex() {
  static std::recursive_mutex mutex;
  return mutex;
}

std::string_view name_of_error(GLenum code) {
  static constexpr std::array<std::string_view, 6> kNames{
      "GL_INVALID_ENUM",   "GL_INVALID_VALUE",   "GL_INVALID_OPERATION",
      "GL_STACK_OVERFLOW", "GL_STACK_UNDERFLOW", "GL_OUT_OF_MEMORY"};
  return kNames.at(code - GL_INVALID_ENUM);
}

// Gives the error, if `work` fails.
template <class Work>
std::optional<GlError> attempt(const Work& work) {
  try {
    work();
    return std::nullopt;
  } catch (const GlError& error) {
    return error;
  } catch (const InputError& error) {
    return GlError{GL_OUT_OF_MEMORY, error.what(), false};
  } catch (const std::bad_alloc&) {
    return GlError{GL_OUT_OF_MEMORY, "the host has too little memory", false};
  } catch (const DeviceStopped& stop) {
    // No GL error says this, and nothing more could be drawn.
    fmt::print(stderr, "paag-gl: {}\n", stop.what());
    std::exit(stop.status());
  }
}

Context* context_for(const char* function) {
  static bool said = false;
  if (current_context() == nullptr && !std::exchange(said, true)) {
    say_once(function, "there is no context; call OSMesaMakeCurrent first");
  }
  return current_context();
}

void submit(Command command, bool listed) {
  const std::scoped_lock lock(library_mutex());
  Context* context = context_for(command.function);
  if (context == nullptr) return;
  const bool kept = listed && context->list_name != 0;
  if (!kept || context->list_mode == GL_COMPILE_AND_EXECUTE) context->execute(command);
  if (kept) context->list.push_back(std::move(command));
}

}  // namespace

GlError bad_enum(GLenum value) {
  return {GL_INVALID_ENUM, fmt::format("{:#06x} is not one of its choices in OpenGL 1.1", value)};
}

GlError left_out(std::string_view feature) {
  return {GL_INVALID_OPERATION,
          fmt::format("this library leaves out {}; see docs/rendering.md", feature), false};
}

GLenum one_of(GLenum value, std::initializer_list<GLenum> allowed) {
  if (std::ranges::find(allowed, value) == allowed.end()) throw bad_enum(value);
  return value;
}

GLenum enum_between(GLenum value, GLenum first, GLenum last) {
  if (value < first || value > last) throw bad_enum(value);
  return value;
}

double within(double value, double least, double most, std::string_view what) {
  if (value >= least && value <= most) return value;
  throw GlError{GL_INVALID_VALUE, fmt::format("{} must be from {} to {}", what, least, most)};
}

double not_negative(double value, std::string_view what) {
  if (value >= 0) return value;
  throw GlError{GL_INVALID_VALUE, fmt::format("{} must not be negative", what)};
}

void say_once(std::string_view function, std::string_view text) {
  static auto& said = *new std::set<std::string>;
  const std::string line = fmt::format("paag-gl: {}: {}\n", function, text);
  if (said.insert(line).second) fmt::print(stderr, "{}", line);
}

Context::Context() = default;
Context::~Context() = default;

Texture& Context::bound_texture() {
  return state.texturing.bound == 0 ? default_texture : shared->textures[state.texturing.bound];
}

DrawState Context::draw_state() {
  const bool textured = state.is_on(GL_TEXTURE_2D) && bound_texture().usable_levels() != 0;
  return {state, matrices, textured ? &bound_texture() : nullptr, canvas->format()};
}

void Context::draw(const Geometry& geometry) { canvas->draw(draw_state(), geometry); }

void Context::set_colour(vec4 colour) {
  state.current.colour = colour;
  if (state.is_on(GL_COLOR_MATERIAL))
    paint(state.lighting.surface, state.lighting.tracked(), colour);
}

void Context::execute(const Command& command) {
  const std::optional<GlError> failure = attempt([&] {
    if (in_primitive && !command.within_primitive) {
      throw GlError{GL_INVALID_OPERATION, "it may not stand between glBegin and glEnd"};
    }
    command.action(*this);
  });
  if (!failure) return;
  if (error == GL_NO_ERROR) error = failure->code;
  if (failure->quiet_hides && Renderer::instance().session().options().quiet) return;
  say_once(command.function, fmt::format("{}: {}", name_of_error(failure->code), failure->cause));
}

Context*& current_context() {
  thread_local Context* context = nullptr;
  return context;
}

bool guarded(const std::function<void()>& work, const char* function) {
  const std::scoped_lock lock(library_mutex());
  const std::optional<GlError> failure = attempt(work);
  if (failure) say_once(function, failure->cause);
  return !failure;
}

void command(Action action, const char* function) {
  submit({std::move(action), function, false}, true);
}

void vertex_command(Action action, const char* function) {
  submit({std::move(action), function, true}, true);
}

void at_once(Action action, const char* function) {
  submit({std::move(action), function, false}, false);
}

void prepared_command(const std::function<Action(Context&)>& prepare, bool within_primitive,
                      const char* function) {
  Action action;
  submit({[&](Context& context) { action = prepare(context); }, function, true}, false);
  if (action) submit({std::move(action), function, within_primitive}, true);
}

template <class Number>
void query(Number* to, const std::function<Answer(Context&)>& ask, const char* function) {
  at_once(
      [&](Context& context) {
        const Answer answer = ask(context);
        for (const double value : answer.values) {
          *to++ = std::is_same_v<Number, GLboolean> ? value != 0
                                                    : convert<Number>(value, answer.normalised);
        }
      },
      function);
}

template void query(GLboolean*, const std::function<Answer(Context&)>&, const char*);
template void query(GLint*, const std::function<Answer(Context&)>&, const char*);
template void query(GLfloat*, const std::function<Answer(Context&)>&, const char*);
template void query(GLdouble*, const std::function<Answer(Context&)>&, const char*);

}  // namespace paag::gl
