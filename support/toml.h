// The one way to parse TOML. Its users link toml++.
#pragma once

#include <toml++/toml.h>

#include <algorithm>
#include <string_view>

#include "support/error.h"

namespace paag {

// Throws InputError, naming the file and the line.
inline toml::table parse_toml(std::string_view text, std::string_view file_name) {
  // Each dot of a key nests a table, and toml++ would follow them until the stack overflows.
  constexpr int kMostDots = 10'000;
  if (std::ranges::count(text, '.') > kMostDots) {
    throw InputError("{}: a TOML file may have up to 10,000 dots; split it", file_name);
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError("{}:{}: {}", file_name, error.source().begin.line, error.description());
  }
}

}  // namespace paag
