// An object or archive is linked with start-up code that calls its main, and the result is loaded.
#include "asm/linker/linker.h"

#include "asm/assembler.h"
#include "isa/program.h"
#include "tests/fuzz/fuzz.h"

void paag::try_input(const std::string& bytes) {
  static const std::string start = assemble(".globl _start; _start: call main; end", "start.s");
  const Program program("fuzz.elf", link({{"start.o", start}, {"fuzz.o", bytes}}));
}
