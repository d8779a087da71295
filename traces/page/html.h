// Pages that stand alone: one file, which may load nothing else.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace paag {

// With bytes that are no UTF-8 replaced.
std::string as_utf8(std::string_view bytes);

// Any bytes as text, for an element or a quoted attribute of HTML or SVG.
std::string escape(std::string_view text);

// With one copy of each, where formatting would make several of a large piece.
std::string joined(std::initializer_list<std::string_view> pieces);

// `title` is text, and is also the heading. The others are HTML, CSS and JavaScript.
std::string page(std::string_view title, std::string_view body, std::string_view more_style = {},
                 std::string_view more_script = {});

// The SVG with a button that saves it as `name`.svg. `name` and `caption` are text.
std::string figure(std::string_view svg, std::string_view name, std::string_view caption = {});

// An SVG element on white, which is also a whole file. `title` is text.
std::string svg_image(double width, double height, std::string_view title, std::string_view shapes);

// Three figures and a prefix: "0.25", "1.2 k", "34.5 µJ".
std::string with_prefix(double number, std::string_view unit = {});

}  // namespace paag
