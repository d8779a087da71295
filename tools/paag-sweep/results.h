// The rows of a sweep, and what follows from comparing them.
#pragma once

#include <cmath>
#include <map>

#include "tools/paag-sweep/pareto.h"
#include "tools/paag-sweep/record.h"
#include "tools/paag-sweep/space.h"

namespace paag::sweep {

struct Row {
  const Space* space;
  PointNumber point;
  int status = 0;
  std::string reason{};
  std::string run{};  // its job's key
  std::string command{};
  std::vector<double> measures{};  // by Results::columns()
  bool on_front = false;           // among its workload's rows

  std::string value(std::string_view axis) const { return space->value(point, axis).value_or(""); }

  // "pes=4x4 mode=simd": the axes that have several values.
  std::string describe() const;
};

class Results {
 public:
  explicit Results(const Plan& plan);

  void add(Row row, const Record& record);

  // Puts the rows in the order of the sweep file, and works out speedups, means and fronts.
  void compare();

  const Plan& plan() const { return plan_; }
  const std::vector<Row>& rows() const { return rows_; }

  // If several workloads have the same points: for each point at which all succeeded, a row of
  // geometric means. Its space is the first workload's.
  const std::vector<Row>& means() const { return means_; }

  const Words& columns() const { return columns_; }

  // NaN if the row has none.
  double measure(const Row& row, std::string_view name) const;

  // The mean over the rows of each objective's logarithm; empty if one of them failed.
  Costs costs(std::span<const Row* const> rows) const;

  bool has_means() const;

 private:
  double& cell(Row& row, const std::string& name);
  void find_speedups();
  void find_means();
  void mark_front(std::span<Row> rows) const;

  const Plan& plan_;
  std::vector<Row> rows_;
  std::vector<Row> means_;
  Words columns_;
  std::map<std::string, size_t, std::less<>> column_numbers_;
};

// Axes that decide how many PEs there are.
bool is_shape_axis(std::string_view name);

// Axes that decide how a job is done, and not what the job or the memory system is.
bool is_variant_axis(std::string_view name);

}  // namespace paag::sweep
