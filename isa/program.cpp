#include "isa/program.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Object/ELF.h>

#include <algorithm>
#include <tuple>

#include "kernels/abi/machine.h"
#include "support/error.h"

namespace paag {

namespace elf = llvm::ELF;

class Program::Reader {
 public:
  Reader(Program& program, Address code_address)
      : program_(program), code_address_(code_address), file_(open()) {}

  void read() {
    check_header();
    read_segments();
    for (const auto& section : take(file_.sections())) {
      if (section.sh_type != elf::SHT_NOBITS) std::ignore = take(file_.getSectionContents(section));
      if (section.sh_type == elf::SHT_SYMTAB) read_symbols(section);
    }
    std::ranges::stable_sort(program_.symbols_, {}, &Symbol::address);
  }

 private:
  using File = llvm::object::ELF32LEFile;

  [[noreturn]] void refuse(std::string_view cause) const {
    throw InputError("'{}' {}", program_.name_, cause);
  }

  [[noreturn]] void damaged(std::string_view detail) const {
    refuse(fmt::format("is truncated or damaged: {}", detail));
  }

  template <class T>
  T take(llvm::Expected<T> expected) const {
    if (!expected) damaged(llvm::toString(expected.takeError()));
    return std::move(*expected);
  }

  File open() const {
    if (!program_.elf_.starts_with(elf::ElfMagic)) {
      refuse("is not an ELF file; paag-cc makes one from C");
    }
    return take(File::create(program_.elf_));
  }

  void check_header() const {
    const auto& header = file_.getHeader();
    if (header.getFileClass() != elf::ELFCLASS32 || header.getDataEncoding() != elf::ELFDATA2LSB ||
        header.e_machine != PAAG_ELF_MACHINE) {
      refuse("is an ELF file for another machine; build it with paag-cc");
    }
    if (header.e_flags != PAAG_ISA_VERSION) {
      refuse(fmt::format("uses ISA version {}, and this release runs version {}",
                         uint32_t{header.e_flags}, int{PAAG_ISA_VERSION}));
    }
    if (header.e_type != elf::ET_EXEC) refuse("is not an executable; link it with paag-cc");
  }

  void read_segments() {
    uint64_t end = PAAG_TEXT_BASE;
    for (const auto& segment : take(file_.program_headers())) {
      if (segment.p_type != elf::PT_LOAD || segment.p_memsz == 0) continue;
      const Address address = segment.p_vaddr;
      const bool writable = (segment.p_flags & elf::PF_W) != 0;
      const bool executable = (segment.p_flags & elf::PF_X) != 0;
      const bool fits = address >= end && segment.p_filesz <= segment.p_memsz &&
                        uint64_t{address} + segment.p_memsz <= PAAG_HEAP_LIMIT;
      if (writable && program_.data_begin_ == 0) program_.data_begin_ = address;
      if (!fits || executable != program_.segments_.empty() || (executable && writable) ||
          writable != (program_.data_begin_ != 0) || program_.data_begin_ % PAAG_PAGE_BYTES != 0) {
        damaged(fmt::format("the segment at {:#x} does not fit the memory map", address));
      }
      const auto bytes = take(file_.getSegmentContents(segment));
      program_.segments_.push_back({address, {bytes.begin(), bytes.end()}});
      end = uint64_t{address} + segment.p_memsz;
    }
    if (program_.data_begin_ == 0) end = program_.data_begin_ = round_up(end, PAAG_PAGE_BYTES);
    program_.data_end_ = end;
    check_code();
  }

  void check_code() {
    if (program_.segments_.empty()) damaged("it has no code");
    const Segment& code = program_.segments_.front();
    if (code.address != code_address_ || code.address + code.bytes.size() > PAAG_TEXT_LIMIT) {
      damaged("its code does not fit the memory map");
    }
    const Address entry = program_.entry_ = file_.getHeader().e_entry;
    if (entry % kWordBytes != 0 ||
        (entry - code.address) / kWordBytes >= code.bytes.size() / kWordBytes) {
      damaged(fmt::format("its entry point {:#x} is not an instruction", entry));
    }
  }

  void read_symbols(const File::Elf_Shdr& table) {
    const llvm::StringRef names = take(file_.getStringTableForSymtab(table));
    for (const auto& symbol : take(file_.symbols(&table))) {
      const llvm::StringRef name = take(symbol.getName(names));
      const uint8_t type = symbol.getType();
      if (name.empty() || symbol.isUndefined() || type > elf::STT_FUNC) continue;
      const bool is_data = symbol.st_value >= program_.data_begin_ &&
                           uint64_t{symbol.st_value} + symbol.st_size <= program_.data_end_;
      program_.symbols_.push_back(
          {name.str(), symbol.st_value, symbol.st_size, is_data && symbol.isExternal()});
    }
  }

  Program& program_;
  Address code_address_;
  File file_;
};

Program::Program(std::string name, std::string elf)
    : Program(std::move(name), std::move(elf), PAAG_TEXT_BASE) {}

Program::Program(std::string name, std::string elf, Address code_address)
    : name_(std::move(name)), elf_(std::move(elf)) {
  Reader(*this, code_address).read();
}

// No line holds two parts, so no cache holds any of a part before it is loaded.
Address Program::next_code_address() const {
  constexpr uint32_t kLongestLine = 256;
  const Segment& last = (parts_.empty() ? *this : parts_.back()).segments_.back();
  return round_up(last.address + last.bytes.size() + 1, kLongestLine);
}

const Program& Program::append(std::string name, std::string elf) {
  Program part(std::move(name), std::move(elf), next_code_address());
  if (part.data_begin_ != part.data_end_ || part.data_end_ > PAAG_TEXT_LIMIT) {
    throw InputError("'{}' cannot be loaded beside a program: it has variables, or ends past {:#x}",
                     part.name_, int{PAAG_TEXT_LIMIT});
  }
  const Segment& last = part.segments_.back();
  const auto is_in_part = [&](const Symbol& symbol) {
    return symbol.address >= part.segments_.front().address &&
           symbol.address < last.address + last.bytes.size();
  };
  const auto own = std::ranges::find_if(part.symbols_, is_in_part);
  symbols_.insert(
      std::ranges::upper_bound(symbols_, part.segments_.front().address, {}, &Symbol::address), own,
      std::find_if_not(own, part.symbols_.end(), is_in_part));
  return parts_.emplace_back(std::move(part));
}

uint32_t Program::scratchpad_bytes() const {
  const auto end = std::ranges::find(symbols_, "__scratchpad_end", &Symbol::name);
  return end == symbols_.end()
             ? 0
             : std::max<Address>(end->address, PAAG_SCRATCHPAD_BASE) - PAAG_SCRATCHPAD_BASE;
}

std::string Program::function_at(Address pc) const {
  const auto after = std::ranges::upper_bound(symbols_, pc, {}, &Symbol::address);
  if (after == symbols_.begin()) return fmt::format("{:#x}", pc);
  return llvm::demangle(std::prev(after)->name);
}

}  // namespace paag
