#include "support/text.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace paag {

std::string with_commas(uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string name_of(PeCoord pe) { return fmt::format("PE({},{})", pe.row, pe.col); }

std::optional<uint64_t> parse_count(std::string_view text) {
  uint64_t value = 0;
  if (llvm::StringRef(text).getAsInteger(10, value)) return std::nullopt;
  return value;
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> known) {
  const auto near = static_cast<unsigned>(std::clamp<size_t>(typed.size() / 2, 1, 8));
  const auto distance = [&](llvm::StringRef name) {
    const bool lacks_only_section = name.rsplit('.').second == llvm::StringRef(typed);
    return lacks_only_section ? 1 : name.edit_distance_insensitive(typed, true, near);
  };
  const auto best = std::ranges::min_element(known, {}, distance);
  if (best == known.end() || distance(*best) > near) return "";
  return fmt::format("; did you mean '{}'?", *best);
}

}  // namespace paag
