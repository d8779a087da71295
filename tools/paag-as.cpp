// The assembler.

#include <filesystem>

#include "asm/assembler.h"
#include "support/files.h"
#include "tools/file_tool.h"
#include "tools/memory_limit.h"

int main(int argc, char** argv) {
  namespace fs = std::filesystem;
  namespace po = boost::program_options;
  std::string output;
  paag::AssemblerOptions options;
  bool no_lines = false;

  paag::FileTool tool{"paag-as", "FILE.s [-o FILE.o]",
                      "Assembles a source file into an object, which paag-cc links.",
                      "  paag-as sum.s && paag-cc main.c sum.o -o sum.elf\n"
                      "  paag-as -I macros --no-lines sum.s -o out/sum.o\n"};
  auto add = tool.options.add_options();
  add("output,o", po::value(&output)->value_name("FILE"), "the object; FILE.o by default");
  add("include,I", po::value(&options.include_folders)->value_name("DIR"),
      "look here too for .include and .incbin");
  add("lines,g", "record source lines (the default)");
  add("no-lines", po::bool_switch(&no_lines), "record none");

  paag::limit_memory();
  return tool.run(argc, argv, [&](const fs::path& source) {
    if (output.empty()) output = source.filename().replace_extension(".o");
    if (std::error_code missing; fs::equivalent(source, output, missing)) {
      throw paag::InputError("'{}' is the source; name another output with -o", output);
    }
    options.line_info = !no_lines;
    options.include_folders.push_back(source.parent_path());
    paag::write_file(output, paag::assemble(paag::read_file(source), source, options));
  });
}
