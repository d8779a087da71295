#include "tools/paag-sweep/sweep.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cstring>

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"
#include "tools/paag-sweep/report.h"
#include "tools/paag-sweep/runner.h"
#include "tools/paag-sweep/search.h"
#include "tools/paag-sweep/tables.h"

namespace paag::sweep {
namespace {

namespace fs = std::filesystem;

// A plan with its points, once all that can be checked without a run has been.
struct CheckedPlan {
  Plan plan;
  std::vector<Space> spaces;
  std::vector<Row> points;  // for a search, only as many as it will try
  Fingerprints fingerprints;
  JobMaker maker;

  explicit CheckedPlan(const Request& request)
      : plan(read_plan(read_file(request.file, kLargestSweepFile), request.file.string())),
        spaces(plan.workloads.begin(), plan.workloads.end()),
        maker(request.folder / "runs", fingerprints) {
    // A file that comes through a pipe has no folder.
    if (is_regular_file(request.file)) fs::current_path(absolute(request.file).parent_path());
    const size_t count = plan.count / (plan.method == Plan::Method::Search ? spaces.size() : 1);
    try {
      for (const Space& space : spaces) {
        const std::vector<PointNumber> numbers =
            plan.method == Plan::Method::Grid ? space.grid() : space.sample(count, plan.seed);
        if (points.size() + numbers.size() > kMostRuns) {
          throw InputError(
              "the grid has more than {} points; add constraints, [sample] or [search]",
              with_commas(kMostRuns));
        }
        maker.check(space, numbers.front());
        for (const PointNumber point : numbers) points.push_back({&space, point});
      }
    } catch (const InputError& error) {
      throw InputError("{}: {}", request.file.string(), error.what());
    }
  }
};

// Takes the folder until this process ends.
void claim(const fs::path& folder) {
  std::error_code error;
  create_directories(folder / "runs", error);
  const int file =
      error ? -1 : open((folder / "runs" / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0)
    throw InputError("cannot write in '{}': {}", folder.string(),
                     error ? error.message() : std::strerror(errno));
  if (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError("another paag-sweep is at work in '{}'; wait for it, or give another folder",
                     folder.string());
  }
  for (const char* name : {"results.csv", "results.json", "report.html"})
    check_writable(folder / name);
}

// Regions and components have names that only a run can tell.
void check_objectives(const Results& results) {
  for (const Row& row : results.rows()) {
    for (const std::string& name : results.plan().objectives) {
      if (row.status != 0 || !std::isnan(results.measure(row, name))) continue;
      throw InputError("workload '{}' gives no '{}', which is an objective{}",
                       row.value("workload"), name,
                       contains(results.columns(), name)
                           ? ""
                           : hint(name, results.columns(), "see the columns of results.csv"));
    }
  }
}

void search(const CheckedPlan& checked, Runner& runner, const Results& results) {
  const auto evaluate = [&](std::span<const PointNumber> machines) {
    std::vector<Row> points;
    for (const PointNumber machine : machines) {
      for (const Space& space : checked.spaces) points.push_back({&space, machine});
    }
    runner.run(points);
    check_objectives(results);
    std::map<PointNumber, RowList> rows;
    for (const Row& row : results.rows()) rows[row.point].push_back(&row);
    std::vector<Costs> costs;
    for (const PointNumber machine : machines) {
      // A sum's last bit must not depend on which run ended first.
      std::ranges::sort(rows[machine], {}, &Row::space);
      costs.push_back(results.costs(rows[machine]));
    }
    return costs;
  };
  const Plan& plan = checked.plan;
  search_front(checked.spaces[0], plan.count / checked.spaces.size(), plan.batch, plan.seed,
               evaluate);
}

void save(Results& results, const fs::path& folder, bool is_complete) {
  results.compare();
  write_file(folder / "results.csv", results_csv(results));
  write_file(folder / "results.json", results_json(results));
  std::vector<Figure> figures;
  for (const PlotRequest& request : results.plan().plots) {
    const Figure& figure = figures.emplace_back(draw_requested(request, results));
    create_directories(folder / "plots");
    write_file(folder / "plots" / (figure.name + ".svg"), figure.plot.svg());
    write_file(folder / "plots" / (figure.name + ".csv"), figure.csv);
  }
  write_file(folder / "report.html", report_page(results, figures, is_complete));
}

}  // namespace

int run_sweep(const Request& request) {
  Request placed = request;
  placed.folder = weakly_canonical(absolute(request.folder));
  CheckedPlan checked(placed);
  claim(placed.folder);
  Results results(checked.plan);
  Runner runner(placed, checked.maker, results, checked.points.size());
  int signal = 0;
  try {
    if (checked.plan.method == Plan::Method::Search) {
      search(checked, runner, results);
    } else {
      runner.run(std::move(checked.points));
    }
  } catch (const Interrupted& interrupted) {
    signal = interrupted.signal;
  }
  if (!results.rows().empty()) save(results, placed.folder, signal == 0);
  if (signal != 0) {
    fmt::print(stderr, "paag-sweep: interrupted after {}. The same command goes on from there\n",
               runner.summary());
    return 128 + signal;
  }
  check_objectives(results);
  const bool any_failed = std::ranges::any_of(results.rows(), &Row::status);
  if (!request.quiet || any_failed) {
    fmt::print(stderr, "paag-sweep: {}. See {} and {}\n", runner.summary(),
               (request.folder / "report.html").string(),
               (request.folder / "results.csv").string());
  }
  return any_failed ? 1 : 0;
}

void list_points(const Request& request) {
  const CheckedPlan checked(request);
  if (checked.plan.method == Plan::Method::Search) {
    fmt::print(stderr, "paag-sweep: a search of {} runs among {} combinations\n",
               with_commas(checked.points.size()), with_commas(checked.spaces[0].combinations()));
    return;
  }
  for (const Row& row : checked.points)
    fmt::print("{} {}\n", row.value("workload"), row.describe());
  std::fflush(stdout);
  fmt::print(stderr, "paag-sweep: {} points\n", with_commas(checked.points.size()));
}

}  // namespace paag::sweep
