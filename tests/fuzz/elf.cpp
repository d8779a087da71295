// An executable is listed, loaded, run for a moment, and asked for its source lines.
#include "asm/disassembler.h"
#include "runtime/device/device.h"
#include "tests/fuzz/fuzz.h"

namespace paag {
namespace {

class SilentHost : public Host {
  void write(int /*worker*/, Stream /*stream*/, std::string_view /*text*/) override {}
  size_t read(std::span<char> /*buffer*/) override { return 0; }
  void launch_ended() override {}
  bool keep_going(Cycle /*now*/) override { return true; }
};

}  // namespace

void try_input(const std::string& bytes) {
  const Program program("fuzz.elf", bytes);
  const SourceMap lines(program);
  const auto any_word = [](Address address) { return address; };
  lines.rows();
  for (const Program::Symbol& symbol : program.symbols()) {
    lines.describe({.pc = symbol.address + kWordBytes}, any_word);
    lines.frames({.pc = symbol.address + kWordBytes}, any_word);
  }

  Settings settings;
  settings.array_rows = settings.array_cols = 1;
  RunOptions options;
  options.max_cycles = 500;
  SilentHost host;
  Device device(settings, options, program, host);
  device.explain(device.run_main({}).stop);
  list_code(bytes, program.name());
}

}  // namespace paag
