// Opens an ELF file for the linker and the disassembler, and refuses one that is not PAAG's.
#pragma once

#include <llvm/Object/ELF.h>

#include <string>
#include <string_view>

#include "support/error.h"

namespace paag {

using Elf = llvm::object::ELF32LE;

[[noreturn]] void refuse_damaged(const std::string& file_name, const std::string& cause);

// Gives what LLVM read from a file, or throws InputError.
template <class T>
T checked(llvm::Expected<T> read, const std::string& file_name) {
  if (!read) refuse_damaged(file_name, toString(read.takeError()));
  return std::move(*read);
}

// Views the bytes, which must outlive it.
class ElfFile {
 public:
  ElfFile(std::string_view bytes, std::string name);

  bool is_relocatable() const { return file_.getHeader().e_type == llvm::ELF::ET_REL; }
  llvm::ArrayRef<Elf::Shdr> sections() const { return sections_; }
  llvm::ArrayRef<Elf::Sym> symbols() const { return symbols_; }

  llvm::StringRef name_of(const Elf::Shdr& section) const;
  // A section's symbol has the section's name.
  llvm::StringRef name_of(const Elf::Sym& symbol) const;
  // 0 for an undefined, absolute or common symbol.
  uint32_t section_of(const Elf::Sym& symbol) const;

  template <class T>
  llvm::ArrayRef<T> contents(const Elf::Shdr& section) const {
    return checked(file_.getSectionContentsAsArray<T>(section), name_);
  }

  // The entries of an SHT_RELA section, each with a known type, a symbol and a place in the
  // section.
  llvm::ArrayRef<Elf::Rela> relocations(const Elf::Shdr& table) const;

  void require(bool condition, const char* cause) const {
    if (!condition) refuse_damaged(name_, cause);
  }

 private:
  std::string name_;
  llvm::object::ELFFile<Elf> file_;
  llvm::ArrayRef<Elf::Shdr> sections_;
  llvm::ArrayRef<Elf::Sym> symbols_;
  llvm::ArrayRef<Elf::Word> wide_section_numbers_;
  llvm::StringRef symbol_names_;
};

}  // namespace paag
