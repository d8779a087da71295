#include "compiler/parac/emit/window_access.h"

#include <fmt/format.h>

namespace paag::parac {
namespace {

std::string element(std::string_view side, int64_t number, int64_t row, int64_t column) {
  if (row == 0) return fmt::format("{}_{}[{}]", side, number, column);
  return fmt::format("{0}_{1}[{2} * {0}_{1}_pitch + {3}]", side, number, row, column);
}

}  // namespace

// Elements first, first + stride, ... of a sequence of vectors.
Lanes WindowAccess::pick(int64_t first, int64_t stride,
                         const std::function<Lanes(int64_t)>& vector_at) {
  const int lanes = text_.lanes;
  if (first % lanes == 0 && stride == 1) return vector_at(first / lanes);
  std::vector<Lanes> sources;
  sources.reserve(lanes);
  for (int lane = 0; lane < lanes; ++lane)
    sources.push_back(vector_at((first + lane * stride) / lanes));
  const Type type = sources[0].type;
  if (stride > 2) {
    std::vector<std::string> parts;
    parts.reserve(lanes);
    for (int lane = 0; lane < lanes; ++lane) {
      parts.push_back(text_.lane(sources[lane], (first + lane * stride) % lanes));
    }
    return text_.define(type, text_.literal(type, parts), 3);
  }
  std::string swizzle;
  for (int lane = 0; lane < lanes; ++lane)
    swizzle += fmt::format("{:x}", first % lanes + lane * stride);
  return text_.define(type,
                      fmt::format("(({})({}, {})).s{}", vector_name(type, 2 * lanes),
                                  text_.use(sources.front()), text_.use(sources.back()), swizzle));
}

Lanes WindowAccess::read_aligned(Expr tap, int64_t row, int64_t column, Type type) {
  const int64_t step = interior_.inputs.at(tap->integer).step(1);
  const auto load = [&](Type as, int64_t first) {
    return text_.define(as, fmt::format("*(const __local {} *)&{}", text_.name_of(as),
                                        element("in", tap->integer, row, first)));
  };
  // Neighbouring taps differ by a shift, so they share what is widened.
  return pick(column / step, 1, [&](int64_t index) {
    const int64_t first = index * text_.lanes * step;
    if (step == 2 && tap->type == Type::U8 && size_of(type) == 2) {
      const std::string pairs = text_.use(load(Type::U16, first));
      const char* half = column % 2 == 0 ? "FIRST_BYTES" : "SECOND_BYTES";
      return text_.convert(text_.define(Type::U16, fmt::format("{}({})", half, pairs)), type);
    }
    const auto loaded = [&](int64_t vector) { return load(tap->type, vector * text_.lanes); };
    return text_.convert(pick(first + column % step, step, loaded), type);
  });
}

Lanes WindowAccess::read(Expr tap, Type type) {
  const Window& window = interior_.inputs.at(tap->integer);
  const int64_t row = tap[0]->integer - window.offsets[0].least;
  const int64_t column = tap[1]->integer - window.offsets[1].least;
  const int lanes = text_.lanes;
  if (lanes > 1 && tiled_ && size_of(type) < text_.target.word_bytes) {
    return read_aligned(tap, row, column, type);
  }
  if (lanes > 1 && !tiled_ && window.step(1) == 1) {
    const std::string first = element("in", tap->integer, row, column);
    return text_.convert(text_.define(tap->type, fmt::format("vload{}(0, &{})", lanes, first)),
                         type);
  }
  std::vector<std::string> parts;
  for (int lane = 0; lane < lanes; ++lane) {
    parts.push_back(element("in", tap->integer, row, column + lane * window.step(1)));
    if (elements_read_.insert(parts.back()).second) text_.count(1);
  }
  return text_.define(type, text_.literal(type, parts), 0);
}

void WindowAccess::write_vectors(int64_t number, int64_t row, const std::vector<Lanes>& columns) {
  const int64_t step = std::ssize(columns);
  const Type type = columns[0].type;
  for (int64_t first = 0; first < step * text_.lanes; first += text_.lanes) {
    std::vector<std::string> parts;
    for (int64_t place = first; place < first + text_.lanes; ++place) {
      parts.push_back(text_.lane(columns[place % step], place / step));
    }
    const std::string vector = step == 1 ? columns[0].name : text_.literal(type, parts);
    const std::string place = element("out", number, row, first);
    text_.add_line(tiled_
                       ? fmt::format("*(__local {} *)&{} = {};", text_.name_of(type), place, vector)
                       : fmt::format("vstore{}({}, 0, &{});", text_.lanes, vector, place));
    text_.count(text_.words(type) * (step == 1 ? 1 : 2));
  }
}

void WindowAccess::write_elements(int64_t number, int64_t row, const std::vector<Lanes>& columns) {
  const int64_t step = std::ssize(columns);
  for (int64_t place = 0; place < step * text_.lanes; ++place) {
    text_.add_line(fmt::format("{} = {};", element("out", number, row, place),
                               text_.lane(columns[place % step], place / step)));
    text_.count(1);
  }
}

}  // namespace paag::parac
