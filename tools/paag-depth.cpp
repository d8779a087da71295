// The last step of scripts/synthesize: maps Yosys's netlist to two-input gates and measures it.
#include <fmt/core.h>

#include "rtl_cosim/synthesis/depth.h"
#include "rtl_cosim/synthesis/mapper.h"
#include "support/files.h"
#include "tools/file_tool.h"

int main(int argc, char** argv) {
  namespace po = boost::program_options;
  std::string top;
  std::string abc;
  std::string output;
  uint32_t limit = 0;
  paag::FileTool tool{
      "paag-depth", "NETLIST.json --top MODULE --abc PATH --limit GATES -o FOLDER",
      "Maps Yosys's netlist to two-input gates, and measures it.",
      "  paag-depth netlist.json --top paag_chip --abc yosys-abc --limit 44 -o .\n"};
  tool.options.add_options()("top", po::value(&top), "the top module")(
      "abc", po::value(&abc), "the path of yosys-abc")("limit", po::value(&limit),
                                                       "refuse a stage of more gates than this")(
      "output,o", po::value(&output), "for counts.csv and paths.txt");

  return tool.run(argc, argv, [&](const std::string& file) {
    const std::filesystem::path folder = output;
    const paag::Netlist mapped =
        paag::map_to_gates(paag::read_netlist(paag::read_file(file)), top, abc, folder);
    std::string table = "module,instances,gates,flip_flops,memory_bits,depth_alone,depth\n";
    std::string paths;
    paag::ModuleFigures deepest;
    for (const auto& module : paag::measure(mapped, top)) {
      const uint64_t count = module.instances;
      table += fmt::format("{},{},{},{},{},{},{}\n", module.name, count, module.gates / count,
                           module.flip_flops / count, module.memory_bits / count,
                           module.depth_alone, module.depth);
      paths += fmt::format("{}:\n{}", module.name, module.path);
      if (module.depth > deepest.depth) deepest = module;
    }
    paag::write_file(folder / "counts.csv", table);
    paag::write_file(folder / "paths.txt", paths);
    if (deepest.depth > limit) {
      throw paag::InputError("this path has more than {} gates; paths.txt has each module's:\n{}",
                             limit, deepest.path);
    }
  });
}
