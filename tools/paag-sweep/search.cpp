#include "tools/paag-sweep/search.h"

#include <cmath>
#include <limits>
#include <set>

#include "tools/paag-sweep/surrogate.h"

namespace paag::sweep {
namespace {

// These two bound the work between batches.
constexpr size_t kMostCandidates = 3000;
constexpr size_t kMostLearnt = 250;

// A candidate is judged as if it were this many deviations better than its guess.
constexpr double kOptimism = 0.5;

// For each axis and each of its values, the features that it adds to a point.
using Encoding = std::vector<std::vector<Features>>;

// Numbers become their ranks, since users space an axis's values as they expect them to matter.
void add_ranks(const std::vector<double>& numbers, std::vector<Features>& features) {
  const std::set<double> distinct(numbers.begin(), numbers.end());
  if (distinct.size() < 2) return;
  for (size_t i = 0; i < numbers.size(); ++i) {
    const double rank = std::distance(distinct.begin(), distinct.find(numbers[i]));
    features[i].push_back(rank / (distinct.size() - 1));
  }
}

Encoding encoding_of(const Space& space) {
  constexpr size_t kMostMarks = 8;
  Encoding encoding;
  for (const Axis& axis : space.workload().axes) {
    const size_t count = axis.values.size();
    const size_t index = encoding.size();
    std::vector<Features>& features = encoding.emplace_back(count);
    if (axis.name == "pes" || axis.is_numeric()) {
      for (const std::string& name :
           axis.name == "pes" ? Words{"pe_count", "cols"} : Words{axis.name}) {
        std::vector<double> numbers(count);
        for (size_t i = 0; i < count; ++i) {
          numbers[i] = *as_number(*space.value(space.moved(0, index, i), name));
        }
        add_ranks(numbers, features);
      }
      continue;
    }
    // A mark for each value but the first; for a long list, the bits of the value's position.
    for (size_t mark = 1; mark<count; mark = count> kMostMarks ? mark * 2 : mark + 1) {
      for (size_t i = 0; i < count; ++i) {
        features[i].push_back((count > kMostMarks ? (i & mark) != 0 : i == mark) ? 1 : 0);
      }
    }
  }
  return encoding;
}

// By how much `costs` escapes being beaten by `other`; negative if it is beaten.
double margin(const Costs& costs, const Costs& other, const Costs& spans) {
  double most = -std::numeric_limits<double>::infinity();
  for (size_t i = 0; i < costs.size(); ++i) most = std::max(most, (other[i] - costs[i]) / spans[i]);
  return most;
}

class Search {
 public:
  Search(const Space& space, size_t budget, uint64_t seed)
      : space_(space),
        encoding_(encoding_of(space)),
        drawn_(space.sample(budget + kMostCandidates, seed)),
        failures_(features_of(0).size()) {}

  size_t tried() const { return points_.size(); }

  void note(std::span<const PointNumber> points, std::vector<Costs> costs) {
    points_.insert(points_.end(), points.begin(), points.end());
    std::ranges::move(costs, std::back_inserter(costs_));
  }

  std::vector<PointNumber> at_random(size_t count) const { return untried(drawn_, count); }

  // Those that the models expect to move the front most, each given the ones before it.
  std::vector<PointNumber> most_promising(size_t count) {
    const std::vector<size_t> front = pareto_front(costs_);
    if (front.empty()) return at_random(count);
    learn(front);
    const Costs spans = spans_of(front);
    std::vector<Candidate> candidates;
    for (const PointNumber point : untried(neighbours_and_drawn(front), kMostCandidates)) {
      Candidate& candidate = candidates.emplace_back(judge(point));
      for (const size_t index : front) candidate.compare_with(costs_[index], spans);
    }
    std::vector<PointNumber> chosen;
    while (chosen.size() < count && !candidates.empty()) {
      const auto best = std::ranges::max_element(candidates, {}, [](const Candidate& candidate) {
        return std::pair(!candidate.likely_fails, candidate.gain);
      });
      const Costs taken = best->hoped;
      chosen.push_back(best->point);
      candidates.erase(best);
      for (Candidate& candidate : candidates) candidate.compare_with(taken, spans);
    }
    return chosen;
  }

 private:
  struct Candidate {
    PointNumber point;
    Costs hoped{};
    bool likely_fails = false;
    double gain = std::numeric_limits<double>::infinity();

    void compare_with(const Costs& other, const Costs& spans) {
      gain = std::min(gain, margin(hoped, other, spans));
    }
  };

