// Gets a row for each point: from an earlier run if one still holds, and else by running it.
#pragma once

#include "tools/paag-sweep/job_maker.h"
#include "tools/paag-sweep/results.h"
#include "tools/paag-sweep/slurm.h"
#include "tools/paag-sweep/status_line.h"
#include "tools/paag-sweep/store.h"
#include "tools/paag-sweep/sweep.h"

namespace paag::sweep {

class Runner {
 public:
  // `expected` is the number of points in all calls of run().
  Runner(const Request& request, JobMaker& maker, Results& results, size_t expected);

  // Adds to the results, and now and then saves results.csv.
  void run(std::vector<Row> points);

  // "200 points in 12 s: 150 new, 50 known already; 2 failed"
  std::string summary() const;

 private:
  // The points that are left once those that cannot run have their rows, with their jobs.
  std::vector<std::pair<Row, Job>> prepare(std::vector<Row> points);
  void add(Row row, const Record& record);
  void show_progress();

  const Request& request_;
  JobMaker& maker_;
  Results& results_;
  size_t expected_;
  Builds builds_;
  Store store_;
  std::optional<Slurm> slurm_;
  StatusLine line_;
  size_t known_ = 0;
  size_t failed_ = 0;
  double next_save_ = 0;
};

}  // namespace paag::sweep
