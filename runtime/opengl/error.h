// How an OpenGL call fails. The entry point turns this into a GL error and a message.
#pragma once

#include <GL/gl.h>

#include <initializer_list>
#include <string>
#include <string_view>

namespace paag::gl {

struct GlError {
  GLenum code;
  std::string cause;
  bool quiet_hides = true;
};

GlError bad_enum(GLenum value);

// For a part of OpenGL 1.1 that this library does not have.
GlError left_out(std::string_view feature);

// These give `value`, or throw.
GLenum one_of(GLenum value, std::initializer_list<GLenum> allowed);
GLenum enum_between(GLenum value, GLenum first, GLenum last);
double within(double value, double least, double most, std::string_view what);
double not_negative(double value, std::string_view what);

// Writes a line to standard error, unless it has been written before.
void say_once(std::string_view function, std::string_view text);

}  // namespace paag::gl
