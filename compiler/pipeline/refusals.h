// What keeps a loop from running on other PEs, and the words in which that is said.
#pragma once

#include <fmt/core.h>
#include <llvm/Analysis/LoopInfo.h>

#include <set>
#include <stdexcept>
#include <string>

namespace paag::pipeline {

// Why a loop must run serially.
class Refusal : public std::runtime_error {
 public:
  template <class... Args>
  explicit Refusal(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// Throws Refusal unless each instruction does on any PE what it does in serial code, and has no
// effect but on the memory that its operands point to.
void check_movable(const llvm::Loop& loop);

// For messages: the line within the loop's own function, or 0; "line 12"; "lines 3, 5-8";
// "'name'" or `otherwise`.
unsigned line_number(const llvm::Instruction& inst, const llvm::Loop& loop);
std::string line_of(const llvm::Instruction& inst, const llvm::Loop& loop);
std::string name_of_lines(const std::set<unsigned>& lines);
std::string variable_name(const llvm::Value& value, const std::string& otherwise);

}  // namespace paag::pipeline
