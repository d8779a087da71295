// paag-cosim: runs a program on the RTL and checks it against the model.
#include <algorithm>
#include <array>

#include "rtl_cosim/lockstep/cosimulate.h"
#include "runtime/device/console.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"
#include "tools/run_tool.h"

namespace paag {
namespace {

constexpr std::array kOptions{
    ExtraOption{"check", "cycles|values", "compare everything, or results alone (cycles)"},
    ExtraOption{"rtl", "DIR", "use the PE in DIR/paag_pe.sv in the place of ours"},
    ExtraOption{"vcd", "FILE.vcd", "write the RTL's waves"},
    ExtraOption{"vcd-cycles", "FIRST:LAST", "for these cycles (0:999)"},
    ExtraOption{"emit-rtl", "DIR", "write the RTL for this configuration, and exit"},
};

constexpr RunTool kTool{
    .name = "paag-cosim",
    .purpose =
        R"(Runs a program on the RTL, built by Verilator, in lockstep with the model. It stops at their first
difference, with status 121. Output, --out and --stats are the RTL's.)",
    .examples = R"(  paag-cosim edges.elf --pes 2x3 --in src=photo.png --stats rtl.json
  paag-cosim edges.elf --pes 2x3 --in src=photo.png --vcd edges.vcd --vcd-cycles 5000:5200
  paag-cosim edges.elf --pes 2x3 --in src=photo.png --rtl my-pe --check=values
)",
    .extra_options = kOptions};

std::string given(const Options& options, const char* name, const char* otherwise = "") {
  const auto found = options.extra.find(name);
  if (found == options.extra.end()) return otherwise;
  if (found->second.empty()) throw InputError("--{} needs a value; see --help", name);
  return found->second;
}

Check read_check(const Options& options) {
  const std::string text = given(options, "check", "cycles");
  if (text == "cycles") return Check::Cycles;
  if (text == "values") return Check::Values;
  throw InputError("--check must be cycles or values, not '{}'", text);
}

Waves read_waves(const Options& options) {
  const std::filesystem::path file = given(options, "vcd");
  if (file.empty() && options.extra.contains("vcd-cycles")) {
    throw InputError("--vcd-cycles needs --vcd, to say where the waves go");
  }
  const CycleRange cycles =
      parse_cycle_range("--vcd-cycles", given(options, "vcd-cycles", "0:999"));
  return {file, cycles.begin, cycles.end};
}

// The folder may hold the user's own PE by now.
void emit_rtl(const RtlSources& sources, const std::filesystem::path& folder) {
  for (const auto& [name, text] : sources) {
    if (exists(folder / name) && read_file(folder / name) != text) {
      throw InputError(
          "--emit-rtl would overwrite '{}', which differs from ours; name a new folder",
          (folder / name).string());
    }
  }
  write_sources(sources, folder);
}

int cosimulate_file(const Options& options) {
  const CosimOptions cosim{read_check(options), options.run, read_waves(options)};
  RtlSources sources = rtl_sources(options.settings);
  if (options.extra.contains("rtl")) replace_pe(sources, given(options, "rtl"));
  if (options.extra.contains("emit-rtl")) {
    emit_rtl(sources, given(options, "emit-rtl"));
    return 0;
  }

  std::optional<Progress> progress;
  Console console(stdout, stderr, [&](Cycle now) { return (*progress)(now); });
  Device device(options.settings, options.run, RunTool::read_program(options), console);
  RunTool::prepare(device, options, cosim.waves.file);
  const Address arguments = device.load_arguments(options.arguments);

  const auto note = [&](std::string_view text) {
    if (!options.quiet) kTool.say(text);
  };
  const VerilatedRtl rtl(sources, {.waves = !cosim.waves.file.empty(), .note = note});
  progress.emplace(options.quiet);
  const Verdict verdict = cosimulate(rtl, options.settings, device, arguments, console, cosim);
  if (!verdict.mismatch.empty()) {
    std::fflush(stdout);
    kTool.say(verdict.mismatch);
    return kMismatchStatus;
  }
  const int status =
      kTool.conclude(device, options, verdict.result, "rtl", progress->seconds(), verdict.stop);
  const Statistics& statistics = verdict.result.statistics;
  note(fmt::format("no difference in {}, over {} instructions and {} cycles",
                   cosim.check == Check::Cycles ? "cycles or values" : "values",
                   with_commas(statistics.total.instructions()), with_commas(statistics.cycles)));
  return status;
}

}  // namespace
}  // namespace paag

int main(int argc, char** argv) { return paag::kTool.main(argc, argv, paag::cosimulate_file); }
