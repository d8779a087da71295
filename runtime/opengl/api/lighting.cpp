// Lights, materials and fog.
#include <bit>

#include "runtime/opengl/context.h"
#include "runtime/opengl/pixels.h"

namespace paag::gl {
namespace {

constexpr int kBackShift = 4;
constexpr double kGreatestExponent = 128;

bool is_colour(GLenum name) {
  return name == GL_AMBIENT || name == GL_DIFFUSE || name == GL_SPECULAR || name == GL_EMISSION ||
         name == GL_AMBIENT_AND_DIFFUSE || name == GL_LIGHT_MODEL_AMBIENT || name == GL_FOG_COLOR;
}

int values_of(GLenum name) {
  if (is_colour(name) || name == GL_POSITION) return 4;
  return name == GL_SPOT_DIRECTION || name == GL_COLOR_INDEXES ? 3 : 1;
}

// A parameter with its values, as one of the forms of a call gives them.
class Parameter {
 public:
  template <class Number>
  Parameter(GLenum name, const Number* values)
      : name_(name), value_(read_vector(values, values_of(name), is_colour(name))) {}
  Parameter(GLenum name, float value) : name_(name), value_(value), fits_(values_of(name) == 1) {}

  GLenum name() const {
    if (!fits_) throw GlError{GL_INVALID_ENUM, "this parameter has several values"};
    return name_;
  }
  vec4 value() const { return value_; }
  float number() const { return value_.x; }

