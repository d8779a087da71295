// Sweep files, conditions and the points that they give.
#include "tools/paag-sweep/plan.h"

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "support/command_words.h"
#include "support/error.h"
#include "tools/paag-sweep/space.h"

namespace paag::sweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The workload takes lines 1 and 2 if there is nothing above it.
Plan plan_of(const std::string& below, const std::string& above = "") {
  return read_plan(above + "[[workload]]\nelf = 'a.elf'\n" + below, "s.toml");
}

std::string refusal_of(const std::string& below, const std::string& above = "") try {
  const Plan plan = plan_of(below, above);
  Space(plan.workloads[0]).grid();
  return "accepted";
} catch (const InputError& error) {
  return error.what();
}

Words grid_of(const Workload& workload) {
  const Space space(workload);
  Words lines;
  for (const PointNumber point : space.grid()) {
    Words values;
    for (const Axis& axis : workload.axes) values.push_back(*space.value(point, axis.name));
    lines.push_back(join_words(values));
  }
  return lines;
}

TEST(Plan, AxesKeepTheFilesOrderAndTheLastVariesFastest) {
  const Plan plan =
      plan_of("[axes]\npes = ['1x1', '2X02']\ndram.latency = 7\n'bank.kib' = [4, 2]\n");
  EXPECT_THAT(plan.axis_names, ElementsAre("pes", "dram.latency", "bank.kib"));
  EXPECT_THAT(grid_of(plan.workloads[0]), ElementsAre("1x1 7 4", "1x1 7 2", "2x2 7 4", "2x2 7 2"));
}

TEST(Plan, RangesGoByStepsOrFactors) {
  const Plan plan = plan_of(
      "[axes]\nthreads = {from = 1, to = 3}\ndram.latency = {from = 10, to = 35, step = 10}\n"
      "[axes.pe]\ndcache_kib = {from = 2, to = 20, factor = 2}\n");
  const std::vector<Axis>& axes = plan.workloads[0].axes;
  EXPECT_THAT(axes.at(0).values, ElementsAre("1", "2", "3"));
  EXPECT_THAT(axes.at(1).values, ElementsAre("10", "20", "30"));
  EXPECT_THAT(axes.at(2).values, ElementsAre("2", "4", "8", "16"));
}

TEST(Plan, AWorkloadsAxesReplaceOrJoinTheSharedOnes) {
  const Plan plan = plan_of(
      "[[workload]]\nelf = 'b.elf'\naxes = {mode = 'mimd', threads = [1, 2, 3]}\n"
      "[axes]\nmode = ['simd', 'mimd']\n",
      "constraints = ['threads != 2', \"workload != 'a' or mode == 'simd'\"]\n");
  EXPECT_THAT(grid_of(plan.workloads[0]), ElementsAre("simd"));
  EXPECT_THAT(grid_of(plan.workloads[1]), ElementsAre("mimd 1", "mimd 3"));
}

