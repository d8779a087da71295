// paag-workload: lists and runs the suite of applications.
#include "support/text.h"
#include "tools/paag-workload/device_run.h"

namespace paag::workloads {
namespace {

constexpr RunTool kTool{
    .name = "paag-workload",
    .purpose =
        R"(Runs an application of the suite on the array, and checks its result against an independent
reference; the status is 1 if they differ. NAME --help gives its files and parameters.)",
    .examples = R"(  paag-workload --list
  paag-workload fft --size medium --mode=simd --pes 8x8 --stats fft.json
  paag-workload median --in image=photo.png -o clean.png -- window=5
  paag-workload matmul --pes 2x3 --check rtl -- method=systolic
)",
    .extra_options = kWorkloadOptions,
    .usage = "--list | NAME [OPTIONS] [-- PARAMETER=VALUE...]"};

const Entry& named_entry(const std::vector<Entry>& entries, const Options& options) {
  if (options.files.size() != 1) {
    throw InputError("name one workload, with any parameters after --; --list gives the names");
  }
  std::vector<std::string_view> names;
  for (const Entry& entry : entries) {
    if (entry.name == options.files.front()) return entry;
    names.push_back(entry.name);
  }
  const std::string nearest = suggestion(options.files.front(), names);
  throw InputError("there is no workload '{}'{}", options.files.front(),
                   nearest.empty() ? "; see --list" : nearest);
}

int list_or_run(const std::vector<Entry>& entries, const Options& options) {
  if (!options.extra.contains("list")) {
    return run_workload(kTool, options, Request(named_entry(entries, options), options));
  }
  for (const Entry& entry : entries) fmt::print("{}", describe_briefly(entry));
  return 0;
}

int start(int argc, char** argv) {
  const std::vector<Entry> entries = catalogue();
  const std::vector<std::string_view> words(argv + 1, argv + argc);
  for (const Entry& entry : entries) {
    if (words.size() == 2 && words[0] == entry.name && (words[1] == "--help" || words[1] == "-h")) {
      fmt::print("{}", describe_fully(entry));
      return 0;
    }
  }
  return kTool.main(argc, argv, std::bind_front(list_or_run, std::cref(entries)));
}

}  // namespace
}  // namespace paag::workloads

int main(int argc, char** argv) { return paag::workloads::start(argc, argv); }
