// LLVM's JSON, as a sweep's files use it.
#pragma once

#include <llvm/Support/JSON.h>

namespace paag::sweep {

namespace json = llvm::json;

inline std::string text_of(const json::Value& value) {
  std::string text;
  llvm::raw_string_ostream(text) << value;
  return text;
}

// Null if the text is no JSON.
inline json::Value parse_json(std::string_view text) {
  return llvm::expectedToOptional(json::parse(text)).value_or(nullptr);
}

}  // namespace paag::sweep
