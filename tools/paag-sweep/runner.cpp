#include "tools/paag-sweep/runner.h"

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"
#include "tools/paag-sweep/tables.h"

namespace paag::sweep {
namespace {

constexpr size_t kMostFailuresSaid = 5;

std::string duration_text(double seconds) {
  if (seconds < 100) return fmt::format("{:.{}f} s", seconds, seconds < 10 ? 1 : 0);
  return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60)
                        : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

Runner::Runner(const Request& request, JobMaker& maker, Results& results, size_t expected)
    : request_(request),
      maker_(maker),
      results_(results),
      expected_(expected),
      builds_(request.folder / "programs", request.at_once),
      line_(request.quiet) {
  if (request.slurm) slurm_.emplace(request.folder / "slurm", results.plan(), request.quiet);
}

void Runner::add(Row row, const Record& record) {
  if (record.status != 0 && ++failed_ <= kMostFailuresSaid && !request_.quiet) {
    line_.clear();
    const std::string point = row.describe();
    fmt::print(stderr, "paag-sweep: {} failed{}{}: {}\n", row.value("workload"),
               point.empty() ? "" : " at ", point, record.reason);
  }
  results_.add(std::move(row), record);
}

void Runner::show_progress() {
  const size_t done = results_.rows().size();
  std::string text = fmt::format("{} of {} points", with_commas(done), with_commas(expected_));
  if (failed_ > 0) text += fmt::format(", {} failed", with_commas(failed_));
  if (done > known_ + failed_) {
    text += fmt::format(", about {} left",
                        duration_text(line_.seconds() / (done - known_) * (expected_ - done)));
  }
  line_.show(text);
}

std::string Runner::summary() const {
  line_.clear();
  const size_t done = results_.rows().size();
  return fmt::format("{} point{} in {}: {} new, {} known already; {} failed", with_commas(done),
                     done == 1 ? "" : "s", duration_text(line_.seconds()),
                     with_commas(done - known_), with_commas(known_), with_commas(failed_));
}

std::vector<std::pair<Row, Job>> Runner::prepare(std::vector<Row> points) {
  const auto is_compiled = [](const Row& row) {
    return row.space->workload().kind == Workload::Kind::Source;
  };
  // Keeps the points for which `step` does not throw.
  const auto attempt = [&](const auto& step) {
    std::erase_if(points, [&](const Row& row) {
      try {
        rest(0);
        step(row);
        return false;
      } catch (const InputError& error) {
        add(row, {kNotRunStatus, error.what()});
        return true;
      }
    });
  };
  std::vector<Build> builds;
  attempt([&](const Row& row) {
    if (is_compiled(row)) builds.push_back(JobMaker::build_for(*row.space, row.point));
  });
  builds_.make(builds, request_.quiet);

  std::vector<std::pair<Row, Job>> prepared;
  auto build = builds.begin();
  attempt([&](Row row) {
    const Builds::Result program =
        is_compiled(row) ? builds_.result_of(*build++) : Builds::Result();
    if (!program.error.empty()) throw InputError("{}", program.error);
    Job job = maker_.job_for(*row.space, row.point, program.elf);
    row.run = job.key;
    row.command = job.command_line();
    if (const std::optional<Record> record = request_.fresh ? std::nullopt : store_.find(job)) {
      ++known_;
      add(std::move(row), *record);
      show_progress();
    } else {
      prepared.emplace_back(std::move(row), std::move(job));
    }
  });
  return prepared;
}

void Runner::run(std::vector<Row> points) {
  // Points that come to the same job share one run.
  std::vector<Job> jobs;
  std::map<std::string, std::vector<Row>> waiting;
  for (auto& [row, job] : prepare(std::move(points))) {
    std::vector<Row>& rows = waiting[job.key];
    rows.push_back(std::move(row));
    if (rows.size() > 1) continue;
    std::filesystem::remove(job.record_file());
    jobs.push_back(std::move(job));
  }
  const auto finished = [&](size_t index) {
    const Record record =
        store_.collect(jobs[index]).value_or(Record{kNotRunStatus, "its record is damaged"});
    for (Row& row : waiting[jobs[index].key]) add(std::move(row), record);
    if (const double start = line_.seconds(); start >= next_save_) {
      results_.compare();
      write_file(request_.folder / "results.csv", results_csv(results_));
      next_save_ = line_.seconds() + std::max(1.0, 50 * (line_.seconds() - start));
    }
  };
  if (jobs.empty()) return;
  if (slurm_) {
    slurm_->run(jobs, finished, [&] { show_progress(); });
  } else {
    run_jobs(jobs, request_.at_once, finished, [&] { show_progress(); });
  }
}

}  // namespace paag::sweep
