// The points of one workload: every combination of its axes' values.
#pragma once

#include "tools/paag-sweep/plan.h"

namespace paag::sweep {

// A combination's number, in which the last axis varies fastest.
using PointNumber = uint64_t;

class Space {
 public:
  // Refuses more combinations than a PointNumber can count.
  explicit Space(const Workload& workload);

  const Workload& workload() const { return *workload_; }
  uint64_t combinations() const { return combinations_; }

  // Which of the axis's values the point has.
  size_t position(PointNumber point, size_t axis) const;
  PointNumber moved(PointNumber point, size_t axis, size_t to_position) const;

  // Of an axis; of `workload`; or of `rows`, `cols` and `pe_count` if `pes` is an axis.
  std::optional<std::string> value(PointNumber point, std::string_view name) const;
  Lookup values(PointNumber point) const;

  // Whether it meets the constraints.
  bool allows(PointNumber point) const;

  // The points that do, in order. These two throw InputError if they find none.
  std::vector<PointNumber> grid() const;

  // Distinct ones, each as likely as any other; fewer if a million draws give no more. A larger
  // sample begins with the smaller one.
  std::vector<PointNumber> sample(size_t count, uint64_t seed) const;

 private:
  const Workload* workload_;
  std::vector<uint64_t> strides_;
  uint64_t combinations_ = 1;
};

}  // namespace paag::sweep
