#include "tools/paag-sweep/results.h"

#include "tools/paag-sweep/measures.h"

namespace paag::sweep {
namespace {

// Rows that have this in common share the one-PE run that their speedups refer to.
Words problem_of(const Row& row) {
  Words problem{row.space->workload().name};
  for (const Axis& axis : row.space->workload().axes) {
    if (!is_shape_axis(axis.name) && !is_variant_axis(axis.name))
      problem.push_back(row.value(axis.name));
  }
  return problem;
}

}  // namespace

bool is_shape_axis(std::string_view name) {
  return name == "pes" || name == "array.rows" || name == "array.cols";
}

bool is_variant_axis(std::string_view name) {
  return name == "mode" || name == "threads" || name == "mapping" || name == "cflags";
}

std::string Row::describe() const {
  std::string text;
  for (const Axis& axis : space->workload().axes) {
    if (axis.values.size() > 1)
      text += (text.empty() ? "" : " ") + axis.name + "=" + value(axis.name);
  }
  return text;
}

Results::Results(const Plan& plan) : plan_(plan) {
  Row scratch{};
  for (const MeasureInfo& measure : common_measures()) cell(scratch, measure.name);
}

double& Results::cell(Row& row, const std::string& name) {
  const auto [column, is_new] = column_numbers_.try_emplace(name, columns_.size());
  if (is_new) columns_.push_back(name);
  row.measures.resize(columns_.size(), NAN);
  return row.measures[column->second];
}

double Results::measure(const Row& row, std::string_view name) const {
  const auto column = column_numbers_.find(name);
  const bool has_it = column != column_numbers_.end() && column->second < row.measures.size();
  return has_it ? row.measures[column->second] : NAN;
}

void Results::add(Row row, const Record& record) {
  row.status = record.status;
  row.reason = record.reason;
  for (const auto& [name, value] : record.measures) cell(row, name) = value;
  if (const double items = row.space->workload().items; items > 0 && row.status == 0) {
    cell(row, "cycles_per_item") = measure(row, "launch_cycles") / items;
  }
  rows_.push_back(std::move(row));
}

Costs Results::costs(std::span<const Row* const> rows) const {
  Costs costs;
  for (const std::string& objective : plan_.objectives) {
    double sum = 0;
    for (const Row* row : rows) {
      const double value = measure(*row, objective);
      if (std::isnan(value)) return {};
      // A count may be 0. This is below any other count, and any energy or area.
      sum += std::log(value > 0 ? value : 1e-18);
    }
    costs.push_back((measure_info(objective).more_is_better ? -sum : sum) / rows.size());
  }
  return costs;
}

void Results::find_speedups() {
  std::map<Words, double> on_one_pe;
  for (const Row& row : rows_) {
    if (measure(row, "pe_count") != 1) continue;
    const double cycles = measure(row, "launch_cycles");
    double& fewest = on_one_pe.try_emplace(problem_of(row), cycles).first->second;
    fewest = std::min(fewest, cycles);
  }
  for (Row& row : rows_) {
    const auto baseline = on_one_pe.find(problem_of(row));
    const double cycles = measure(row, "launch_cycles");
    if (baseline != on_one_pe.end() && cycles > 0) cell(row, "speedup") = baseline->second / cycles;
  }
}

bool Results::has_means() const {
  return plan_.workloads.size() > 1 &&
         std::ranges::none_of(plan_.workloads, &Workload::has_own_points);
}

void Results::find_means() {
  means_.clear();
  if (!has_means()) return;
  std::map<PointNumber, std::vector<const Row*>> by_point;
  for (const Row& row : rows_) {
    if (row.status == 0) by_point[row.point].push_back(&row);
  }
  for (const auto& [point, rows] : by_point) {
    if (rows.size() < plan_.workloads.size()) continue;
    Row& mean = means_.emplace_back(rows[0]->space, point);
    for (const std::string& name : columns_) {
      // As ratios to the first, so that what all have in common, such as the area, stays exact.
      const double first = measure(*rows[0], name);
      double sum = 0;
      for (const Row* row : rows) sum += first == 0 ? 0 : std::log(measure(*row, name) / first);
      mean.measures.push_back(first * std::exp(sum / rows.size()));
    }
  }
}

void Results::mark_front(std::span<Row> rows) const {
  std::vector<Costs> all;
  for (Row& row : rows) {
    const Row* alone = &row;
    all.push_back(costs({&alone, 1}));
    row.on_front = false;
  }
  for (const size_t index : pareto_front(all)) rows[index].on_front = true;
}

void Results::compare() {
  std::ranges::sort(rows_, {}, [](const Row& row) { return std::pair(row.space, row.point); });
  find_speedups();
  find_means();
  mark_front(means_);
  for (auto begin = rows_.begin(); begin != rows_.end();) {
    const auto end = std::ranges::upper_bound(rows_, begin->space, {}, &Row::space);
    mark_front({begin, end});
    begin = end;
  }
}

}  // namespace paag::sweep
