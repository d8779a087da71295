// Runs jobs as Slurm job arrays, on nodes that share the sweep's files and our programs with us.
#pragma once

#include "tools/paag-sweep/job.h"
#include "tools/paag-sweep/plan.h"
#include "tools/paag-sweep/processes.h"

namespace paag::sweep {

class Slurm {
 public:
  // Waits for any array that an earlier paag-sweep has left at work in the folder.
  Slurm(std::filesystem::path folder, const Plan& plan, bool quiet);

  // As run_jobs(), in one array. An error or an interrupt cancels it.
  void run(std::span<const Job> jobs, const std::function<void(size_t)>& finished,
           const std::function<void()>& waiting) const;

 private:
  std::filesystem::path log_of(size_t task) const;
  Answer list_tasks() const;
  void follow(std::span<const Job> jobs, size_t tasks, const std::function<void(size_t)>& finished,
              const std::function<void()>& waiting) const;

  std::filesystem::path folder_;
  const Plan& plan_;
  std::string job_name_;  // one for each folder
};

}  // namespace paag::sweep
