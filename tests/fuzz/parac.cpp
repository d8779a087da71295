// ParaC is translated, after the declarations of the examples' header.
#include "compiler/parac/translate.h"
#include "tests/fuzz/fuzz.h"

void paag::try_input(const std::string& bytes) {
  // These would open any file of the host's.
  for (const char* directive : {"include", "import", "embed"}) {
    if (bytes.find(directive) != std::string::npos) return;
  }
  parac::Options options;
  options.target = parac::target_named(std::array{"paag", "cpu", "gpu"}[bytes.size() % 3], {});
  // The guards of the C library's headers: reading those would take most of the time.
  options.macros = {"_MATH_H", "_STDINT_H", "_STDIO_H", "_STDLIB_H", "_STRING_H"};
  parac::translate(R"(typedef _Bool bool;
      float sqrtf(float), fmaf(float, float, float);
      double pow(double, double);
      int abs(int), printf(const char*, ...), puts(const char*);
      int memcmp(const void*, const void*, unsigned long);
      void exit(int);
      typedef struct { int rows, columns; unsigned char* pixels; } Picture;
      Picture read_picture(const char* path);
      void write_picture(const char* path, int rows, int columns, const void* pixels);
      void give_up(const char* subject, const char* cause);
)" + bytes,
                   "fuzz.parac", options);
}
