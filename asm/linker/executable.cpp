#include "asm/linker/executable.h"

#include <algorithm>
#include <cstring>

#include "kernels/abi/machine.h"

namespace paag::linker {
namespace {

using namespace llvm::ELF;

template <class T>
llvm::StringRef bytes_of(const std::vector<T>& records) {
  return {reinterpret_cast<const char*>(records.data()), records.size() * sizeof(T)};
}

// One table holds the names of both sections and symbols.
class Writer {
 public:
  explicit Writer(const Layout& layout) : file_(layout.file_size, '\0') {
    for (const OutputSection& section : layout.sections) add_section(section);
    for (const Segment& segment : layout.segments) add_segment(segment, layout);
  }

  // Locals must come first.
  void add_symbol(const Symbol& symbol) {
    if (!symbol.is_defined() || symbol.is_dropped() || symbol.name.starts_with(".L") ||
        symbol.type == STT_SECTION || symbol.type == STT_FILE) {
      return;
    }
    Elf::Sym& entry = symbols_.emplace_back();
    entry.st_name = add_name(symbol.name);
    entry.st_value = symbol.address();
    entry.st_size = symbol.size;
    entry.st_shndx = symbol.section != nullptr ? symbol.section->output_number : uint32_t{SHN_ABS};
    entry.setBindingAndType(symbol.binding, symbol.type);
    if (symbol.is_local()) first_global_ = symbols_.size();
  }

  std::string finish(uint32_t entry) && {
    const uint32_t names_name = add_name(".strtab");
    Elf::Shdr& symbols = add_table(add_name(".symtab"), SHT_SYMTAB, bytes_of(symbols_));
    symbols.sh_link = sections_.size();
    symbols.sh_info = first_global_;
    symbols.sh_entsize = sizeof(Elf::Sym);
    add_table(names_name, SHT_STRTAB, names_);

    Elf::Ehdr header{};
    std::copy_n(ElfMagic, EI_CLASS, header.e_ident);
    header.e_ident[EI_CLASS] = ELFCLASS32;
    header.e_ident[EI_DATA] = ELFDATA2LSB;
    header.e_version = header.e_ident[EI_VERSION] = EV_CURRENT;
    header.e_type = ET_EXEC;
    header.e_machine = PAAG_ELF_MACHINE;
    header.e_flags = PAAG_ISA_VERSION;
    header.e_entry = entry;
    header.e_ehsize = sizeof(header);
    header.e_phoff = sizeof(header);
    header.e_phentsize = sizeof(Elf::Phdr);
    header.e_phnum = segments_.size();
    header.e_shoff = append(bytes_of(sections_));
    header.e_shentsize = sizeof(Elf::Shdr);
    header.e_shnum = sections_.size();
    header.e_shstrndx = sections_.size() - 1;
    std::memcpy(file_.data(), &header, sizeof(header));
    std::ranges::copy(bytes_of(segments_), file_.data() + sizeof(header));
    return std::move(file_);
  }

 private:
  static std::pair<uint32_t, uint32_t> type_and_flags(Area area) {
    switch (area) {
      case Area::Text:
        return {SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR};
      case Area::Constants:
        return {SHT_PROGBITS, SHF_ALLOC};
      case Area::InitArray:
        return {SHT_INIT_ARRAY, SHF_ALLOC};
      case Area::FiniArray:
        return {SHT_FINI_ARRAY, SHF_ALLOC};
      case Area::ThreadData:
        return {SHT_PROGBITS, SHF_ALLOC | SHF_TLS};
      case Area::ThreadZeros:
        return {SHT_NOBITS, SHF_ALLOC | SHF_TLS};
      case Area::Data:
        return {SHT_PROGBITS, SHF_ALLOC | SHF_WRITE};
      case Area::Zeros:
      case Area::Scratchpad:
        return {SHT_NOBITS, SHF_ALLOC | SHF_WRITE};
      default:
        return {SHT_PROGBITS, 0};
    }
  }

  void add_section(const OutputSection& section) {
    Elf::Shdr& header = sections_.emplace_back();
    header.sh_name = add_name(section.name);
    std::tie(header.sh_type, header.sh_flags) = type_and_flags(section.area);
    header.sh_addr = section.address;
    header.sh_offset = section.file_offset;
    header.sh_size = section.size;
    header.sh_addralign = section.alignment;
    for (const InputSection* member : section.members) {
      if (!member->bytes.empty()) std::ranges::copy(member->bytes, &file_[member->file_offset]);
    }
  }

  void add_segment(const Segment& segment, const Layout& layout) {
    Elf::Phdr& header = segments_.emplace_back();
    header.p_type = PT_LOAD;
    header.p_flags = segment.flags;
    header.p_offset = layout.file_offset_of(segment.address);
    header.p_vaddr = segment.address;
    header.p_paddr = segment.address;
    header.p_filesz = segment.file_size;
    header.p_memsz = segment.memory_size;
    header.p_align = PAAG_PAGE_BYTES;
  }

  Elf::Shdr& add_table(uint32_t name, uint32_t type, llvm::StringRef bytes) {
    Elf::Shdr& header = sections_.emplace_back();
    header.sh_name = name;
    header.sh_type = type;
    header.sh_offset = append(bytes);
    header.sh_size = bytes.size();
    header.sh_addralign = 4;
    return header;
  }

  uint32_t add_name(llvm::StringRef name) {
    const size_t offset = names_.size();
    names_.append(name).push_back('\0');
    return offset;
  }

  uint32_t append(llvm::StringRef bytes) {
    const size_t offset = llvm::alignTo(file_.size(), 4);
    file_.resize(offset);
    file_.append(bytes);
    return offset;
  }

  std::string file_;
  std::vector<Elf::Phdr> segments_;
  // Each table starts with an empty entry.
  std::vector<Elf::Shdr> sections_{1};
  std::vector<Elf::Sym> symbols_{1};
  std::string names_{'\0'};
  uint32_t first_global_ = 1;
};

}  // namespace

std::string write_executable(const Program& program, const Layout& layout, uint32_t entry) {
  Writer writer(layout);
  for (const InputObject& object : program.objects()) {
    for (const Symbol& symbol : object.symbols) {
      if (symbol.is_local()) writer.add_symbol(symbol);
    }
  }
  for (const Symbol& symbol : program.globals()) writer.add_symbol(symbol);
  return std::move(writer).finish(entry);
}

}  // namespace paag::linker
