// Where C++ would throw, the program ends.

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <exception>
#include <new>
#include <utility>

namespace std {
namespace {
terminate_handler on_terminate = abort;
}

void __1::__libcpp_verbose_abort(const char* format, ...) {
  va_list values;
  va_start(values, format);
  vfprintf(stderr, format, values);
  va_end(values);
  fputc('\n', stderr);
  abort();
}

terminate_handler get_terminate() noexcept { return on_terminate; }
terminate_handler set_terminate(terminate_handler handler) noexcept {
  return exchange(on_terminate, handler != nullptr ? handler : abort);
}
void terminate() noexcept {
  on_terminate();
  abort();
}
int uncaught_exceptions() noexcept { return 0; }

exception::~exception() noexcept = default;
const char* exception::what() const noexcept { return "std::exception"; }

bad_alloc::bad_alloc() noexcept = default;
bad_alloc::~bad_alloc() noexcept = default;
const char* bad_alloc::what() const noexcept { return "std::bad_alloc"; }

}  // namespace std
