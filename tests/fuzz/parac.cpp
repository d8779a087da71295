// ParaC is translated, after the declarations of the examples' header.
#include "compiler/parac/translate.h"
#include "tests/fuzz/fuzz.h"

void paag::try_input(const std::string& bytes) {
  // These would open any file of the host's.
  for (const char* directive : {"include", "import", "embed"}) {
    if (bytes.find(directive) != std::string::npos) return;
  }
  parac::translate(R"(typedef _Bool bool;
      typedef struct { int rows, columns; unsigned char* pixels; } Picture;
      Picture read_picture(const char* path);
      void write_picture(const char* path, int rows, int columns, const void* pixels);
      void give_up(const char* subject, const char* cause);
)" + bytes,
                   "fuzz.parac");
}
