#include "traces/page/plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "traces/page/html.h"

namespace paag {
namespace {

constexpr double kLeftMargin = 68;
constexpr double kRightMargin = 24;
constexpr double kTopMargin = 32;
constexpr double kBottomMargin = 46;
constexpr double kLegendLine = 18;
constexpr double kLetterWidth = 6.8;
constexpr int kMostTicks = 9;

// Okabe and Ito's colours, which the colour-blind can tell apart; the markers differ for print.
constexpr std::array kColours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                              "#e69f00", "#56b4e9", "#000000"};
constexpr std::array kMarkers{"m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", "m-3-3h6v6h-6z",
                              "m0-4.5l4.2 7.5h-8.4z", "m0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z",
                              "m0 4.5l4.2-7.5h-8.4z"};

// From an axis's values to pixels.
class Ruler {
 public:
  Ruler(const Axis& axis, double first_pixel, double last_pixel)
      : axis_(axis), first_pixel_(first_pixel), last_pixel_(last_pixel), ticks_(axis.ticks) {
    if (is_linear() && axis.from_zero) cover(0);
    for (const auto& tick : ticks_) cover(tick.first);
    if (axis.end) cover(*axis.end);
  }

  bool can_show(double value) const { return std::isfinite(straightened(value)); }

  void cover(double value) {
    low_ = std::min(low_, straightened(value));
    high_ = std::max(high_, straightened(value));
  }

  // Once all values are covered.
  void choose_ticks() {
    if (low_ > high_) low_ = high_ = 0;
    if (high_ - low_ <= 1e-9 * std::abs(high_)) {
      const double room = is_linear() && high_ != 0 ? std::abs(high_) / 10 : 1;
      if (low_ != 0 || !is_linear()) low_ -= room;
      high_ += room;
    }
    if (!ticks_.empty()) return;
    if (axis_.scale == Axis::Scale::Log10 && high_ - low_ < 2.4 && high_ - low_ > 1e-6) {
      choose_ticks_within_decades();
      return;
    }
    const double step = round_step((high_ - low_) / (kMostTicks - 1));
    const int64_t first = std::floor(low_ / step + 1e-9);
    const int64_t last =
        axis_.end ? std::floor(high_ / step + 1e-9) : std::ceil(high_ / step - 1e-9);
    low_ = first * step;
    high_ = std::max(high_, last * step);
    for (int64_t count = first; count <= last; ++count) {
      const double value = is_linear() ? count * step : std::pow(base(), count * step);
      const bool needs_all_figures =
          is_linear() ? step < std::abs(value) / 100 : base() == 2 && value < 1e5;
      ticks_.emplace_back(value,
                          needs_all_figures ? fmt::format("{:.7g}", value) : with_prefix(value));
    }
  }

  const auto& ticks() const { return ticks_; }

  double pixel(double value) const {
    return std::lerp(first_pixel_, last_pixel_, (straightened(value) - low_) / (high_ - low_));
  }

 private:
  bool is_linear() const { return axis_.scale == Axis::Scale::Linear; }
  double base() const { return axis_.scale == Axis::Scale::Log2 ? 2 : 10; }
  double straightened(double value) const {
    return is_linear() ? value : std::log(value) / std::log(base());
  }

  double round_step(double least) const {
    return is_linear() ? decimal_step(least) : std::ceil(least);
  }

  // The next of 1, 2, 5, 10 and so on.
  static double decimal_step(double least) {
    const double decade = std::pow(10, std::floor(std::log10(least)));
    for (const int factor : {1, 2, 5}) {
      if (factor * decade >= least) return factor * decade;
    }
    return 10 * decade;
  }

  // Whole decades would leave most of the plot empty.
  void choose_ticks_within_decades() {
    const double least = std::pow(10, low_) * (1 + 1e-12);
    const double most = std::pow(10, high_) * (1 - 1e-12);
    const bool is_narrow = most < 3 * least;
    const double step = decimal_step((most - least) / 5);
    double value = is_narrow ? std::floor(least / step) * step : decimal_step(least / 2.5 * 1.001);
    if (!is_narrow && decimal_step(value * 1.1) <= least) value = decimal_step(value * 1.1);
    for (low_ = straightened(value);;
         value = is_narrow ? value + step : decimal_step(value * 1.1)) {
      ticks_.emplace_back(value,
                          step < value / 100 ? fmt::format("{:.7g}", value) : with_prefix(value));
      high_ = straightened(value);
      if (value >= most) return;
    }
  }

