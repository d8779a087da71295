#include "tools/paag-sweep/job.h"

#include <cstring>

#include "support/command_words.h"
#include "support/error.h"
#include "support/files.h"
#include "support/installation.h"
#include "tools/paag-sweep/json.h"
#include "tools/paag-sweep/processes.h"

namespace paag::sweep {
namespace {

namespace fs = std::filesystem;

constexpr int kJobsVersion = 1;

std::string errors_file(const Job& job) { return job.files + "/stderr"; }

Process start(const Job& job) {
  fs::remove_all(job.files);
  fs::create_directories(job.files);
  Process process{.words = job.words,
                  .folder = job.folder,
                  .input = job.standard_input,
                  .output = job.keep ? job.files + "/stdout" : "/dev/null",
                  .errors = errors_file(job),
                  .timeout = job.timeout};
  Words more{"--stats", job.statistics_file()};
  // The summary would hide a failed program's last words. An option may be given only once.
  const Words given = job.takes_options ? job.words : split_words(job.paag_options);
  if (!contains(given, "-q") && !contains(given, "--quiet")) more.emplace_back("--quiet");
  if (job.takes_options) {
    process.words.insert(std::ranges::find(process.words, "--"), more.begin(), more.end());
  } else {
    const char* path = std::getenv("PATH");
    process.environment = {fmt::format("PAAG_OPTIONS={} {}", job.paag_options, join_words(more)),
                           fmt::format("PATH={}:{}", (installation_folder() / "bin").string(),
                                       path == nullptr ? "/usr/bin:/bin" : path)};
  }
  return process;
}

std::string reason_for(const Job& job, Ending ending, int status) {
  if (ending.timed_out) return fmt::format("ran for longer than the timeout of {} s", job.timeout);
  std::string message = last_message(errors_file(job));
  const bool is_ours = status >= 121 && status <= kNotRunStatus;
  if (is_ours && ending.signal == 0 && !message.empty()) return message;
  return (ending.signal != 0 ? fmt::format("ended by a signal ({})", strsignal(ending.signal))
                             : fmt::format("exited with status {}", status)) +
         (message.empty() ? "" : ": " + message);
}

Record conclude(const Job& job, Ending ending) {
  for (const Fingerprint& input : job.inputs) {
    if (stamp_of(input.path) == input.stamp) continue;
    return {kNotRunStatus, fmt::format("'{}' changed during the sweep; run it again", input.path)};
  }
  std::optional<Record> record;
  if (fs::exists(job.statistics_file()))
    record = Record::from_statistics(read_file(job.statistics_file()));
  if (record && record->status != 0) {
    // A command may hide that the array has failed.
    record = Record{record->status, reason_for(job, ending, record->status), record->settled};
  } else if (ending.status != 0) {
    return {ending.status, reason_for(job, ending, ending.status)};
  } else if (!record) {
    return {kNotRunStatus,
            "the command wrote no --stats; it must use one of our libraries, or give $PAAG_OPTIONS "
            "to one of our programs"};
  }
  for (const Fingerprint& file : job.named_files) {
    if (stamp_of(file.path) == file.stamp) record->named_files[file.path] = file.contents;
  }
  return *record;
}

}  // namespace

std::string Job::command_line() const {
  return (takes_options ? "" : "PAAG_OPTIONS=" + join_words({&paag_options, 1}) + " ") +
         join_words(words) +
         (standard_input == "/dev/null" ? "" : " <" + join_words({&standard_input, 1}));
}

void run_jobs(std::span<const Job> jobs, size_t at_once,
              const std::function<void(size_t)>& finished, const std::function<void()>& waiting) {
  run_processes(
      jobs.size(), at_once, [&](size_t index) { return start(jobs[index]); },
      [&](size_t index, Ending ending) {
        const Job& job = jobs[index];
        const Record record = conclude(job, ending);
        write_file(job.record_file(), record.json());
        if (record.status == 0 && !job.keep) fs::remove_all(job.files);
        finished(index);
      },
      waiting);
}

// LLVM finds these four by their arguments' namespace.

json::Value toJSON(const Fingerprint& file) {
  return json::Object{{"path", file.path}, {"stamp", file.stamp}, {"contents", file.contents}};
}

bool fromJSON(const json::Value& value, Fingerprint& file, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("path", file.path) && fields.map("stamp", file.stamp) &&
         fields.map("contents", file.contents);
}

json::Value toJSON(const Job& job) {
  return json::Object{{"words", job.words},
                      {"folder", job.folder},
                      {"takes_options", job.takes_options},
                      {"paag_options", job.paag_options},
                      {"stdin", job.standard_input},
                      {"files", job.files},
                      {"keep", job.keep},
                      {"timeout", job.timeout},
                      {"inputs", job.inputs},
                      {"named_files", job.named_files}};
}

bool fromJSON(const json::Value& value, Job& job, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("words", job.words) && fields.map("folder", job.folder) &&
         fields.map("takes_options", job.takes_options) &&
         fields.map("paag_options", job.paag_options) && fields.map("stdin", job.standard_input) &&
         fields.map("files", job.files) && fields.map("keep", job.keep) &&
         fields.map("timeout", job.timeout) && fields.map("inputs", job.inputs) &&
         fields.map("named_files", job.named_files) && !job.words.empty();
}

std::string jobs_to_json(std::span<const Job> jobs) {
  return text_of(json::Object{{"version", kJobsVersion}, {"jobs", json::Array(jobs)}});
}

std::vector<Job> jobs_from_json(std::string_view text) {
  const json::Value value = parse_json(text);
  json::Path::Root root;
  json::ObjectMapper fields(value, root);
  int version = 0;
  std::vector<Job> jobs;
  if (!fields || !fields.map("version", version) || version != kJobsVersion ||
      !fields.map("jobs", jobs)) {
    throw InputError(
        "that is no task of this release's; --task is for the scripts that --slurm writes");
  }
  return jobs;
}

}  // namespace paag::sweep
