// The disassembler.

#include "asm/disassembler.h"
#include "support/files.h"
#include "tools/file_tool.h"

int main(int argc, char** argv) {
  paag::FileTool tool{"paag-objdump", "-d FILE",
                      "Lists the code of an object or executable, with its labels.",
                      "  paag-objdump -d edges.elf | less\n"
                      "  paag-cc -O2 -c edges.c && paag-objdump -d edges.o\n"};
  tool.options.add_options()("disassemble,d",
                             "list the code of an object or executable (the default)");
  return tool.run(argc, argv, [](const std::string& file) {
    std::cout << paag::list_code(paag::read_file(file), file);
  });
}
