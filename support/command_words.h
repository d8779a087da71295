// Options that come as one string. Its users link LLVM.
#pragma once

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include <string>
#include <string_view>
#include <vector>

namespace paag {

// Splits at spaces, minding quotes and backslashes. Nothing is expanded.
inline std::vector<std::string> split_words(std::string_view line) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(line, saver, words);
  return {words.begin(), words.end()};
}

}  // namespace paag