  Features features_of(PointNumber point) const {
    Features features;
    for (size_t axis = 0; axis < encoding_.size(); ++axis) {
      const Features& more = encoding_[axis][space_.position(point, axis)];
      features.insert(features.end(), more.begin(), more.end());
    }
    return features;
  }

  std::vector<PointNumber> untried(std::span<const PointNumber> points, size_t most) const {
    std::set<PointNumber> seen(points_.begin(), points_.end());
    std::vector<PointNumber> fresh;
    for (const PointNumber point : points) {
      if (fresh.size() < most && seen.insert(point).second && space_.allows(point)) {
        fresh.push_back(point);
      }
    }
    return fresh;
  }

  // In a large space, a sample alone would seldom come near the front.
  std::vector<PointNumber> neighbours_and_drawn(std::vector<size_t> front) const {
    std::vector<PointNumber> points;
    std::ranges::sort(front, std::greater());
    for (const size_t index : front) {
      if (points.size() > kMostCandidates * 2 / 3) break;
      for (size_t axis = 0; axis < encoding_.size(); ++axis) {
        const size_t count = encoding_[axis].size();
        const size_t here = space_.position(points_[index], axis);
        for (const size_t there :
             std::set<size_t>{0, here - 2, here - 1, here + 1, here + 2, count - 1}) {
          if (there < count) points.push_back(space_.moved(points_[index], axis, there));
        }
      }
    }
    points.insert(points.end(), drawn_.begin(), drawn_.end());
    return points;
  }

  // From part of the front, and from the latest points.
  void learn(const std::vector<size_t>& front) {
    std::set<size_t> learnt;
    for (size_t i = 0; i < kMostLearnt / 2; ++i)
      learnt.insert(front[i * front.size() / (kMostLearnt / 2)]);
    for (size_t index = tried(); index-- > 0 && learnt.size() < kMostLearnt;) learnt.insert(index);

    const auto fit = [&](Surrogate& model, const auto& value_of) {
      std::vector<Features> features;
      std::vector<double> values;
      for (const size_t index : learnt) {
        features.push_back(features_of(points_[index]));
        values.push_back(value_of(costs_[index]));
      }
      model.fit(std::move(features), std::move(values));
    };
    const auto failed = [&](size_t index) { return costs_[index].empty(); };
    has_failures_ = std::ranges::any_of(learnt, failed);
    if (has_failures_) fit(failures_, [](const Costs& costs) { return costs.empty() ? 1 : 0; });
    std::erase_if(learnt, failed);
    models_.resize(costs_[front[0]].size(), Surrogate(features_of(0).size()));
    for (size_t i = 0; i < models_.size(); ++i)
      fit(models_[i], [i](const Costs& costs) { return costs[i]; });
  }

  Candidate judge(PointNumber point) const {
    const Features features = features_of(point);
    Candidate candidate{point};
    for (const Surrogate& model : models_) {
      const Surrogate::Guess guess = model.guess(features);
      candidate.hoped.push_back(guess.mean - kOptimism * guess.deviation);
    }
    candidate.likely_fails = has_failures_ && failures_.guess(features).mean > 0.5;
    return candidate;
  }

  // How far the front reaches in each objective, so that each counts alike.
  Costs spans_of(const std::vector<size_t>& front) const {
    constexpr double kLeastSpan = 0.05;
    Costs spans;
    for (size_t i = 0; i < models_.size(); ++i) {
      const auto [least, most] =
          std::ranges::minmax(front, {}, [&](size_t index) { return costs_[index][i]; });
      spans.push_back(std::max(costs_[most][i] - costs_[least][i], kLeastSpan));
    }
    return spans;
  }

  const Space& space_;
  Encoding encoding_;
  std::vector<PointNumber> drawn_;
  std::vector<PointNumber> points_;
  std::vector<Costs> costs_;
  std::vector<Surrogate> models_;  // of each objective
  Surrogate failures_;
  bool has_failures_ = false;
};

}  // namespace

void search_front(const Space& space, size_t budget, size_t batch, uint64_t seed,
                  const Evaluate& evaluate) {
  Search search(space, budget, seed);
  std::vector<PointNumber> next = search.at_random(std::min(budget, std::max(batch, budget / 8)));
  while (!next.empty()) {
    search.note(next, evaluate(next));
    if (search.tried() == budget) return;
    next = search.most_promising(std::min(batch, budget - search.tried()));
  }
}

}  // namespace paag::sweep
