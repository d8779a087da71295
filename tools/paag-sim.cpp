// paag-sim: runs a program on the model.
#include "runtime/device/console.h"
#include "tools/debugger/debugger.h"
#include "tools/run_tool.h"

namespace paag {
namespace {

constexpr RunTool kTool{
    .name = "paag-sim",
    .purpose = "Runs a program from paag-cc on a cycle-exact model of the array.",
    .examples = R"(  paag-sim edges.elf --mode=simd --in src=photo.png --out dst=edges.png
  paag-sim edges.elf --pes 2x8 --set dram.latency=200 --in src=photo.png --stats run.json
  paag-sim edges.elf --in src=photo.png --report run.html
  paag-sim edges.elf --in src=photo.png --trace run.log --trace-cycles 50000:51000 --trace-pes 0,1
  printf 'break find_edges\ncontinue\nbacktrace\n' | paag-sim edges.elf --in src=photo.png --debug
)",
    .has_debugger = true};

int simulate(const Options& options) {
  if (options.debug) return debugger::debug(kTool, options);
  Progress progress(options.quiet);
  Console console(stdout, stderr, std::ref(progress));
  Device device(options.settings, options.run, RunTool::read_program(options), console);
  RunTool::prepare(device, options);
  const RunResult result = device.run_main(options.arguments);
  return kTool.conclude(device, options, result, name_of(options.run.engine), progress.seconds());
}

}  // namespace
}  // namespace paag

int main(int argc, char** argv) { return paag::kTool.main(argc, argv, paag::simulate); }
