#include "asm/elf_file.h"

#include "asm/relocation.h"
#include "kernels/abi/machine.h"

namespace paag {
namespace {

using namespace llvm::ELF;

llvm::object::ELFFile<Elf> open(std::string_view bytes, const std::string& name) {
  if (!bytes.starts_with(ElfMagic)) {
    throw InputError("'{}' is not an ELF file; make one with paag-cc or paag-as", name);
  }
  auto file = checked(llvm::object::ELFFile<Elf>::create(bytes), name);
  const Elf::Ehdr& header = file.getHeader();
  if (header.getFileClass() != ELFCLASS32 || header.getDataEncoding() != ELFDATA2LSB ||
      header.e_machine != PAAG_ELF_MACHINE) {
    throw InputError("'{}' was built for another machine; rebuild it with paag-cc", name);
  }
  if (header.e_flags != PAAG_ISA_VERSION) {
    throw InputError("'{}' is for version {} of the instruction set, not {}; rebuild it", name,
                     uint32_t{header.e_flags}, int{PAAG_ISA_VERSION});
  }
  return file;
}

}  // namespace

void refuse_damaged(const std::string& file_name, const std::string& cause) {
  throw InputError("'{}' is damaged ({}); rebuild it", file_name, cause);
}

ElfFile::ElfFile(std::string_view bytes, std::string name)
    : name_(std::move(name)),
      file_(open(bytes, name_)),
      sections_(checked(file_.sections(), name_)) {
  for (const Elf::Shdr& section : sections_) {
    if (section.sh_type == SHT_SYMTAB) {
      symbols_ = contents<Elf::Sym>(section);
      symbol_names_ = checked(file_.getStringTableForSymtab(section), name_);
    } else if (section.sh_type == SHT_SYMTAB_SHNDX) {
      wide_section_numbers_ = contents<Elf::Word>(section);
    }
  }
}

llvm::StringRef ElfFile::name_of(const Elf::Shdr& section) const {
  return checked(file_.getSectionName(section), name_);
}

llvm::StringRef ElfFile::name_of(const Elf::Sym& symbol) const {
  if (symbol.getType() == STT_SECTION) return name_of(sections_[section_of(symbol)]);
  return checked(symbol.getName(symbol_names_), name_);
}

uint32_t ElfFile::section_of(const Elf::Sym& symbol) const {
  const uint32_t number =
      checked(file_.getSectionIndex(symbol, symbols_, wide_section_numbers_), name_);
  require(number < sections_.size(), "a symbol lies in no section");
  return number;
}

llvm::ArrayRef<Elf::Rela> ElfFile::relocations(const Elf::Shdr& table) const {
  require(table.sh_info < sections_.size() && sections_[table.sh_info].sh_type != SHT_NOBITS,
          "relocations apply to no section");
  const auto entries = contents<Elf::Rela>(table);
  for (const Elf::Rela& entry : entries) {
    require(entry.getType(false) < kRelocationCount, "a relocation has an unknown type");
    require(entry.getSymbol(false) < symbols_.size(), "a relocation names no symbol");
    const uint64_t bytes = field_of(static_cast<Relocation>(entry.getType(false))).bytes;
    require(entry.r_offset + bytes <= sections_[table.sh_info].sh_size,
            "a relocation lies outside its section");
  }
  return entries;
}

}  // namespace paag
