// The last step of scripts/synthesize: sizes and depths from Yosys's netlist.
#include <fmt/core.h>

#include "rtl_cosim/synthesis/depth.h"
#include "support/files.h"
#include "tools/file_tool.h"

int main(int argc, char** argv) {
  namespace po = boost::program_options;
  std::string top;
  std::string output;
  uint32_t limit = 0;
  paag::FileTool tool{"paag-depth", "NETLIST.json --top MODULE --limit GATES -o COUNTS.csv"};
  tool.options.add_options()("top", po::value(&top), "the top module")(
      "limit", po::value(&limit), "refuse a stage of more gates than this")(
      "output,o", po::value(&output), "where the table goes");

  return tool.run(argc, argv, [&](const std::string& file) {
    std::string table = "module,instances,gates,flip_flops,memory_bits,depth_alone,depth\n";
    std::string too_deep;
    for (const auto& module : paag::measure(paag::read_netlist(paag::read_file(file)), top)) {
      const uint64_t count = module.instances;
      table += fmt::format("{},{},{},{},{},{},{}\n", module.name, count, module.gates / count,
                           module.flip_flops / count, module.memory_bits / count,
                           module.depth_alone, module.depth);
      if (module.depth > limit) too_deep += fmt::format("{}:\n{}", module.name, module.path);
    }
    paag::write_file(output, table);
    if (!too_deep.empty())
      throw paag::InputError("these paths have more than {} gates:\n{}", limit, too_deep);
  });
}
