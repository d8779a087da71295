#include "tests/fuzz/fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

#include "support/error.h"

std::string paag::as_file(const std::string& bytes) {
  static const int file = memfd_create("input", 0);
  PAAG_CHECK(ftruncate(file, 0) == 0 &&
             pwrite(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes));
  return fmt::format("/proc/self/fd/{}", file);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  try {
    paag::try_input({data, size});
  } catch (const paag::InputError& refusal) {
    PAAG_CHECK(*refusal.what() != '\0');
  }
  return 0;
}
