#include "tools/paag-sweep/space.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringRef.h>

#include <random>

#include "support/error.h"
#include "support/text.h"

namespace paag::sweep {
namespace {

constexpr uint64_t kMostCombinations = uint64_t{1} << 56;
constexpr uint64_t kMostTried = 1'000'000;

}  // namespace

Space::Space(const Workload& workload) : workload_(&workload), strides_(workload.axes.size()) {
  for (size_t axis = strides_.size(); axis-- > 0;) {
    strides_[axis] = combinations_;
    const size_t values = workload.axes[axis].values.size();
    if (combinations_ > kMostCombinations / values) {
      throw InputError("its axes have more than 2^56 combinations; drop some");
    }
    combinations_ *= values;
  }
}

size_t Space::position(PointNumber point, size_t axis) const {
  return point / strides_[axis] % workload_->axes[axis].values.size();
}

PointNumber Space::moved(PointNumber point, size_t axis, size_t to_position) const {
  return point + (to_position - position(point, axis)) * strides_[axis];
}

std::optional<std::string> Space::value(PointNumber point, std::string_view name) const {
  if (name == "workload") return workload_->name;
  const bool of_shape = name == "rows" || name == "cols" || name == "pe_count";
  const std::vector<Axis>& axes = workload_->axes;
  const auto axis = std::ranges::find(axes, of_shape ? "pes" : name, &Axis::name);
  if (axis == axes.end()) return std::nullopt;
  const std::string& text = axis->values[position(point, axis - axes.begin())];
  if (!of_shape) return text;
  const auto [rows, cols] = llvm::StringRef(text).split('x');
  if (name != "pe_count") return (name == "rows" ? rows : cols).str();
  return std::to_string(*parse_count(rows) * *parse_count(cols));
}

Lookup Space::values(PointNumber point) const {
  return [this, point](std::string_view name) { return value(point, name); };
}

bool Space::allows(PointNumber point) const {
  const Lookup lookup = values(point);
  return std::ranges::all_of(workload_->constraints,
                             [&](const Condition& constraint) { return constraint.holds(lookup); });
}

std::vector<PointNumber> Space::grid() const {
  if (combinations_ > kMostTried) {
    throw InputError(
        "workload '{}' has {} combinations, and a full grid may have {}; add [sample] "
        "or [search]",
        workload_->name, with_commas(combinations_), with_commas(kMostTried));
  }
  std::vector<PointNumber> points;
  for (PointNumber point = 0; point < combinations_; ++point) {
    if (allows(point)) points.push_back(point);
  }
  if (points.empty())
    throw InputError("no point of workload '{}' meets the constraints", workload_->name);
  return points;
}

std::vector<PointNumber> Space::sample(size_t count, uint64_t seed) const {
  // Fisher and Yates's shuffle, of a list that stores only what has moved.
  llvm::DenseMap<uint64_t, PointNumber> moved_to;
  const auto at = [&](uint64_t place) {
    return moved_to.contains(place) ? moved_to.at(place) : place;
  };
  std::mt19937_64 random(seed);
  std::vector<PointNumber> points;
  const uint64_t most = std::min(combinations_, kMostTried);
  for (uint64_t drawn = 0; drawn < most && points.size() < count; ++drawn) {
    const uint64_t place = drawn + random() % (combinations_ - drawn);
    const PointNumber point = at(place);
    moved_to.insert_or_assign(place, at(drawn));
    if (allows(point)) points.push_back(point);
  }
  if (points.empty()) {
    throw InputError("none of {} points of workload '{}' meets the constraints", with_commas(most),
                     workload_->name);
  }
  return points;
}

}  // namespace paag::sweep
