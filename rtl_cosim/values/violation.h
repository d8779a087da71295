// A step of the RTL that the instruction set does not allow.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <exception>
#include <string>
#include <utility>

namespace paag {

struct Violation : std::exception {
  Violation(std::string subject, std::string rtl, std::string expected)
      : subject(std::move(subject)), rtl(std::move(rtl)), expected(std::move(expected)) {}

  std::string subject;
  std::string rtl;
  std::string expected;
};

inline void expect_equal(const char* subject, uint32_t rtl, uint32_t expected) {
  if (rtl == expected) return;
  throw Violation(fmt::format("{} differs", subject), fmt::format("{:#010x}", rtl),
                  fmt::format("{:#010x}", expected));
}

}  // namespace paag
