#include "compiler/parac/front/token_stream.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

namespace paag::parac {
namespace {

namespace tok = clang::tok;

constexpr size_t kDeepestBrackets = 64;
constexpr size_t kLongestStatement = 4000;
constexpr size_t kDeepestStatement = 1000;

tok::TokenKind punctuator(llvm::StringRef text) {
  for (const tok::TokenKind kind : {tok::l_paren, tok::r_paren, tok::l_square, tok::r_square,
                                    tok::comma, tok::semi, tok::plus, tok::star, tok::equal}) {
    if (text == tok::getPunctuatorSpelling(kind)) return kind;
  }
  return tok::unknown;
}

// The words that the rewritten tokens have.
bool is_reserved(llvm::StringRef word) {
  if (!word.consume_front("parac_")) return false;
  return llvm::is_contained(
      {"all", "slice", "loop", "call", "rule", "view", "wrap", "row", "column"},
      word.split('_').first);
}

}  // namespace

size_t offset_of(clang::SourceLocation place, const clang::SourceManager& sources) {
  while (sources.isMacroArgExpansion(place)) place = sources.getImmediateSpellingLoc(place);
  if (!place.isFileID() || sources.getFileID(place) != sources.getMainFileID()) {
    throw Complaint(place,
                    "this is rewritten for the host, so it must be spelt out in the .parac "
                    "file, not in a macro or a header");
  }
  return sources.getFileOffset(place);
}

TokenStream::TokenStream(const std::vector<clang::Token>& tokens, clang::Preprocessor& preprocessor,
                         std::vector<Edit>& edits)
    : in_(tokens), preprocessor_(preprocessor), edits_(edits), closers_(tokens.size()) {
  std::vector<size_t> open;
  size_t length = 0;
  for (size_t at = 0; at < in_.size(); ++at) {
    const clang::Token& token = in_[at];
    if (is_reserved(word(at)) &&
        !preprocessor.getSourceManager().isWrittenInBuiltinFile(token.getLocation())) {
      refuse(at, "the translator reserves this name; choose another");
    }
    if (token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) {
      open.push_back(at);
      if (open.size() > kDeepestBrackets) {
        refuse(at, fmt::format("brackets nest more than {} deep", kDeepestBrackets));
      }
    } else if (token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace)) {
      const tok::TokenKind opener = token.is(tok::r_paren)    ? tok::l_paren
                                    : token.is(tok::r_square) ? tok::l_square
                                                              : tok::l_brace;
      if (open.empty()) refuse(at, "this bracket closes nothing");
      if (in_[open.back()].isNot(opener)) break;
      closers_[open.back()] = at;
      open.pop_back();
    }
    const bool in_list = token.is(tok::comma) && !open.empty() && in_[open.back()].is(tok::l_brace);
    length = in_list || token.isOneOf(tok::semi, tok::r_brace) ? 0 : length + 1;
    if (length > kLongestStatement) {
      refuse(at, fmt::format("a statement has more than {} tokens; split it", kLongestStatement));
    }
  }
  if (!open.empty()) refuse(open.back(), "this bracket is not closed");
  check_statement_depth();
}

// Statements nest without brackets too, as in a chain of `else if`.
void TokenStream::check_statement_depth() const {
  std::vector<size_t> outer{0};  // the depth at each open bracket
  size_t depth = 0;
  for (size_t at = 0; at < in_.size(); ++at) {
    const clang::Token& token = in_[at];
    if (token.isOneOf(tok::kw_if, tok::kw_for, tok::kw_while, tok::kw_do, tok::kw_switch) &&
        ++depth > kDeepestStatement) {
      refuse(at, "this is nested too deeply; split it");
    }
    if (closers_[at] != 0) outer.push_back(depth);
    if (token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace)) {
      depth = outer.back();
      outer.pop_back();
    }
    const bool ends = token.isOneOf(tok::semi, tok::r_brace) && (*this)[at + 1].isNot(tok::kw_else);
    if (ends) depth = outer.back();
  }
}

std::string TokenStream::word(size_t at) const {
  const clang::Token& token = (*this)[at];
  return token.is(tok::identifier) ? token.getIdentifierInfo()->getName().str() : "";
}

std::vector<size_t> TokenStream::separators(size_t from, size_t to,
                                            tok::TokenKind separator) const {
  std::vector<size_t> places;
  int questions = 0;
  for (size_t at = from; at < to; at = after(at)) {
    if (in_[at].is(separator) && questions == 0) places.push_back(at);
    if (in_[at].is(tok::question)) ++questions;
    if (in_[at].is(tok::colon) && questions > 0) --questions;
  }
  places.push_back(to);
  return places;
}

size_t TokenStream::find(size_t from, std::initializer_list<tok::TokenKind> kinds) const {
  while (!llvm::is_contained(kinds, (*this)[from].getKind()) &&
         !(*this)[from].isOneOf(tok::r_paren, tok::r_square, tok::r_brace, tok::eof)) {
    from = after(from);
  }
  return from;
}

void TokenStream::refuse(size_t at, const std::string& message) const {
  throw Complaint((*this)[at].getLocation(), message);
}

void TokenStream::expect(size_t at, tok::TokenKind kind, const std::string& message) const {
  if ((*this)[at].isNot(kind)) refuse(at, message);
}

void TokenStream::write(size_t at, const std::string& text) {
  for (const llvm::StringRef piece : llvm::split(text, ' ')) {
    clang::Token& token = out.emplace_back();
    token.startToken();
    token.setLocation((*this)[at].getLocation());
    token.setKind(punctuator(piece));
    if (token.isNot(tok::unknown)) continue;
    token.setIdentifierInfo(preprocessor_.getIdentifierInfo(piece));
    token.setKind(token.getIdentifierInfo()->getTokenID());
  }
}

size_t TokenStream::begin_of(size_t at) const {
  return offset_of((*this)[at].getLocation(), preprocessor_.getSourceManager());
}

void TokenStream::replace(size_t first, size_t last, std::string text) {
  edits_.push_back({begin_of(first), end_of(last), std::move(text)});
}

void TokenStream::insert_before(size_t at, std::string text) {
  edits_.push_back({begin_of(at), begin_of(at), std::move(text)});
}

std::string TokenStream::text_between(size_t before, size_t after) const {
  std::string text;
  for (size_t at = before + 1; at < after; ++at) {
    text += (text.empty() ? "" : " ") + preprocessor_.getSpelling(in_[at]);
  }
  return text;
}

}  // namespace paag::parac
