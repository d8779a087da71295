#include "tools/paag-sweep/figures.h"

#include <fmt/format.h>

#include <set>

#include "tools/paag-sweep/measures.h"
#include "tools/paag-sweep/tables.h"

namespace paag::sweep {
namespace {

constexpr size_t kMostUsualSeries = 12;
constexpr size_t kMostSeriesOfSettings = 6;
constexpr size_t kMostFaintPoints = 2000;
constexpr size_t kMostAxisPlots = 12;

// "mimd, threads 2": a bare number would say nothing.
std::string series_name(const Words& axes, const Row& row) {
  Words parts;
  for (const std::string& axis : axes) {
    const std::string value = row.value(axis);
    const bool is_custom = axis.starts_with("param.") || axis.starts_with("define.");
    const std::string name = is_custom ? axis.substr(axis.find('.') + 1) : axis;
    if (!value.empty())
      parts.push_back(as_number(value) ? fmt::format("{} {}", name, value) : value);
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

// Places rows along x: by a measure, by an axis's numbers, or else by the order of its values.
class Abscissa {
 public:
  Abscissa(std::string name, const Results& results, const RowList& rows)
      : name_(std::move(name)), results_(results) {
    if (contains(results.columns(), name_)) return;
    std::map<std::pair<const Space*, size_t>, std::string> in_order;
    for (const Row* row : rows) {
      const std::vector<Axis>& axes = row->space->workload().axes;
      const size_t axis = std::ranges::find(axes, name_, &Axis::name) - axes.begin();
      const std::optional<std::string> value = row->space->value(row->point, name_);
      if (!value) continue;
      is_text_ |= !as_number(*value);
      in_order[{row->space, axis < axes.size() ? row->space->position(row->point, axis) : 0}] =
          *value;
    }
    for (const auto& entry : in_order) {
      if (is_text_ && !contains(texts_, entry.second)) texts_.push_back(entry.second);
    }
  }

  bool is_text() const { return is_text_; }

  double of(const Row& row) const {
    const std::optional<std::string> value = row.space->value(row.point, name_);
    if (!value) return results_.measure(row, name_);
    return is_text_ ? std::ranges::find(texts_, *value) - texts_.begin() : *as_number(*value);
  }

  // Puts a tick at each place, unless those are many or arbitrary.
  void mark(paag::Axis& axis, const std::set<double>& places) const {
    axis.from_zero = false;
    const bool is_measured = name_ != "pe_count" && contains(results_.columns(), name_);
    if (!is_text_ && (is_measured || places.size() > 12)) return;
    for (const double x : places) axis.ticks.emplace_back(x, text(x));
    if (!is_text_) return;
    axis.scale = paag::Axis::Scale::Linear;
    axis.ticks.insert(axis.ticks.end(), {{-0.4, ""}, {texts_.size() - 0.6, ""}});
  }

  std::string text(double x) const { return is_text_ ? texts_[x] : number_text(x); }

 private:
  std::string name_;
  const Results& results_;
  bool is_text_ = false;
  Words texts_;
};

Figure empty_figure(const PlotRequest& request) {
  const auto axis = [](const std::string& label, const std::string& name, bool is_log) {
    return paag::Axis{.label = label.empty() ? measure_info(name).label : label,
                      .scale = !is_log ? paag::Axis::Scale::Linear
                               : name == "pe_count" || name == "speedup"
                                   ? paag::Axis::Scale::Log2
                                   : paag::Axis::Scale::Log10};
  };
  return {request.name,
          {.title = request.title,
           .x = axis(request.x_label, request.x, request.log_x),
           .y = axis(request.y_label, request.y, request.log_y)},
          "",
          ""};
}

Figure draw_front(const PlotRequest& request, const Results& results, const RowList& rows) {
  Figure figure = empty_figure(request);
  const auto point_of = [&](const Row& row) {
    return Point{results.measure(row, request.x), results.measure(row, request.y), row.describe()};
  };
  const auto as_cost = [](const std::string& name, double value) {
    return measure_info(name).more_is_better ? -value : value;
  };
  Series others{.name = "other points", .points = {}, .style = Series::Style::Faint};
  std::vector<Costs> costs;
  const size_t stride = rows.size() / (kMostFaintPoints + 1) + 1;
  for (const Row* row : rows) {
    const Point point = point_of(*row);
    if (costs.size() % stride == 0) others.points.push_back(point);
    costs.push_back(std::isnan(point.x + point.y)
                        ? Costs{}
                        : Costs{as_cost(request.x, point.x), as_cost(request.y, point.y)});
  }
  Series front{.name = "Pareto front of these two", .points = {}};
  figure.csv = csv_line({"point", request.x, request.y});
  for (const size_t index : pareto_front(costs)) {
    const Point& point = front.points.emplace_back(point_of(*rows[index]));
    figure.csv += csv_line({point.note, number_text(point.x), number_text(point.y)});
  }
  figure.plot.series = {others, front};
  figure.caption = "Point at a mark to see its settings.";
  if (stride > 1) figure.caption += fmt::format(" One in {} of the other points is shown.", stride);
  return figure;
}

// Where a series has several rows at one x, it shows the best.
Figure draw_lines(const PlotRequest& request, const Results& results, const RowList& rows) {
  Figure figure = empty_figure(request);
  const Abscissa abscissa(request.x, results, rows);
  const bool more_is_better = measure_info(request.y).more_is_better;
  Words names;
  std::vector<std::map<double, Point>> lines;
  std::set<double> places;
  for (const Row* row : rows) {
    const Point point{abscissa.of(*row), results.measure(*row, request.y), row->describe()};
    if (std::isnan(point.x + point.y)) continue;
    const std::string name = series_name(request.series, *row);
    const size_t line = std::ranges::find(names, name) - names.begin();
    if (line == names.size()) names.push_back(name);
    lines.resize(names.size());
    places.insert(point.x);
    const auto [shown, is_first] = lines[line].try_emplace(point.x, point);
    if (is_first) continue;
    figure.caption = "Each mark is the best over the other axes; point at it to see which.";
    if (more_is_better ? point.y > shown->second.y : point.y < shown->second.y)
      shown->second = point;
  }

  Words cells{request.x};
  for (size_t line = 0; line < lines.size(); ++line) {
    const auto style = abscissa.is_text() && request.x != "pes" ? Series::Style::Points
                                                                : Series::Style::LineAndPoints;
    Series& series = figure.plot.series.emplace_back(names[line], std::vector<Point>(), style);
    for (const auto& entry : lines[line]) series.points.push_back(entry.second);
    cells.push_back(names[line].empty() ? request.y : names[line]);
  }
  figure.csv = csv_line(cells);
  for (const double x : places) {
    cells = {abscissa.text(x)};
    for (const auto& line : lines)
      cells.push_back(line.contains(x) ? number_text(line.at(x).y) : "");
    figure.csv += csv_line(cells);
  }
  abscissa.mark(figure.plot.x, places);
  return figure;
}

std::set<double> coordinates(const Plot& plot, double Point::* coordinate) {
  std::set<double> values;
  for (const Series& series : plot.series) {
    for (const Point& point : series.points) {
      if (!std::isnan(point.*coordinate)) values.insert(point.*coordinate);
    }
  }
  return values;
}

// "energy (J)" becomes "energy (mJ)" if that suits its values.
void choose_unit(Plot& plot, paag::Axis& axis, double Point::* coordinate) {
  if (!axis.label.ends_with("(J)") && !axis.label.ends_with("(s)")) return;
  const double most = *coordinates(plot, coordinate).rbegin();
  if (most >= 1) return;
  axis.label.insert(axis.label.size() - 2, most >= 1e-3 ? "m" : "µ");
  for (Series& series : plot.series) {
    for (Point& point : series.points) point.*coordinate *= most >= 1e-3 ? 1e3 : 1e6;
  }
}

Figure draw(const PlotRequest& request, const Results& results, const RowList& rows) {
  Figure figure = (request.front ? draw_front : draw_lines)(request, results, rows);
  Plot& plot = figure.plot;
  const std::set<double> places = coordinates(plot, &Point::x);
  if (places.empty() || coordinates(plot, &Point::y).empty()) return figure;
  const auto add_guide = [&](const char* name, double first_y, double last_y) {
    plot.series.insert(
        plot.series.begin(),
        {name, {{*places.begin(), first_y}, {*places.rbegin(), last_y}}, Series::Style::Guide});
  };
  if (request.x == "pe_count" && request.y == "speedup" && request.log_x == request.log_y) {
    add_guide("slope 1", *places.begin(), *places.rbegin());
    plot.y.ticks = plot.x.ticks;
  }
  if (request.y_mark > 0) add_guide("", request.y_mark, request.y_mark);
  choose_unit(plot, plot.x, &Point::x);
  choose_unit(plot, plot.y, &Point::y);
  return figure;
}

size_t count_series(const Words& axes, const RowList& rows) {
  std::set<std::string> names;
  for (const Row* row : rows) names.insert(series_name(axes, *row));
  return names.size();
}

// The axes that get a line for each of their values, as far as they fit. Parameters come first,
// since they may choose different jobs, whose best would mean nothing.
Words usual_series(const Words& varying, std::string_view x, const RowList& rows) {
  const auto rank = [](const std::string& axis) {
    return axis.starts_with("param.") ? 0 : is_variant_axis(axis) ? 1 : 2;
  };
  Words candidates;
  std::ranges::copy_if(varying, std::back_inserter(candidates), [&](const std::string& axis) {
    return axis != x && (x == "pe_count" ? !is_shape_axis(axis) : rank(axis) < 2);
  });
  std::ranges::stable_sort(candidates, {}, rank);
  Words series;
  for (const std::string& axis : candidates) {
    series.push_back(axis);
    const size_t most = rank(axis) < 2 ? kMostUsualSeries : kMostSeriesOfSettings;
    if (count_series(series, rows) > most) series.pop_back();
  }
  return series;
}

// Whether the values grow by factors rather than by steps.
bool is_geometric(const Axis& axis) {
  if (!axis.is_numeric() || axis.values.size() < 3) return false;
  std::set<double> numbers;
  for (const std::string& value : axis.values) numbers.insert(*as_number(value));
  const double least = *numbers.begin();
  const double middle = *std::next(numbers.begin(), numbers.size() / 2);
  return least > 0 && middle - least < (*numbers.rbegin() - least) * 0.45;
}

}  // namespace

Figure draw_requested(const PlotRequest& request, const Results& results) {
  RowList rows;
  for (const Row& row : results.rows()) {
    if ((request.workloads.empty() || contains(request.workloads, row.value("workload"))) &&
        (!request.where || request.where->holds(row.space->values(row.point)))) {
      rows.push_back(&row);
    }
  }
  // The best of different workloads would mean nothing.
  PlotRequest apart = request;
  const bool has_several = !rows.empty() && rows.front()->space != rows.back()->space;
  if (has_several && request.x != "workload" && !contains(apart.series, "workload")) {
    apart.series.insert(apart.series.begin(), "workload");
  }
  return draw(apart, results, rows);
}

std::vector<Figure> draw_usual(const std::string& name, const Results& results,
                               const RowList& rows) {
  std::vector<Figure> figures;
  if (rows.empty()) return figures;
  const auto has = [&](std::string_view measure) {
    return std::ranges::any_of(rows,
                               [&](const Row* row) { return results.measure(*row, measure) > 0; });
  };
  const auto add = [&](PlotRequest request) {
    request.name = fmt::format("{}-{}-by-{}", name, request.y, request.x);
    request.title = fmt::format("{}: {} against {}", name, request.y,
                                request.x == "pe_count" ? "PEs" : request.x);
    figures.push_back(draw(request, results, rows));
  };
  Words varying;
  const std::vector<Axis>& axes = rows[0]->space->workload().axes;
  for (const Axis& axis : axes) {
    if (count_series({axis.name}, rows) > 1) varying.push_back(axis.name);
  }
  const char* cost = has("cycles_per_item") ? "cycles_per_item"
                     : has("launch_cycles") ? "launch_cycles"
                                            : "cycles";

  if (std::ranges::any_of(varying, is_shape_axis)) {
    for (const char* y : {"speedup", cost}) {
      if (has(y))
        add({.name = "",
             .x = "pe_count",
             .y = y,
             .series = usual_series(varying, "pe_count", rows),
             .log_x = true,
             .log_y = true});
    }
  }
  const Words& objectives = results.plan().objectives;
  for (size_t i = 1; i < objectives.size() && rows.size() > 1; ++i) {
    if (has(objectives[0]) && has(objectives[i])) {
      add({.name = "",
           .x = objectives[i],
           .y = objectives[0],
           .log_x = true,
           .log_y = true,
           .front = true});
    }
  }
  for (const Axis& axis : axes) {
    const bool is_shown = is_shape_axis(axis.name) || (axis.name == "mode" && varying.size() > 1);
    if (is_shown || !contains(varying, axis.name) || figures.size() >= kMostAxisPlots) continue;
    add({.name = "",
         .x = axis.name,
         .y = cost,
         .series = usual_series(varying, axis.name, rows),
         .log_x = is_geometric(axis)});
  }
  return figures;
}

}  // namespace paag::sweep
