// How things go wrong: the user's input is refused, or one of our own assumptions fails.
#pragma once

#include <fmt/core.h>

#include <stdexcept>

#ifndef NDEBUG
#error "Compile with -DNDEBUG: without it LLVM's headers do not match the packaged library."
#endif

namespace paag {

// Input or configuration that we refuse. The message names the thing, the cause and the way out.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// What a program exits with when it refuses its input.
inline constexpr int kRefusedStatus = 125;

[[noreturn]] void check_failed(const char* condition, const char* file, int line);

}  // namespace paag

// An assertion that holds in every build type.
#define PAAG_CHECK(condition) \
  ((condition) ? void() : ::paag::check_failed(#condition, __FILE_NAME__, __LINE__))
