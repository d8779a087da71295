#include "asm/linker/input_object.h"

#include <algorithm>
#include <bit>

#include "asm/PaagTarget.h"

namespace paag::linker {
namespace {

using namespace llvm::ELF;

Area area_of(const Elf::Shdr& header, llvm::StringRef name) {
  const auto has = [&](uint32_t flag) { return (header.sh_flags & flag) != 0; };
  const bool zeros = header.sh_type == SHT_NOBITS;
  if (llvm::isPaagScratchpadSection(name)) return Area::Scratchpad;
  if (!has(SHF_ALLOC)) return name.starts_with(".debug_") && !zeros ? Area::Debug : Area::Dropped;
  if (name == ".eh_frame" || header.sh_type == SHT_NOTE) return Area::Dropped;
  if (has(SHF_EXECINSTR)) return Area::Text;
  if (header.sh_type == SHT_INIT_ARRAY || header.sh_type == SHT_PREINIT_ARRAY) {
    return Area::InitArray;
  }
  if (header.sh_type == SHT_FINI_ARRAY) return Area::FiniArray;
  if (has(SHF_TLS)) return zeros ? Area::ThreadZeros : Area::ThreadData;
  if (zeros) return Area::Zeros;
  return has(SHF_WRITE) ? Area::Data : Area::Constants;
}

uint32_t checked_alignment(const ElfFile& file, uint32_t alignment) {
  file.require(alignment == 0 || std::has_single_bit(alignment),
               "an alignment is not a power of two");
  return std::max(alignment, 1U);
}

void drop_scratchpad_bytes(InputSection& section) {
  if (llvm::any_of(section.bytes, [](char byte) { return byte != 0; })) {
    throw InputError("{}: '{}' has contents, but nothing loads a scratchpad; use only .zero in it",
                     section.object->name, section.name.str());
  }
  section.bytes = {};
}

void read_sections(const ElfFile& file, InputObject& object) {
  for (const Elf::Shdr& header : file.sections()) {
    InputSection& section = object.sections.emplace_back();
    section.object = &object;
    section.name = file.name_of(header);
    section.area = area_of(header, section.name);
    if (section.name == ".llvm.lto") object.ir = file.contents<char>(header);
    if (section.area == Area::Dropped) continue;
    section.size = header.sh_size;
    section.alignment = checked_alignment(file, header.sh_addralign);
    if (section.area == Area::Text) section.alignment = std::max(section.alignment, 4U);
    if (header.sh_type != SHT_NOBITS) section.bytes = file.contents<char>(header);
    if (section.area == Area::Scratchpad) drop_scratchpad_bytes(section);
    section.retained = (header.sh_flags & SHF_GNU_RETAIN) != 0 || section.area == Area::InitArray ||
                       section.area == Area::FiniArray;
  }
}

Symbol read_symbol(const ElfFile& file, const Elf::Sym& entry, InputObject& object) {
  Symbol symbol{
      .name = file.name_of(entry), .binding = entry.getBinding(), .type = entry.getType()};
  if (entry.isUndefined()) return symbol;
  symbol.size = entry.st_size;
  if (entry.st_shndx == SHN_COMMON) {
    symbol.strength = Symbol::Strength::Common;
    symbol.section = &object.sections.emplace_back(
        InputSection{.object = &object,
                     .name = symbol.name,
                     .area = Area::Zeros,
                     .size = symbol.size,
                     .alignment = checked_alignment(file, entry.st_value)});
    return symbol;
  }
  symbol.strength = symbol.binding == STB_WEAK ? Symbol::Strength::Weak : Symbol::Strength::Strong;
  symbol.offset = entry.st_value;
  if (const uint32_t number = file.section_of(entry)) symbol.section = &object.sections[number];
  return symbol;
}

void read_group(const ElfFile& file, const Elf::Shdr& header, InputObject& object) {
  const auto words = file.contents<Elf::Word>(header);
  file.require(!words.empty() && header.sh_info < object.symbols.size(), "a group has no name");
  if ((words.front() & GRP_COMDAT) == 0) return;
  ComdatGroup& group = object.groups.emplace_back();
  group.signature = object.symbols[header.sh_info].name;
  for (const uint32_t number : words.drop_front()) {
    file.require(number < file.sections().size(), "a group's member is no section");
    group.members.push_back(&object.sections[number]);
  }
}

}  // namespace

InputObject::InputObject(std::string file_name, std::string_view file_bytes, bool in_archive)
    : name(std::move(file_name)), bytes(file_bytes), from_archive(in_archive) {
  const ElfFile file(bytes, name);
  if (!file.is_relocatable()) {
    throw InputError("'{}' is already linked; give an object made with -c", name);
  }
  read_sections(file, *this);
  for (const Elf::Sym& entry : file.symbols()) symbols.push_back(read_symbol(file, entry, *this));
  for (const Elf::Shdr& header : file.sections()) {
    file.require(header.sh_type != SHT_REL, "its relocations have no addends");
    if (header.sh_type == SHT_GROUP) read_group(file, header, *this);
    if (header.sh_type == SHT_RELA) {
      const auto relocations = file.relocations(header);
      file.require(sections[header.sh_info].area != Area::Scratchpad,
                   "its .scratchpad holds an address, but nothing loads a scratchpad");
      sections[header.sh_info].relocations = relocations;
    }
  }
}

}  // namespace paag::linker
