#include "tools/run_tool.h"

#include <fmt/core.h>

#include "runtime/device/bindings.h"
#include "support/error.h"
#include "support/files.h"

namespace paag {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kHelp = R"(usage: {} {}

{}

{}
exit status: the program's own, else 122 fault or abort, 123 deadlock, 124 cycle bound,
125 input or configuration refused, 130 interrupted.

examples:
{})";

}  // namespace

// An output may replace an input on purpose, but nothing else may be overwritten by another use.
void RunTool::check_destinations(const Options& options, const fs::path& extra_output) {
  std::vector<fs::path> outputs{extra_output};
  std::vector<fs::path> inputs{options.files.front()};
  for (const Binding& output : options.outputs) outputs.push_back(output.file);
  check_result_files(options, outputs, inputs);
  for (const Binding& input : options.inputs) inputs.push_back(input.file);
  check_result_files(options, {extra_output}, inputs);
}

void RunTool::say(std::string_view message) const { fmt::print(stderr, "{}: {}\n", name, message); }

int RunTool::main(int argc, char** argv, const std::function<int(const Options&)>& work) const {
  try {
    const Options options = parse_options({argv + 1, argv + argc}, extra_options);
    if (options.help) {
      fmt::print(kHelp, name, usage, purpose, describe_options(extra_options), examples);
    } else if (options.version) {
      fmt::print("{} {}\n", name, PAAG_VERSION);
    } else if (options.print_config) {
      fmt::print("{}", to_toml(options.settings));
    } else if (options.print_technology) {
      fmt::print("{}", to_toml(options.technology));
    } else if (options.debug && !has_debugger) {
      throw InputError("--debug is not for this program; use it with paag-sim");
    } else {
      return work(options);
    }
    return 0;
  } catch (const std::bad_alloc&) {
    say("the host has too little memory or address space for this machine");
  } catch (const std::exception& error) {
    say(error.what());
  }
  return kRefusedStatus;
}

Program RunTool::read_program(const Options& options) {
  if (options.files.size() != 1) throw InputError("give one program, as in: {}", kProgramUsage);
  return {options.files.front(), read_file(options.files.front())};
}

void RunTool::prepare(Device& device, const Options& options, const fs::path& extra_output) {
  check_outputs(device, options.outputs);
  check_destinations(options, extra_output);
  load_inputs(device, options.inputs);
  device.record(options.recording, options.technology);
}

int RunTool::conclude(Device& device, const Options& options, const RunResult& result,
                      std::string_view engine, double seconds, std::string_view explanation,
                      const Report::Section& more) const {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw InputError("cannot write the program's standard output");
  }
  const Report report{options, device.program(), result, engine, seconds, more};
  const int status = exit_status(result.stop);
  if (status == 0) save_outputs(device, options.outputs);
  if (result.stop.cause != Stop::Cause::Exit) {
    say(explanation.empty() ? device.explain(result.stop) : std::string(explanation));
  } else if (!options.quiet) {
    say(fmt::format("{} exited with status {}{}", device.program().name(), status,
                    status != 0 && !options.outputs.empty() ? ", so --out saved nothing" : ""));
    fmt::print(stderr, "{}", report.summary());
  }
  if (!options.statistics_file.empty()) write_file(options.statistics_file, report.json());
  device.save_recording(result);
  return status;
}

}  // namespace paag
