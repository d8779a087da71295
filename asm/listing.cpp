// The listing that paag-objdump prints.

#include <fmt/format.h>
#include <llvm/Demangle/Demangle.h>

#include <iterator>
#include <map>

#include "asm/disassembler.h"
#include "asm/elf_file.h"
#include "asm/relocation.h"

namespace paag {
namespace {

using namespace llvm::ELF;

std::string with_offset(const std::string& name, int64_t offset) {
  return offset == 0 ? name : fmt::format("{}{:+#x}", name, offset);
}

class SectionListing {
 public:
  SectionListing(const ElfFile& file, uint32_t number) : file_(file), number_(number) {
    for (const Elf::Sym& symbol : file.symbols()) {
      if (file.section_of(symbol) != number || symbol.getType() == STT_SECTION) continue;
      labels_.emplace(symbol.st_value, llvm::demangle(file.name_of(symbol)));
    }
    for (const Elf::Shdr& table : file.sections()) {
      if (table.sh_type != SHT_RELA || table.sh_info != number) continue;
      for (const Elf::Rela& entry : file.relocations(table)) add_relocation(entry);
    }
  }

  void print(const Disassembler& disassembler, std::string& text) const {
    const Elf::Shdr& section = file_.sections()[number_];
    auto out = std::back_inserter(text);
    fmt::format_to(out, "\nsection {}\n", file_.name_of(section).str());
    const auto bytes = file_.contents<uint8_t>(section);
    for (size_t offset = 0; offset < bytes.size(); offset += 4) {
      const uint32_t address = section.sh_addr + offset;
      for (const auto& label : llvm::make_range(labels_.equal_range(address))) {
        fmt::format_to(out, "\n{:08x} <{}>:\n", address, label.second);
      }
      if (bytes.size() - offset < 4) {
        fmt::format_to(out, "{:8x}:  ({} bytes left over)\n", address, bytes.size() - offset);
        break;
      }
      const uint32_t word = llvm::support::endian::read32le(&bytes[offset]);
      fmt::format_to(out, "{:8x}:  {:08x}  {}\n", address, word,
                     describe(disassembler, word, address));
    }
  }

 private:
  void add_relocation(const Elf::Rela& entry) {
    const llvm::StringRef symbol = file_.name_of(file_.symbols()[entry.getSymbol(false)]);
    relocations_[entry.r_offset] =
        fmt::format("{} {}", field_of(static_cast<Relocation>(entry.getType(false))).name,
                    with_offset(llvm::demangle(symbol), entry.r_addend));
  }

  std::string describe(const Disassembler& disassembler, uint32_t word, uint32_t address) const {
    const auto instruction = disassembler.disassemble(word);
    const std::string text = instruction ? instruction->text : fmt::format(".word {:#010x}", word);
    std::string comment;
    if (const auto relocation = relocations_.find(address); relocation != relocations_.end()) {
      comment = relocation->second;
    } else if (instruction && instruction->target_offset) {
      comment = name_address(address + *instruction->target_offset);
    }
    return comment.empty() ? text : fmt::format("{:<28} # {}", text, comment);
  }

  std::string name_address(uint32_t address) const {
    const auto after = labels_.upper_bound(address);
    if (after == labels_.begin()) return fmt::format("{:x}", address);
    const auto& [start, name] = *std::prev(after);
    return fmt::format("{:x} <{}>", address, with_offset(name, address - start));
  }

  const ElfFile& file_;
  uint32_t number_;
  std::multimap<uint32_t, std::string> labels_;
  std::map<uint32_t, std::string> relocations_;
};

}  // namespace

std::string list_code(std::string_view elf, const std::string& file_name) {
  const ElfFile file(elf, file_name);
  const Disassembler disassembler;
  std::string text =
      fmt::format("{}: PAAG {}\n", file_name, file.is_relocatable() ? "object" : "executable");
  for (const auto& [number, section] : llvm::enumerate(file.sections())) {
    if ((section.sh_flags & SHF_EXECINSTR) == 0 || section.sh_type != SHT_PROGBITS ||
        section.sh_size == 0) {
      continue;
    }
    SectionListing(file, number).print(disassembler, text);
  }
  return text;
}

}  // namespace paag