  const Axis& axis_;
  double first_pixel_;
  double last_pixel_;
  std::vector<std::pair<double, std::string>> ticks_;
  double low_ = HUGE_VAL;
  double high_ = -HUGE_VAL;
};

bool is_grey(const Series& series) {
  return series.style == Series::Style::Faint || series.style == Series::Style::Guide;
}

const char* colour_of(const Series& series, size_t look) {
  if (series.colour != nullptr) return series.colour;
  return is_grey(series) ? "#9a9a9a" : kColours.at(look % kColours.size());
}

// Points are in pixels for these two.
std::string line_through(const std::vector<Point>& points, const Series& series, size_t look) {
  using enum Series::Style;
  if (series.style == Points || series.style == Faint || series.style == Swatch) return "";
  std::string corners;
  for (const Point& point : points) corners += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  return fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" {}/>)", corners,
                     colour_of(series, look),
                     is_grey(series) ? R"(stroke-dasharray="5 4")" : R"(stroke-width="1.8")");
}

std::string markers_at(const std::vector<Point>& points, const Series& series, size_t look) {
  if (series.style == Series::Style::Line || series.style == Series::Style::Guide) return "";
  const char* marker =
      is_grey(series) ? "m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0" : kMarkers.at(look % kMarkers.size());
  if (series.style == Series::Style::Swatch) marker = "m-2-6h12v12h-12z";
  std::string shapes = fmt::format(R"(<g fill="{}">)", colour_of(series, look));
  for (const auto& [x, y, note] : points) {
    shapes += fmt::format(R"(<path d="M{:.1f} {:.1f}{}">{}</path>)", x, y, marker,
                          note.empty() ? "" : "<title>" + escape(note) + "</title>");
  }
  return shapes + "</g>\n";
}

std::string axes_of(const Plot& plot, const Ruler& across, const Ruler& up) {
  const double right = plot.width - kRightMargin;
  const double bottom = plot.height - kBottomMargin;
  std::string grid;
  std::string labels;
  for (const auto& [value, text] : across.ticks()) {
    grid += fmt::format("M{:.1f} {}V{}", across.pixel(value), kTopMargin, bottom);
    labels += fmt::format(R"(<text x="{:.1f}" y="{}">{}</text>)", across.pixel(value), bottom + 17,
                          escape(text));
  }
  for (const auto& [value, text] : up.ticks()) {
    grid += fmt::format("M{} {:.1f}H{}", kLeftMargin, up.pixel(value), right);
    labels += fmt::format(R"(<text x="{}" y="{:.1f}" text-anchor="end">{}</text>)", kLeftMargin - 7,
                          up.pixel(value) + 4, escape(text));
  }
  return fmt::format(
      R"(<path d="{}" stroke="#e6e6e6"/><path d="M{} {}V{}H{}" fill="none" stroke="#555"/>)"
      R"(<g text-anchor="middle">{}<text x="{}" y="19" font-size="14" font-weight="bold">{}</text>)"
      R"svg(<text x="{}" y="{}">{}</text><text transform="translate(15 {})rotate(-90)">{}</text>)svg"
      "</g>\n",
      grid, kLeftMargin, kTopMargin, bottom, right, labels, plot.width / 2, escape(plot.title),
      (kLeftMargin + right) / 2, bottom + 36, escape(plot.x.label), (kTopMargin + bottom) / 2,
      escape(plot.y.label));
}

}  // namespace

std::string Plot::svg() const {
  Ruler across(x, kLeftMargin, width - kRightMargin);
  Ruler up(y, height - kBottomMargin, kTopMargin);
  std::vector<Series> shown = series;
  for (Series& one : shown) {
    std::erase_if(one.points,
                  [&](const Point& at) { return !across.can_show(at.x) || !up.can_show(at.y); });
    for (const Point& point : one.points) {
      across.cover(point.x);
      up.cover(point.y);
    }
  }
  across.choose_ticks();
  up.choose_ticks();

  std::string shapes = axes_of(*this, across, up) + overlay;
  if (!picture.empty()) {
    const Point corner{across.pixel(x.end.value()), up.pixel(y.end.value())};
    shapes +=
        fmt::format(R"svg(<g transform="matrix({:g} 0 0 {:g} {:g} {:g})">{}</g>)svg",
                    (corner.x - across.pixel(0)) / kPictureSide,
                    (up.pixel(0) - corner.y) / kPictureSide, across.pixel(0), corner.y, picture);
  }
  size_t next_look = 0;
  Point key{width, height - kLegendLine / 2};
  for (Series& one : shown) {
    const size_t look = one.look.value_or(next_look);
    if (!is_grey(one)) next_look = look + 1;
    for (Point& point : one.points) {
      point.x = across.pixel(point.x);
      point.y = up.pixel(point.y);
    }
    shapes += line_through(one.points, one, look) + markers_at(one.points, one, look);
    if (one.name.empty()) continue;
    const double key_width = 40 + kLetterWidth * one.name.size();
    if (key.x + key_width > width) key = {kRightMargin, key.y + kLegendLine};
    shapes += line_through({key, {key.x + 22, key.y}}, one, look) +
              markers_at({{key.x + 11, key.y}}, one, look) +
              fmt::format(R"(<text x="{:.1f}" y="{}">{}</text>)", key.x + 27, key.y + 4,
                          escape(one.name));
    key.x += key_width;
  }
  return svg_image(width, key.y + kLegendLine, title, shapes);
}

}  // namespace paag
