#include "rtl_cosim/synthesis/mapper.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Program.h>

#include <set>

#include "rtl_cosim/synthesis/depth.h"
#include "support/error.h"
#include "support/files.h"

namespace paag {
namespace {

// Every gate of one or two inputs takes one unit of time.
constexpr std::string_view kLibrary = R"(GATE ZERO 0 Y=CONST0;
GATE ONE    0 Y=CONST1;
GATE WIRE   1 Y=A;         PIN * NONINV  1 999 1 0 1 0
GATE NOT    1 Y=!A;        PIN * INV     1 999 1 0 1 0
GATE AND    1 Y=A*B;       PIN * NONINV  1 999 1 0 1 0
GATE OR     1 Y=A+B;       PIN * NONINV  1 999 1 0 1 0
GATE NAND   1 Y=!(A*B);    PIN * INV     1 999 1 0 1 0
GATE NOR    1 Y=!(A+B);    PIN * INV     1 999 1 0 1 0
GATE ANDNOT 1 Y=A*!B;      PIN * UNKNOWN 1 999 1 0 1 0
GATE ORNOT  1 Y=A+!B;      PIN * UNKNOWN 1 999 1 0 1 0
GATE XOR    1 Y=A*!B+!A*B; PIN * UNKNOWN 1 999 1 0 1 0
GATE XNOR   1 Y=A*B+!A*!B; PIN * UNKNOWN 1 999 1 0 1 0
)";

// Each pass takes its arrivals from the one before. None recovers area, which would slow every
// output of a module to match the slowest.
constexpr std::array kPasses = {
    "strash; balance; map -r",
    "strash; balance; if -g -K 6 -C 6 -F 0 -A 0; strash; map -r",
    "strash; balance; dch; if -g -K 6 -C 8 -F 0 -A 0; strash; if -g -K 6 -C 8 -F 0 -A 0; strash; "
    "dch; map -r",
};

bool is_gate(const Net& net) { return !net.cover.empty(); }

// The gates that drive anything but gates.
std::set<NetId> logic_outputs(const Module& module) {
  std::set<NetId> used;
  const auto use_all = [&](const Ports& ports) {
    for (const auto& [port, nets] : ports) used.insert(nets.begin(), nets.end());
  };
  use_all(module.outputs);
  for (const Module::Instance& instance : module.instances) use_all(instance.connections);
  for (const Net& net : module.nets) {
    if (!is_gate(net)) used.insert(net.sources.begin(), net.sources.end());
  }
  std::erase_if(used, [&](NetId net) { return !is_gate(module.nets[net]); });
  return used;
}

// A net's name is its number.
std::string to_blif(const Module& module, const std::set<NetId>& outputs,
                    const Arrivals& arrivals) {
  std::set<NetId> inputs;
  std::string gates = ".names 0\n.names 1\n1\n";
  for (NetId id = 0; id < module.nets.size(); ++id) {
    const Net& net = module.nets[id];
    if (!is_gate(net)) continue;
    gates += fmt::format(".names {} {}\n{}\n", fmt::join(net.sources, " "), id, net.cover);
    for (const NetId source : net.sources) {
      if (!is_constant(source) && !is_gate(module.nets[source])) inputs.insert(source);
    }
  }
  std::string times;
  for (const NetId input : inputs)
    times +=
        fmt::format(".input_arrival {0} {1} {1}\n", input, arrivals.empty() ? 0 : arrivals[input]);
  return fmt::format(".model logic\n.inputs {}\n.outputs {}\n{}{}.end\n", fmt::join(inputs, " "),
                     fmt::join(outputs, " "), times, gates);
}

// The module with ABC's gates in the place of its own. Its other nets keep their numbers.
Module with_gates_of(Module module, llvm::StringRef blif) {
  for (Net& net : module.nets) {
    if (is_gate(net)) net = {{}, 0, net.name};
  }
  std::map<llvm::StringRef, NetId> added;
  const auto net_on = [&](llvm::StringRef pin) {
    const llvm::StringRef name = pin.split('=').second;
    if (NetId own = 0; llvm::to_integer(name, own, 10)) return own;
    const auto [entry, is_new] = added.emplace(name, module.nets.size());
    if (is_new) module.nets.emplace_back();
    return entry->second;
  };
  module.gates = 0;
  for (const llvm::StringRef line : llvm::split(blif, '\n')) {
    llvm::SmallVector<llvm::StringRef> words;  // .gate KIND A=net B=net Y=net
    llvm::SplitString(line, words);
    if (words.size() < 4 || words[0] != ".gate") continue;
    std::vector<NetId> sources;
    for (const llvm::StringRef pin : llvm::ArrayRef(words).drop_front(2).drop_back())
      sources.push_back(net_on(pin));
    const NetId output = net_on(words.back());
    module.nets[output].sources = std::move(sources);
    module.nets[output].gates = words[1] == "WIRE" ? 0 : 1;
    module.gates += module.nets[output].gates;
  }
  return module;
}

}  // namespace

Netlist map_to_gates(const Netlist& generic, const std::string& top, const std::string& abc,
                     const std::filesystem::path& work) {
  const std::filesystem::path library = work / "gates.genlib";
  const std::filesystem::path before = work / "logic.blif";
  const std::filesystem::path after = work / "mapped.blif";
  const std::string log = work / "abc.log";
  write_file(library, kLibrary);

  Netlist mapped = generic;
  std::map<std::string, Arrivals> times;
  for (const char* pass : kPasses) {
    const std::string script =
        fmt::format(R"(read_genlib "{}"; read_blif -n "{}"; {}; write_blif "{}")", library.string(),
                    before.string(), pass, after.string());
    for (const auto& [name, module] : generic) {
      const std::set<NetId> outputs = logic_outputs(module);
      if (outputs.empty()) continue;
      write_file(before, to_blif(module, outputs, times[name]));
      std::filesystem::remove(after);
      const int status = llvm::sys::ExecuteAndWait(abc, {abc, "-s", "-q", script}, std::nullopt,
                                                   {llvm::StringRef(), log, log});
      if (status != 0 || !std::filesystem::exists(after))
        throw InputError("'{}' cannot map {}; see {}", abc, source_name(name), log);
      mapped[name] = with_gates_of(module, read_file(after));
    }
    times = arrivals(mapped, top);
  }
  return mapped;
}

}  // namespace paag
