// A program's variables, their types and its inlined functions, from DWARF.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "isa/instruction.h"
#include "isa/program.h"

namespace paag::debugger {

struct Type {
  enum Kind : uint8_t { Void, Signed, Unsigned, Character, Float, Pointer, Array, Record };

  struct Member {
    std::string name;  // empty for a base class or an anonymous one
    const Type* type;
    uint64_t first_bit;
    uint32_t bits;  // 0 unless it is a bit-field
  };

  Kind kind = Void;
  uint32_t size = 0;
  const Type* element = nullptr;  // of a pointer or an array
  std::vector<Member> members{};
  std::map<int64_t, std::string> names{};  // of an enumeration's values
};

struct CodeRange {
  bool contains(Address pc) const { return pc >= begin && pc < end; }

  Address begin = 0;
  Address end = ~Address{0};
};

struct Location {
  enum Kind : uint8_t { Memory, InRegister, Computed };

  CodeRange range;
  Kind kind = Memory;
  Register base = kZero;  // the address or value is this register plus `offset`
  int64_t offset = 0;
};

struct Variable {
  std::string name;
  const Type* type;
  std::vector<Location> locations;
};

// A function, a copy of one that was inlined, or a block.
struct CodeScope {
  std::string function;  // empty for a block
  std::vector<CodeRange> ranges;
  std::string call_path;  // of an inlined function
  uint32_t call_line = 0;
  std::vector<Variable> variables;
  std::vector<CodeScope> inner;
};

class DebugInfo {
 public:
  // Information that is damaged counts as absent.
  explicit DebugInfo(const Program& program);

  // Whether some of it was compiled with -g.
  bool has_types() const { return has_types_; }

  // The program's own, with its functions' static ones.
  const std::vector<Variable>& globals() const { return globals_; }
  const std::vector<CodeScope>& functions() const { return functions_; }

  // From the function inwards.
  std::vector<const CodeScope*> scopes_at(Address pc) const;

  // For data of which only the size is known: words if they fit, else bytes.
  const Type* untyped(uint32_t size);
  const Type* pointer_to(const Type* type) { return add({Type::Pointer, kWordBytes, type}); }

 private:
  class Reader;

  Type* add(Type type) { return &types_.emplace_back(std::move(type)); }

  bool has_types_ = false;
  std::deque<Type> types_;
  std::vector<Variable> globals_;
  std::vector<CodeScope> functions_;  // in order of address
};

}  // namespace paag::debugger
