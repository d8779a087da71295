#include "support/error.h"

#include <cstdlib>

namespace paag {

void check_failed(const char* condition, const char* file, int line) {
  fmt::print(stderr, "paag: internal error at {}:{}: '{}' does not hold\n", file, line, condition);
  std::abort();
}

}  // namespace paag
