// paag-sweep: runs workloads over a space of machines.
#include <llvm/Support/Threading.h>

#include "support/files.h"
#include "support/text.h"
#include "tools/file_tool.h"
#include "tools/paag-sweep/job.h"
#include "tools/paag-sweep/processes.h"
#include "tools/paag-sweep/sweep.h"

namespace paag::sweep {
namespace {

constexpr const char* kPurpose =
    "Runs workloads over a grid, a sample or a search of machines, and writes results.csv,\n"
    "results.json and report.html. The same command resumes a sweep that was stopped.\n"
    "The exit status is 1 if a point failed, and 125 if the sweep was refused. A sweep file:\n\n"
    "  [[workload]]\n"
    "  elf = \"edges.elf\"\n"
    "  options = \"--in src=photo.png\"\n"
    "  [axes]\n"
    "  pes = [\"1x1\", \"2x2\", \"4x4\"]\n"
    "  mode = [\"simd\", \"mimd\"]\n"
    "  dram.latency = { from = 40, to = 320, factor = 2 }";

constexpr const char* kExamples =
    "  paag-sweep sweep.toml --list\n"
    "  paag-sweep sweep.toml -o results -j 8\n"
    "  paag-sweep sweep.toml -o results --slurm\n";

size_t processes_at_once(const std::string& given) {
  constexpr uint64_t kMost = 4096;
  if (given.empty()) return llvm::hardware_concurrency().compute_thread_count();
  const uint64_t count = parse_count(given).value_or(0);
  if (count == 0 || count > kMost)
    throw InputError("-j must be from 1 to {}, not '{}'", kMost, given);
  return count;
}

}  // namespace
}  // namespace paag::sweep

int main(int argc, char** argv) {
  namespace po = boost::program_options;
  using namespace paag::sweep;
  Request request;
  std::string folder;
  std::string at_once;
  bool only_list = false;
  bool is_task = false;

  paag::FileTool tool{"paag-sweep", "sweep.toml -o DIR [-j N | --slurm]", kPurpose, kExamples};
  auto add = tool.options.add_options();
  add("output,o", po::value(&folder)->value_name("DIR"), "the folder for the results");
  add("jobs,j", po::value(&at_once)->value_name("N"),
      "runs at a time; one for each core by default");
  add("slurm", po::bool_switch(&request.slurm), "run as Slurm job arrays");
  add("list", po::bool_switch(&only_list), "check the sweep and print its points; run nothing");
  add("fresh", po::bool_switch(&request.fresh), "run every point, even if its result is known");
  add("quiet,q", po::bool_switch(&request.quiet), "print no progress");
  add("task", po::bool_switch(&is_task), "what each task of a Slurm array runs");

  int status = 0;
  const int refusal = tool.run(argc, argv, [&](const std::filesystem::path& file) {
    request.file = file;
    request.folder = folder;
    request.at_once = processes_at_once(at_once);
    try {
      if (is_task) {
        run_jobs(jobs_from_json(paag::read_file(file)), 1, [](size_t) {}, [] {});
      } else if (only_list) {
        list_points(request);
      } else if (folder.empty()) {
        throw paag::InputError("give a folder for the results, with -o DIR");
      } else {
        status = run_sweep(request);
      }
    } catch (const Interrupted& interrupted) {
      status = 128 + interrupted.signal;
    }
  });
  return refusal != 0 ? refusal : status;
}
