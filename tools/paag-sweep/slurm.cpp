#include "tools/paag-sweep/slurm.h"

#include <numeric>

#include "support/error.h"
#include "support/files.h"
#include "tools/paag-sweep/processes.h"
#include "tools/paag-sweep/status_line.h"

namespace paag::sweep {
namespace {

namespace fs = std::filesystem;

// No name of the user's stands in it: sbatch gives it our program as an argument.
constexpr std::string_view kScript = R"(#!/bin/sh
exec "$1" --task "$SLURM_ARRAY_TASK_ID.json"
)";

constexpr double kLookSeconds = 0.25;

// Asks the controller less often as the wait grows.
double next_question(double waited) { return waited + std::clamp(waited / 10, 1.0, 30.0); }

// Slurm expands each % in the whole path, and has no way to spell a backslash beside one.
std::string log_pattern(const fs::path& folder) {
  std::string pattern;
  for (const char c : folder.string()) pattern.append(c == '%' ? 2 : 1, c);
  return pattern.find('\\') == std::string::npos ? pattern + "/%a.log" : "/dev/null";
}

// For a job that its task never came to.
Record lost(const fs::path& log) {
  const std::string message = last_message(log);
  return {kNotRunStatus,
          "its Slurm task ended first" +
              (message.empty() ? "; do the nodes see the folder of the results?" : ": " + message)};
}

}  // namespace

Slurm::Slurm(fs::path folder, const Plan& plan, bool quiet)
    : folder_(std::move(folder)),
      plan_(plan),
      job_name_("paag-sweep-" + hash_of({folder_}).substr(0, 12)) {
  for (StatusLine line(quiet);; rest(next_question(line.seconds()) - line.seconds())) {
    const Answer queue = list_tasks();
    if (queue.status != 0) throw InputError("cannot reach Slurm: {}", queue.text);
    if (queue.text.empty()) return;
    line.show(fmt::format("waiting for an earlier array; to end it: scancel --name={}", job_name_));
  }
}

fs::path Slurm::log_of(size_t task) const { return folder_ / fmt::format("{}.log", task); }

Answer Slurm::list_tasks() const {
  return ask({find_program("squeue"), "--noheader", "--all", "--me", "--format=%i",
              "--name=" + job_name_});
}

void Slurm::follow(std::span<const Job> jobs, size_t tasks,
                   const std::function<void(size_t)>& finished,
                   const std::function<void()>& waiting) const {
  std::vector<size_t> next(tasks);  // the job that each task is at
  std::iota(next.begin(), next.end(), 0);
  const StatusLine clock(true);
  double question_time = next_question(0);
  for (size_t left = jobs.size(); left > 0; waiting()) {
    rest(kLookSeconds);
    bool is_over = false;
    if (clock.seconds() >= question_time) {
      // A controller that does not answer may only be busy.
      const Answer queue = list_tasks();
      is_over = queue.status == 0 && queue.text.empty();
      question_time = next_question(clock.seconds());
    }
    // Opening the folder makes NFS forget which files it did not find.
    const fs::directory_iterator refreshed(fs::path(jobs[0].files).parent_path());
    for (size_t task = 0; task < tasks; ++task) {
      for (size_t& index = next[task]; index < jobs.size(); index += tasks, --left) {
        if (!fs::exists(jobs[index].record_file())) {
          if (!is_over) break;
          write_file(jobs[index].record_file(), lost(log_of(task)).json());
        }
        finished(index);
      }
    }
  }
}

void Slurm::run(std::span<const Job> jobs, const std::function<void(size_t)>& finished,
                const std::function<void()>& waiting) const {
  // Dealt in turn, since neighbouring points tend to cost alike.
  const size_t tasks = std::min(jobs.size(), plan_.slurm_tasks);
  create_directories(folder_);
  for (size_t task = 0; task < tasks; ++task) {
    std::vector<Job> share;
    for (size_t index = task; index < jobs.size(); index += tasks) share.push_back(jobs[index]);
    write_file(folder_ / fmt::format("{}.json", task), jobs_to_json(share));
    remove(log_of(task));
  }
  write_file(folder_ / "task.sh", kScript);

  Words submit{find_program("sbatch"), "--parsable"};
  append(submit, plan_.slurm_options);
  append(submit, {"--job-name=" + job_name_, fmt::format("--array=0-{}", tasks - 1),
                  "--output=" + log_pattern(folder_), "task.sh", find_program("paag-sweep")});
  try {
    if (const Answer answer = ask(submit, folder_); answer.status != 0) {
      throw InputError("{}; [slurm] options and tasks set what is asked for", answer.text);
    }
    follow(jobs, tasks, finished, waiting);
  } catch (...) {
    ask({find_program("scancel"), "--me", "--name=" + job_name_});
    throw;
  }
}

}  // namespace paag::sweep
