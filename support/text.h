// Small pieces of the messages that users read.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "support/types.h"

namespace paag {

// 1204 as "1,204".
std::string with_commas(uint64_t number);

// "PE(0,1)".
std::string name_of(PeCoord pe);

// The value of a string of decimal digits, or nothing.
std::optional<uint64_t> parse_count(std::string_view text);

// "; did you mean 'x'?" for the known name nearest to a mistyped one, or "" if none is near.
std::string suggestion(std::string_view typed, std::span<const std::string_view> known);

}  // namespace paag
