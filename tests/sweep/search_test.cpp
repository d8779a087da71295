// Pareto fronts, and the search on a machine that is a formula. bench/search tries it on the model.
#include "tools/paag-sweep/search.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>
#include <set>

namespace paag::sweep {
namespace {

TEST(Pareto, TheFrontIsThosePointsThatNoneBeats) {
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    std::vector<Costs> points(random() % 40);
    for (Costs& costs : points) {
      costs.resize(random() % 8 == 0 ? 0 : 1 + round % 3);
      for (double& cost : costs) cost = random() % 5;
    }
    std::vector<size_t> unbeaten;
    for (size_t i = 0; i < points.size(); ++i) {
      const auto beats = [&](const Costs& other) {
        int better = 0;
        for (size_t k = 0; k < other.size(); ++k) {
          if (other[k] > points[i][k]) return false;
          better += other[k] < points[i][k];
        }
        return better > 0;
      };
      if (!points[i].empty() && std::ranges::none_of(points, beats)) unbeaten.push_back(i);
    }
    EXPECT_THAT(pareto_front(points), testing::UnorderedElementsAreArray(unbeaten));
  }
}

// What the points beat of the box below `corner`, cell by cell of a grid of 40³.
double volume_beaten(const std::vector<Costs>& points, const Costs& origin, const Costs& corner) {
  constexpr int kCells = 40;
  const auto centre = [&](int axis, int cell) {
    return std::lerp(origin[axis], corner[axis], (cell + 0.5) / kCells);
  };
  double volume = 0;
  for (int cell = 0; cell < kCells * kCells; ++cell) {
    double lowest = corner[2];
    for (const Costs& point : points) {
      if (!point.empty() && point[0] <= centre(0, cell / kCells) &&
          point[1] <= centre(1, cell % kCells)) {
        lowest = std::min(lowest, point[2]);
      }
    }
    volume += corner[2] - lowest;
  }
  return volume;
}

class FormulaMachine : public testing::Test {
 protected:
  // The logarithms of time, energy and area. Large SIMD arrays with small caches fail.
  Costs costs_of(PointNumber point) const {
    const auto get = [&](const char* name) { return *as_number(*space_.value(point, name)); };
    const bool simd = space_.value(point, "mode") == "simd";
    const double pes = get("pe_count");
    const double cache = get("pe.dcache_kib");
    if (simd && pes > 16 && cache < 4) return {};
    const double misses = 0.01 + 0.2 / (1 + cache * cache / 8);
    const double traffic = misses * (get("bank.kib") < 64 ? 1 : 0.3);
    const double area = pes * (1 + 0.1 * cache + 0.2 * get("threads")) + 0.05 * get("bank.kib");
    const double time =
        std::max((1 + (simd ? 0.6 + 40 * misses : 40 * misses / get("threads"))) / pes, traffic);
    const double energy =
        (simd ? 0.7 : 1) + 0.1 * std::sqrt(cache) + 20 * traffic + 0.1 * area * time;
    return {std::log(time), std::log(energy), std::log(area)};
  }

  std::vector<PointNumber> search(size_t budget, uint64_t seed) const {
    std::vector<PointNumber> tried;
    search_front(space_, budget, 8, seed, [&](std::span<const PointNumber> points) {
      tried.insert(tried.end(), points.begin(), points.end());
      return all_costs({points.begin(), points.end()});
    });
    return tried;
  }

  std::vector<Costs> all_costs(const std::vector<PointNumber>& points) const {
    std::vector<Costs> costs(points.size());
    std::ranges::transform(points, costs.begin(),
                           [&](PointNumber point) { return costs_of(point); });
    return costs;
  }

  Plan plan_ = read_plan(R"([[workload]]
elf = "none"
[axes]
pes = ["1x1", "1x2", "2x2", "2x3", "2x4", "3x4", "4x4", "4x6", "4x8", "8x8"]
mode = ["simd", "mimd"]
threads = [1, 2, 4, 8]
pe.dcache_kib = [1, 2, 4, 8, 16]
bank.kib = [16, 32, 64, 128, 256]
)",
                         "formula.toml");
  Space space_{plan_.workloads[0]};
};

TEST_F(FormulaMachine, ATenthOfTheRunsFindsTheFront) {
  ASSERT_EQ(space_.combinations(), 2000);
  const std::vector<Costs> all = all_costs(space_.grid());
  Costs origin(3, HUGE_VAL);
  Costs corner(3, -HUGE_VAL);
  for (const size_t index : pareto_front(all)) {
    for (int i = 0; i < 3; ++i) {
      origin[i] = std::min(origin[i], all[index][i]);
      corner[i] = std::max(corner[i], all[index][i]);
    }
  }
  const double whole = volume_beaten(all, origin, corner);
  const std::vector<PointNumber> tried = search(200, 1);
  EXPECT_EQ(tried.size(), 200);
  EXPECT_EQ(std::set(tried.begin(), tried.end()).size(), 200);
  EXPECT_GT(volume_beaten(all_costs(tried), origin, corner) / whole, 0.97);
  EXPECT_LT(volume_beaten(all_costs(space_.sample(200, 1)), origin, corner) / whole, 0.95)
      << "the space is too easy to show anything";
}

TEST_F(FormulaMachine, TheSeedAloneDecidesWhatIsTried) {
  EXPECT_EQ(search(20, 5), search(20, 5));
  EXPECT_NE(search(20, 5), search(20, 6));
}

TEST(Search, EndsWithTheSpaceEvenIfAllFail) {
  const Plan plan = read_plan(
      "constraints = 'dram.latency % 2 == 0'\n[[workload]]\nelf = 'a'\n[axes]\ndram.latency = "
      "{from = 1, to = 40}",
      "s");
  const Space space(plan.workloads[0]);
  for (const Costs& costs : {Costs{}, Costs{1, 1}}) {
    std::vector<PointNumber> tried;
    search_front(space, 50, 3, 1, [&](std::span<const PointNumber> points) {
      tried.insert(tried.end(), points.begin(), points.end());
      return std::vector<Costs>(points.size(), costs);
    });
    EXPECT_THAT(tried, testing::UnorderedElementsAreArray(space.grid()));
  }
}

}  // namespace
}  // namespace paag::sweep
