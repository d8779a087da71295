// The words of a command line, and the values of axes, which are kept as text.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace paag::sweep {

using Words = std::vector<std::string>;

// The value that a name has at some point, if it has one.
using Lookup = std::function<std::optional<std::string>(std::string_view name)>;

// A line that split_words() and a shell both read back as these words.
std::string join_words(std::span<const std::string> words);

// Replaces each {NAME} that has a value. Other braces stay, since a script may need them.
std::string fill_in(std::string_view text, const Lookup& lookup);

// A finite decimal number, with nothing around it.
std::optional<double> as_number(std::string_view text);

// Whole numbers in full, others to ten figures.
std::string number_text(double number);

// "; did you mean 'x'?", or else "; " and the advice.
std::string hint(std::string_view typed, const Words& known, std::string_view advice);

inline bool contains(const Words& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

inline void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

}  // namespace paag::sweep
