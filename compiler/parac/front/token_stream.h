// Reads preprocessed tokens by position, and writes new ones.
#pragma once

#include "compiler/parac/front/dialect.h"

namespace paag::parac {

class TokenStream {
 public:
  // Refuses brackets that do not match, and what would take clang too deep. `tokens` ends in eof.
  TokenStream(const std::vector<clang::Token>& tokens, clang::Preprocessor& preprocessor,
              std::vector<Edit>& edits);

  const clang::Token& operator[](size_t at) const { return in_[std::min(at, in_.size() - 1)]; }
  std::string word(size_t at) const;  // of an identifier; else ""
  size_t closer(size_t opener) const { return closers_[opener]; }
  size_t after(size_t at) const { return closers_[at] != 0 ? closers_[at] + 1 : at + 1; }

  // The places of `separator` in [from, to) outside brackets and ?:, and then `to`.
  std::vector<size_t> separators(size_t from, size_t to, clang::tok::TokenKind separator) const;
  // The first of these tokens from `from` on, outside brackets; else the closing bracket or eof.
  size_t find(size_t from, std::initializer_list<clang::tok::TokenKind> kinds) const;

  [[noreturn]] void refuse(size_t at, const std::string& message) const;
  void expect(size_t at, clang::tok::TokenKind kind, const std::string& message) const;

  void copy(size_t at) { out.push_back((*this)[at]); }
  // Writes words and punctuation, separated by spaces, as if they stood at token `at`.
  void write(size_t at, const std::string& text);

  // These change the host's C.
  void replace(size_t first, size_t last, std::string text);
  void insert_before(size_t at, std::string text);
  std::string text_between(size_t before, size_t after) const;

  std::vector<clang::Token> out;

 private:
  void check_statement_depth() const;
  size_t begin_of(size_t at) const;
  size_t end_of(size_t at) const { return begin_of(at) + (*this)[at].getLength(); }

  const std::vector<clang::Token>& in_;
  clang::Preprocessor& preprocessor_;
  std::vector<Edit>& edits_;
  std::vector<size_t> closers_;
};

}  // namespace paag::parac
