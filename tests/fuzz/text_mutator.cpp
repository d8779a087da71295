// Changing bytes seldom gives text that parses. So most mutations of a text replace a piece by one
// of its kind, from the same input or an earlier one.
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <random>
#include <vector>

#include "tests/fuzz/fuzz.h"

namespace {

enum Kind : uint8_t { kWord, kNumber, kOperator, kOperand, kLine, kKinds };
using Pieces = std::array<std::vector<llvm::StringRef>, kKinds>;

constexpr llvm::StringLiteral kExtremes =
    "0 1 2 3 31 32 64 129 255 256 4097 65536 1073741824 2147483647 2147483648 4294967295 "
    "9223372036854775807 0x8000000000000000 0.0 0.5 1e39 (-1) (-2147483648) - ~ ! % << >> && || ,";

// An operand is a word, a number, or what a pair of brackets holds.
Pieces pieces_of(llvm::StringRef text) {
  const auto is_in_word = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  const auto is_in_number = [](char c) { return llvm::isAlnum(c) || c == '.'; };
  const auto is_in_operator = [](char c) { return llvm::StringRef("+-*/%<>=!&|^~,").contains(c); };
  Pieces pieces;
  std::vector<size_t> open;
  for (size_t at = 0; at < text.size();) {
    const llvm::StringRef rest = text.substr(at);
    if (at == 0 || text[at - 1] == '\n') pieces[kLine].push_back(rest.split('\n').first);
    llvm::StringRef token = rest.take_front();
    if (llvm::isDigit(rest[0])) {
      pieces[kNumber].push_back(token = rest.take_while(is_in_number));
    } else if (is_in_word(rest[0])) {
      pieces[kWord].push_back(token = rest.take_while(is_in_word));
    } else if (is_in_operator(rest[0])) {
      pieces[kOperator].push_back(token = rest.take_while(is_in_operator));
    } else if (token.find_first_of("([{") == 0) {
      open.push_back(at + 1);
    } else if (token.find_first_of(")]}") == 0 && !open.empty()) {
      pieces[kOperand].push_back(text.slice(open.back(), at));
      open.pop_back();
    }
    if (is_in_word(rest[0])) pieces[kOperand].push_back(token);
    at += token.size();
  }
  return pieces;
}

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t room, unsigned seed) {
  static std::string earlier;
  std::minstd_rand random(seed);
  const auto kind = static_cast<Kind>(random() % kKinds);
  const llvm::StringRef text(data, size);
  if (random() % 64 == 0) earlier = text;
  const std::array<llvm::StringRef, 4> donors{text, text, earlier, kExtremes};
  const std::vector<llvm::StringRef> places = pieces_of(text)[kind];
  const std::vector<llvm::StringRef> spares = pieces_of(donors[random() % donors.size()])[kind];
  if (places.empty() || spares.empty() || random() % 6 == 0) {
    return LLVMFuzzerMutate(data, size, room);
  }

  const llvm::StringRef place = places[random() % places.size()];
  std::string piece = spares[random() % spares.size()].str();
  if (kind == kLine && random() % 2 == 0)
    piece = random() % 2 == 0 ? "" : piece + '\n' + place.str();
  return text.str().replace(place.data() - data, place.size(), piece).copy(data, room);
}
