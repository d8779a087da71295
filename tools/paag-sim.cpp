// paag-sim: runs a program on the model.
#include <fmt/core.h>

#include <set>

#include "runtime/device/bindings.h"
#include "runtime/device/console.h"
#include "runtime/device/device.h"
#include "runtime/device/options.h"
#include "runtime/device/progress.h"
#include "runtime/device/report.h"
#include "support/error.h"
#include "support/files.h"

namespace paag {
namespace {

constexpr std::string_view kUsage = "paag-sim kernel.elf [OPTIONS] [-- ARGUMENTS OF main]";

constexpr std::string_view kHelp = R"(usage: {}

Runs a program from paag-cc on a cycle-exact model of the array.

{}
exit status: the program's own, else 122 fault or abort, 123 deadlock, 124 cycle bound,
125 input or configuration refused, 130 interrupted.

examples:
  paag-sim edges.elf --mode=simd --in src=photo.png --out dst=edges.png
  paag-sim edges.elf --pes 2x8 --set dram.latency=200 --in src=photo.png --stats run.json
)";

void say(std::string_view message) { fmt::print(stderr, "paag-sim: {}\n", message); }

// One result must not replace another, nor the program.
void check_destinations(const Options& options) {
  std::vector<std::filesystem::path> files{options.files.front()};
  for (const Binding& output : options.outputs) files.push_back(output.file);
  if (!options.statistics_file.empty()) {
    check_writable(files.emplace_back(options.statistics_file));
  }
  std::set<std::filesystem::path> seen;
  for (const auto& file : files) {
    if (std::filesystem::is_other(file)) continue;
    if (!seen.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(file))).second) {
      throw InputError("'{}' is named twice, so one use would overwrite the other", file.string());
    }
  }
}

int simulate(const Options& options) {
  if (options.files.size() != 1) throw InputError("give one program: {}", kUsage);
  const std::string& file = options.files.front();
  Progress progress(options.quiet);
  Console console(stdout, stderr, std::ref(progress));
  Device device(options.settings, options.run, Program(file, read_file(file)), console);
  load_inputs(device, options.inputs);
  check_outputs(device, options.outputs);
  check_destinations(options);

  const RunResult result = device.run_main(options.arguments);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw InputError("cannot write the program's standard output");
  }
  const Report report{options, device.program(), result, progress.seconds()};
  const int status = exit_status(result.stop);
  if (status == 0) save_outputs(device, options.outputs);
  if (result.stop.cause != Stop::Cause::Exit) {
    say(device.explain(result.stop));
  } else if (!options.quiet) {
    say(fmt::format("{} exited with status {}{}", file, status,
                    status != 0 && !options.outputs.empty() ? ", so --out saved nothing" : ""));
    fmt::print(stderr, "{}", report.summary());
  }
  if (!options.statistics_file.empty()) write_file(options.statistics_file, report.json());
  return status;
}

int run(const Options& options) {
  if (options.help) {
    fmt::print(kHelp, kUsage, describe_options());
  } else if (options.version) {
    fmt::print("paag-sim {}\n", PAAG_VERSION);
  } else if (options.print_config) {
    fmt::print("{}", to_toml(options.settings));
  } else {
    return simulate(options);
  }
  return 0;
}

}  // namespace
}  // namespace paag

int main(int argc, char** argv) {
  try {
    return paag::run(paag::parse_options({argv + 1, argv + argc}));
  } catch (const std::bad_alloc&) {
    paag::say("the host has too little memory or address space for this machine");
  } catch (const std::exception& error) {
    paag::say(error.what());
  }
  return paag::kRefusedStatus;
}
