// Line and scatter plots as SVG. All strings but shapes are text.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace paag {

struct Axis {
  enum class Scale : uint8_t { Linear, Log2, Log10 };

  std::string label;
  Scale scale = Scale::Linear;
  bool from_zero = true;                                // if it is linear
  std::vector<std::pair<double, std::string>> ticks{};  // in place of round numbers
  std::optional<double> end{};  // in place of a round number, unless a point lies beyond
};

// One that its axes cannot show (not finite, or not positive on a logarithmic one) is left out.
struct Point {
  double x;
  double y;
  std::string note{};  // shown under the pointer
};

struct Series {
  enum class Style : uint8_t {
    LineAndPoints,
    Line,
    Points,
    Faint,   // small grey points, behind what follows
    Guide,   // a dashed grey line
    Swatch,  // explains a colour of the picture
  };

  std::string name;  // in the legend, unless it is empty
  std::vector<Point> points;
  Style style = Style::LineAndPoints;
  std::optional<size_t> look{};  // which colour and marker; by default the next
  const char* colour = nullptr;  // in place of that one
};

inline constexpr int kPictureSide = 10000;

struct Plot {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series{};
  double width = 560;
  double height = 340;  // the legend goes below this

  // Shapes in a square of kPictureSide, which is stretched from the origin to the axes' `end`.
  std::string picture{};
  std::string overlay{};  // shapes in pixels

  // For a page, or a file of its own.
  std::string svg() const;
};

}  // namespace paag