 private:
  GLenum name_;
  vec4 value_;
  bool fits_ = true;
};

Light& light_of(Context& gl, GLenum light) {
  return gl.state.lighting.lights[enum_between(light, GL_LIGHT0, GL_LIGHT7) - GL_LIGHT0];
}

float* field_of(Light& light, GLenum name) {
  const std::array fields{&light.ambient.x,     &light.diffuse.x,        &light.specular.x,
                          &light.position.x,    &light.spot_direction.x, &light.spot_exponent,
                          &light.spot_cutoff,   &light.attenuation[0],   &light.attenuation[1],
                          &light.attenuation[2]};
  return fields[enum_between(name, GL_AMBIENT, GL_QUADRATIC_ATTENUATION) - GL_AMBIENT];
}

void set_light(GLenum light, Parameter parameter) {
  command(
      [=](Context& gl) {
        const GLenum name = parameter.name();
        float* field = field_of(light_of(gl, light), name);
        vec4 value = parameter.value();
        if (name == GL_SPOT_DIRECTION) value.w = 0;
        if (name == GL_POSITION || name == GL_SPOT_DIRECTION)
          value = gl.matrices.modelview.top() * value;
        if (name == GL_SPOT_EXPONENT) within(value.x, 0, kGreatestExponent, "the exponent");
        if (name == GL_SPOT_CUTOFF && value.x != 180)
          within(value.x, 0, 90, "a cutoff other than 180");
        if (name >= GL_CONSTANT_ATTENUATION) not_negative(value.x, "the attenuation");
        std::copy_n(&value.x, values_of(name), field);
      },
      "glLight");
}

std::function<Answer(Context&)> light_parameter(GLenum light, GLenum name) {
  return [=](Context& gl) {
    return Answer(field_of(light_of(gl, light), name), values_of(name), is_colour(name));
  };
}

void set_light_model(Parameter parameter) {
  command(
      [=](Context& gl) {
        Lighting& lighting = gl.state.lighting;
        const GLenum name =
            enum_between(parameter.name(), GL_LIGHT_MODEL_LOCAL_VIEWER, GL_LIGHT_MODEL_AMBIENT);
        if (name == GL_LIGHT_MODEL_AMBIENT) lighting.ambient = parameter.value();
        if (name == GL_LIGHT_MODEL_LOCAL_VIEWER) lighting.local_viewer = parameter.number() != 0;
        if (name == GL_LIGHT_MODEL_TWO_SIDE) lighting.two_sided = parameter.number() != 0;
      },
      "glLightModel");
}

// As render::Tracked's bits.
uint32_t parts_of(GLenum face, GLenum name) {
  one_of(face, {GL_FRONT, GL_BACK, GL_FRONT_AND_BACK});
  one_of(name, {GL_EMISSION, GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_AMBIENT_AND_DIFFUSE});
  const uint32_t parts = name == GL_EMISSION              ? render::kEmission
                         : name == GL_AMBIENT_AND_DIFFUSE ? render::kAmbient | render::kDiffuse
                                                          : render::kAmbient << (name - GL_AMBIENT);
  return (face != GL_BACK ? parts : 0) | (face != GL_FRONT ? parts << kBackShift : 0);
}

// In the order of those bits.
constexpr std::array kMaterialColours{&Material::emission, &Material::ambient, &Material::diffuse,
                                      &Material::specular};

void set_material(GLenum face, Parameter parameter) {
  vertex_command(
      [=](Context& gl) {
        Lighting& lighting = gl.state.lighting;
        if (gl.in_primitive)
          gl.primitive.surfaces.resize(gl.primitive.positions.size(), lighting.surface);
        if (parameter.name() == GL_COLOR_INDEXES) throw left_out("colour indices");
        if (parameter.name() != GL_SHININESS) {
          const uint32_t tracked = gl.state.is_on(GL_COLOR_MATERIAL) ? lighting.tracked() : 0;
          return paint(lighting.surface, parts_of(face, parameter.name()) & ~tracked,
                       parameter.value());
        }
        one_of(face, {GL_FRONT, GL_BACK, GL_FRONT_AND_BACK});
        const float shininess = within(parameter.number(), 0, kGreatestExponent, "the shininess");
        if (face != GL_BACK) lighting.surface[0].shininess = shininess;
        if (face != GL_FRONT) lighting.surface[1].shininess = shininess;
      },
      "glMaterial");
}

std::function<Answer(Context&)> material_parameter(GLenum face, GLenum name) {
  return [=](Context& gl) {
    const Material& material =
        gl.state.lighting.surface[one_of(face, {GL_FRONT, GL_BACK}) == GL_BACK];
    if (name == GL_SHININESS) return Answer{material.shininess};
    if (name == GL_AMBIENT_AND_DIFFUSE) throw bad_enum(name);
    return Answer::colour(material.*
                          kMaterialColours.at(std::countr_zero(parts_of(GL_FRONT, name))));
  };
}

void set_fog(Parameter parameter) {
  command(
      [=](Context& gl) {
        Fog& fog = gl.state.fog;
        const GLenum name = enum_between(parameter.name(), GL_FOG_INDEX, GL_FOG_COLOR);
        if (name == GL_FOG_INDEX) throw left_out("colour indices");
        if (name == GL_FOG_MODE) {
          fog.mode =
              one_of(convert<GLenum>(parameter.number(), false), {GL_LINEAR, GL_EXP, GL_EXP2});
        }
        if (name == GL_FOG_DENSITY) fog.density = not_negative(parameter.number(), "the density");
        if (name == GL_FOG_START) fog.start = parameter.number();
        if (name == GL_FOG_END) fog.end = parameter.number();
        if (name == GL_FOG_COLOR) fog.colour = glm::clamp(parameter.value(), 0.0F, 1.0F);
      },
      "glFog");
}

}  // namespace

uint32_t Lighting::tracked() const { return parts_of(tracked_face, tracked_part); }

void paint(Surface& surface, uint32_t parts, vec4 colour) {
  for (int bit = 0; bit < 2 * kBackShift; ++bit) {
    if ((parts >> bit & 1) != 0)
      surface[bit / kBackShift].*kMaterialColours[bit % kBackShift] = colour;
  }
}

extern "C" {

#define PAAG_LIGHTING(suffix, T)                                                                  \
  void glLight##suffix(GLenum light, GLenum name, T value) {                                      \
    set_light(light, Parameter(name, value));                                                     \
  }                                                                                               \
  void glLight##suffix##v(GLenum light, GLenum name, const T* values) {                           \
    set_light(light, {name, values});                                                             \
  }                                                                                               \
  void glLightModel##suffix(GLenum name, T value) { set_light_model(Parameter(name, value)); }    \
  void glLightModel##suffix##v(GLenum name, const T* values) { set_light_model({name, values}); } \
  void glMaterial##suffix(GLenum face, GLenum name, T value) {                                    \
    set_material(face, Parameter(name, value));                                                   \
  }                                                                                               \
  void glMaterial##suffix##v(GLenum face, GLenum name, const T* values) {                         \
    set_material(face, {name, values});                                                           \
  }                                                                                               \
  void glFog##suffix(GLenum name, T value) { set_fog(Parameter(name, value)); }                   \
  void glFog##suffix##v(GLenum name, const T* values) { set_fog({name, values}); }                \
  void glGetLight##suffix##v(GLenum light, GLenum name, T values[]) {                             \
    query(values, light_parameter(light, name));                                                  \
  }                                                                                               \
  void glGetMaterial##suffix##v(GLenum face, GLenum name, T values[]) {                           \
    query(values, material_parameter(face, name));                                                \
  }

PAAG_LIGHTING(f, GLfloat)
PAAG_LIGHTING(i, GLint)

void glShadeModel(GLenum mode) {
  command([=](Context& gl) { gl.state.lighting.shade_model = one_of(mode, {GL_FLAT, GL_SMOOTH}); });
}

void glColorMaterial(GLenum face, GLenum mode) {
  command([=](Context& gl) {
    parts_of(face, mode);
    gl.state.lighting.tracked_face = face;
    gl.state.lighting.tracked_part = mode;
    gl.set_colour(gl.state.current.colour);
  });
}

}  // extern "C"
}  // namespace paag::gl
