// The words of the debugger's commands and answers. What cannot be read throws InputError.
#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <string>
#include <string_view>

#include "config/settings.h"
#include "support/types.h"

namespace paag::debugger {

// Takes the first word off `text`.
std::string_view take_word(std::string_view& text);

// Decimal, with or without commas, or hexadecimal after 0x.
uint64_t read_number(std::string_view word);
Address read_address(std::string_view word);

// The number of the PE "1,2" or "PE(1,2)".
uint32_t read_pe(std::string_view word, const Settings& settings);

// A line for the user. Standard output is the program's.
template <class... Args>
void tell(fmt::format_string<Args...> format, Args&&... args) {
  std::fflush(stdout);
  fmt::print(stderr, "{}\n", fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace paag::debugger
