// The ParaC translator.

#include <filesystem>

#include "compiler/parac/translate.h"
#include "support/files.h"
#include "tools/file_tool.h"
#include "tools/memory_limit.h"

int main(int argc, char** argv) {
  namespace fs = std::filesystem;
  namespace po = boost::program_options;
  namespace parac = paag::parac;
  std::string folder;
  std::string target;
  std::vector<std::string> machine_files;
  std::vector<std::string> disabled;
  bool allow_double = false;
  bool explain = false;
  parac::Options options;

  paag::FileTool tool{
      "paag-parac", "FILE.parac -o DIR",
      "Translates ParaC, a C with matrices and parallel loops, to DIR/FILE.c for the host.\n"
      "That holds the OpenCL kernels, which DIR/FILE.cl shows.",
      "  paag-parac blur.parac -o out && cc -O2 -I. out/blur.c -lOpenCL -lm -o blur\n"
      "  paag-parac blur.parac -o out --config machine.toml --without fuse --explain\n"};
  auto add = tool.options.add_options();
  add("output,o", po::value(&folder)->value_name("DIR"), "where to write; made if need be");
  add("include,I", po::value(&options.include_folders)->value_name("DIR"),
      "look here too for headers");
  add("define,D", po::value(&options.macros)->value_name("NAME[=VALUE]"), "define a macro");
  add("target", po::value(&target)->value_name("paag|cpu|gpu")->default_value("paag", ""),
      "what to tune for (paag)");
  add("config", po::value(&machine_files)->value_name("FILE.toml"), "the PAAG machine to tune for");
  add("allow-double", po::bool_switch(&allow_double), "accept double in loops for PAAG");
  add("without", po::value(&disabled)->value_name("NAME"),
      "leave out split, tile, vectorise, coarsen, fuse or tabulate");
  add("explain", po::bool_switch(&explain), "print what was done with each loop");

  paag::limit_memory();
  return tool.run(argc, argv, [&](const fs::path& source) {
    if (folder.empty()) throw paag::InputError("name the folder to write to with -o DIR");
    if (target != "paag" && !machine_files.empty()) {
      throw paag::InputError("--config describes a PAAG machine, so it needs --target paag");
    }
    paag::Settings machine;
    for (const std::string& file : machine_files) paag::apply_settings_file(machine, file);
    paag::check_settings(machine);
    options.target = parac::target_named(target, machine);
    options.target.has_double |= allow_double;
    for (const std::string& name : disabled) options.optimisations.disable(name);

    const parac::Translation translation =
        parac::translate(paag::read_file(source, parac::kLargestSource), source, options);
    for (const parac::File& file : translation.files) {
      const fs::path path = fs::path(folder) / file.name;
      if (fs::exists(path) && !paag::read_file(path).starts_with(parac::kNotice)) {
        throw paag::InputError("paag-parac did not write '{}'; move it, or name another folder",
                               path.string());
      }
    }
    if (std::error_code error; fs::create_directories(folder, error), error) {
      throw paag::InputError("cannot make the folder '{}': {}", folder, error.message());
    }
    for (const parac::File& file : translation.files) {
      paag::write_file(fs::path(folder) / file.name, file.text);
    }
    if (explain) std::cout << translation.report;
  });
}
