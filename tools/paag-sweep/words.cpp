#include "tools/paag-sweep/words.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <charconv>
#include <cmath>

#include "support/text.h"

namespace paag::sweep {

std::string join_words(std::span<const std::string> words) {
  const auto is_plain = [](char c) {
    return llvm::isAlnum(c) || llvm::StringRef("+,-./:=@_").contains(c);
  };
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    const char* quote = !word.empty() && std::ranges::all_of(word, is_plain) ? "" : "\"";
    line += quote;
    for (const char c : word) {
      if (llvm::StringRef("\"\\$`").contains(c)) line += '\\';
      line += c;
    }
    line += quote;
  }
  return line;
}

std::string fill_in(std::string_view text, const Lookup& lookup) {
  std::string filled;
  for (size_t close = 0; (close = text.find('}')) != std::string_view::npos;) {
    const size_t open = text.rfind('{', close);
    const std::optional<std::string> value =
        open < close ? lookup(text.substr(open + 1, close - open - 1)) : std::nullopt;
    filled += text.substr(0, value ? open : close + 1);
    filled += value.value_or("");
    text.remove_prefix(close + 1);
  }
  return filled += text;
}

std::optional<double> as_number(std::string_view text) {
  double number = 0;
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || stop != text.end() || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::string number_text(double number) {
  return number == std::floor(number) ? fmt::format("{:.0f}", number)
                                      : fmt::format("{:.10g}", number);
}

std::string hint(std::string_view typed, const Words& known, std::string_view advice) {
  const std::string nearest =
      suggestion(typed, std::vector<std::string_view>(known.begin(), known.end()));
  return nearest.empty() ? fmt::format("; {}", advice) : nearest;
}

}  // namespace paag::sweep