TEST(Plan, RefusalsNameTheLineAndTheWayOut) {
  const std::vector<std::array<std::string, 3>> cases{
      {"[axes]\npe.dcach_kib = [1]", "",
       "s.toml:4: unknown axis 'pe.dcach_kib'; did you mean 'pe.dcache_kib'?"},
      {"[axes]\nmodes = ['simd']", "", "did you mean 'mode'?"},
      {"[axes]\nparams.n = [1]", "", "did you mean 'param.n'?"},
      {"[axes]\nmode = ['smid']", "", "s.toml:4: --mode must be simd or mimd, not 'smid'"},
      {"[axes]\npes = [16]", "", "rows and columns, such as 4x4"},
      {"[axes]\npe.dcache_kib = [3]", "", "a power of two from 1 to 128"},
      {"[axes]\npes = ['1x2', '1X2']", "", "has '1x2' twice"},
      {"[axes]\npes = []", "", "from 1 to 1000 values"},
      {"[axes]\ndram.latency = {from = 1, to = 99999}", "", "from 1 to 1000 values"},
      {"[axes]\ndram.latency = {from = 9, to = 1}", "",
       "to must be given as a whole number from 9"},
      {"[axes]\npes = '1x1'\narray.rows = 2", "", "pes would override the axis array.rows"},
      {"[axes]\ncflags = ['-O1']", "", "no source for the axis cflags"},
      {"[axes]\nparam.n = [1]", "", "never uses {param.n}"},
      {"[axes]\nconstraints = ['1 < 2']", "", "s.toml:4: move constraints above"},
      {"arguments = '{param.m}'\n[axes]\nparam.n = [1]", "", "{param.m} is no axis"},
      {"options = '--mode=simd'\n[axes]\nmode = 'mimd'", "", "both an axis and among its options"},
      {"options = '--stats x.json'", "", "keep = true"},
      {"arguments = 'a > b'", "", "no shell reads arguments"},
      {"option = '-q'", "",
       "s.toml:3: unknown key 'option' in [[workload]]; did you mean 'options'?"},
      {"command = 'app'", "", "exactly one of"},
      {"recompile = true", "", "needs a source"},
      {"[[workload]]\nelf = 'x/a.elf'", "", "two workloads have the name 'a'"},
      {"[sample]\npoints = 1\n[search]\nbudget = 1", "", "not both"},
      {"[search]", "", "budget must be given"},
      {"axes.mode = 'simd'\n[search]\nbudget = 9", "", "none may have axes"},
      {"[[plot]]\nname = '../p'\nx = 'cycles'\ny = 'ipc'", "", "a plot needs a name"},
      {"[[plot]]\nname = 'p'\nx = 'cycles'\ny = 'sped_up'", "", "did you mean 'speedup'?"},
      {"", "objectives = ['energy']\n", "did you mean 'joules'?"},
      {"", "version = 2\nnew_key = 1\n",
       "s.toml:1: this release reads only sweep files of version 1"},
      {"[axes", "", "s.toml:3: "},
      {"[axes]\nthreads = 1", "constraints = 'threads > 1'\n", "no point of workload 'a'"},
      {"[axes]\nthreads = 1", "constraints = 'thread > 1'\n", "did you mean 'threads'?"},
      {"[axes]\nthreads = 1", "constraints = 'threads = 1'\n", "such as =="},
      {"[axes]\nthreads = 1", "constraints = 'threads'\n", "needs a comparison"},
      {"[axes]\nthreads = 1", "constraints = '0 < threads < 3'\n", "'<' needs numbers"},
      {"[axes]\npes = '1x1'", "constraints = 'pes < 9'\n", "use rows, cols or pe_count"},
      {"[axes]\nmode = 'simd'", "constraints = 'mode == simd'\n", "'simd' is no axis"},
      {"[axes]\nmode = 'simd'", "constraints = 'mode == \"SIMD\"'\n", "did you mean 'simd'?"},
      {"", "constraints = '" + std::string(100'000, '(') + "'\n", "may have 500 characters"},
  };
  for (const auto& [below, above, message] : cases)
    EXPECT_THAT(refusal_of(below, above), HasSubstr(message));
}

TEST(Condition, MeansWhatTheSameExpressionDoesInCpp) {
  using Truth = bool (*)(double, double);
  const std::vector<std::pair<const char*, Truth>> cases{
      {"a + b * 2 <= 7", [](double a, double b) { return a + b * 2 <= 7; }},
      {"a - b - 1 == 0", [](double a, double b) { return a - b - 1 == 0; }},
      {"-a*(b-3) / 2 / 2 > .5", [](double a, double b) { return -a * (b - 3) / 2 / 2 > .5; }},
      {"a % b != 0",
       [](double a, double b) { return static_cast<int>(a) % static_cast<int>(b) != 0; }},
      {"a < 2 or a >= 4 and b == 1",
       [](double a, double b) { return a < 2 || (a >= 4 && b == 1); }},
      {"not a == 1 && !(b > 2 || b < 2)", [](double a, double b) { return a != 1 && b == 2; }},
  };
  const std::vector<Variable> variables{{"a"}, {"b"}};
  for (const auto& [text, truth] : cases) {
    const Condition condition(text, variables);
    for (int both = 0; both < 25; ++both) {
      const int a = both / 5 + 1;
      const int b = both % 5 + 1;
      EXPECT_EQ(condition.holds(
                    [&](std::string_view name) { return std::to_string(name == "a" ? a : b); }),
                truth(a, b))
          << text << " at " << a << ", " << b;
    }
  }
}

TEST(Space, SamplesAreDistinctAllowedAndEven) {
  const Plan plan = plan_of("[axes]\npes = ['1x2', '2x3', '4x4']\nthreads = {from = 1, to = 8}\n",
                            "constraints = 'pe_count * threads <= 24 and cols > rows'\n");
  const Space space(plan.workloads[0]);
  const std::vector<PointNumber> allowed{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  EXPECT_EQ(space.grid(), allowed);
  EXPECT_THAT(space.sample(100, 1), testing::UnorderedElementsAreArray(allowed));
  std::map<PointNumber, int> times;
  for (uint64_t seed = 0; seed < 1200; ++seed) {
    for (const PointNumber point : space.sample(3, seed)) ++times[point];
  }
  // 300 each, with a standard deviation of 15.
  for (const PointNumber point : allowed) EXPECT_NEAR(times[point], 300, 60);
}

TEST(Space, AHugeOneCanBeSampledButNotListed) {
  std::string axes = "[axes]\n";
  for (const char* name : {"dram", "bank", "column"})
    axes += std::string(name) + ".latency = {from = 1, to = 1000}\n";
  EXPECT_THAT(refusal_of(axes), HasSubstr("1,000,000,000 combinations"));
  const Plan plan = plan_of(axes);
  const std::vector<PointNumber> points = Space(plan.workloads[0]).sample(500, 1);
  EXPECT_EQ(std::set(points.begin(), points.end()).size(), 500);
}

TEST(Words, AnyWordSurvivesBeingJoinedAndSplit) {
  constexpr std::string_view kLetters = "a \t\n'\"\\$`;#-\xc3\xa9";
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    Words words(1 + random() % 4);
    for (std::string& word : words) {
      for (size_t length = 1 + random() % 5; length > 0; --length)
        word += kLetters[random() % kLetters.size()];
    }
    EXPECT_EQ(split_words(join_words(words)), words);
  }
}

TEST(Words, OnlyKnownNamesAreFilledIn) {
  const Lookup lookup = [](std::string_view name) {
    return name == "n" ? std::optional("{n}!") : std::nullopt;
  };
  EXPECT_EQ(fill_in("}${HOME} {{n}} {n", lookup), "}${HOME} {{n}!} {n");
}

}  // namespace
}  // namespace paag::sweep
