#include "tools/debugger/words.h"

#include <llvm/ADT/StringExtras.h>

#include "support/error.h"
#include "support/text.h"

namespace paag::debugger {

std::string_view take_word(std::string_view& text) {
  const auto [word, rest] = llvm::getToken(text);
  text = rest.trim();
  return word;
}

uint64_t read_number(std::string_view word) {
  std::string digits(word);
  std::erase(digits, ',');
  llvm::StringRef rest = digits;
  const unsigned radix = rest.consume_front_insensitive("0x") ? 16 : 10;
  if (uint64_t number = 0; !rest.getAsInteger(radix, number)) return number;
  if (word.empty()) throw InputError("a number is missing");
  throw InputError("'{}' is not a number such as 1500, 1,500 or 0x5dc", word);
}

Address read_address(std::string_view word) {
  const uint64_t number = read_number(word);
  if (number > ~Address{0}) throw InputError("'{}' does not fit 32 bits", word);
  return number;
}

uint32_t read_pe(std::string_view word, const Settings& settings) {
  llvm::StringRef pair = word;
  if (pair.consume_front_insensitive("PE(")) pair.consume_back(")");
  const std::optional<uint64_t> row = parse_count(pair.split(',').first);
  const std::optional<uint64_t> col = parse_count(pair.split(',').second);
  if (!row || !col || *row >= settings.array_rows || *col >= settings.array_cols) {
    throw InputError("'{}' is no PE; give ROW,COL from 0,0 to {},{}", word, settings.array_rows - 1,
                     settings.array_cols - 1);
  }
  return *row * settings.array_cols + *col;
}

}  // namespace paag::debugger
