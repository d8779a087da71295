// One run, with all that is needed to do it on this host or another.
#pragma once

#include "tools/paag-sweep/fingerprints.h"
#include "tools/paag-sweep/record.h"

namespace paag::sweep {

// Paths are absolute, but for those among the words.
struct Job {
  std::string key;  // a hash of all that the result depends on
  Words words;
  std::string folder;
  bool takes_options = true;  // the run options are among its words, and not in PAAG_OPTIONS
  std::string paag_options;
  std::string standard_input = "/dev/null";
  std::string files;  // a folder for what it writes
  bool keep = false;
  double timeout = 0;
  std::vector<Fingerprint> inputs;
  std::vector<Fingerprint> named_files;  // inputs or outputs; the run will tell

  std::string record_file() const { return files + ".json"; }
  std::string statistics_file() const { return files + "/stats.json"; }

  // For a shell in `folder`. It repeats the run, but for --stats.
  std::string command_line() const;
};

// Runs each job and writes its record, in one step. Then calls `finished` with its index.
void run_jobs(std::span<const Job> jobs, size_t at_once,
              const std::function<void(size_t)>& finished, const std::function<void()>& waiting);

std::string jobs_to_json(std::span<const Job> jobs);

// Throws InputError.
std::vector<Job> jobs_from_json(std::string_view text);

}  // namespace paag::sweep
