// An object file's sections and symbols, and what the linker decides about each.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "asm/elf_file.h"

namespace paag::linker {

// Where a section goes, in the order of the executable.
enum class Area : uint8_t {
  Text,
  Constants,
  InitArray,
  FiniArray,
  ThreadData,
  ThreadZeros,
  Data,
  Zeros,
  Scratchpad,
  Debug,
  Dropped,
};

struct InputObject;

struct InputSection {
  const InputObject* object = nullptr;
  llvm::StringRef name;
  Area area = Area::Dropped;
  uint32_t size = 0;
  uint32_t alignment = 1;
  llvm::ArrayRef<char> bytes = {};  // empty if all zeros
  llvm::ArrayRef<Elf::Rela> relocations = {};
  bool retained = false;  // needs no reference to stay

  bool live = false;
  uint32_t address = 0;        // thread-locals count from tp, debug data from their section's start
  uint32_t output_number = 0;  // of the executable's section
  uint64_t file_offset = 0;
};

struct Symbol {
  // A stronger definition replaces a weaker one.
  enum class Strength : uint8_t { Undefined, Weak, Common, Strong };

  llvm::StringRef name;
  Strength strength = Strength::Undefined;
  uint8_t binding = llvm::ELF::STB_GLOBAL;
  uint8_t type = llvm::ELF::STT_NOTYPE;
  InputSection* section = nullptr;  // none if absolute
  uint32_t offset = 0;
  uint32_t size = 0;

  bool is_defined() const { return strength != Strength::Undefined; }
  bool is_local() const { return binding == llvm::ELF::STB_LOCAL; }
  bool is_dropped() const { return section != nullptr && !section->live; }
  uint32_t address() const { return (section != nullptr ? section->address : 0) + offset; }
};

// Of the groups with one signature, the link keeps the first.
struct ComdatGroup {
  llvm::StringRef signature;
  std::vector<InputSection*> members;
};

// Sections and symbols point into it, so it stays where it was made.
struct InputObject {
  InputObject(std::string file_name, std::string_view file_bytes, bool in_archive);
  InputObject(const InputObject&) = delete;
  InputObject& operator=(const InputObject&) = delete;

  // The symbol that the relocation names, as the whole link resolved it.
  const Symbol& target_of(const Elf::Rela& relocation) const {
    return *resolved[relocation.getSymbol(false)];
  }

  const std::string name;
  const std::string bytes;
  const bool from_archive;
  std::deque<InputSection> sections;  // by ELF number, then one for each common symbol
  std::vector<Symbol> symbols;        // as this file states them
  std::vector<const Symbol*> resolved;
  std::vector<ComdatGroup> groups;
  llvm::ArrayRef<char> ir;  // what -flto added
};

}  // namespace paag::linker
