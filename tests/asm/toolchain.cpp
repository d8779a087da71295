#include "tests/asm/toolchain.h"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/DebugInfo/DWARF/DWARFDebugFrame.h>
#include <llvm/Object/ArchiveWriter.h>
#include <llvm/Object/ELFObjectFile.h>

#include <stdexcept>

#include "asm/assembler.h"
#include "support/error.h"

namespace paag::test {
namespace {

using llvm::cantFail;
using llvm::object::ELF32LEObjectFile;

ELF32LEObjectFile open(const std::string& bytes) {
  return cantFail(ELF32LEObjectFile::create({bytes, "test"}));
}

}  // namespace

LinkInput object(const std::string& name, const std::string& source) {
  return {name + ".o", assemble(source, name + ".s")};
}

LinkInput archive(const std::string& name, const std::vector<LinkInput>& members) {
  std::vector<llvm::NewArchiveMember> entries;
  entries.reserve(members.size());
  for (const LinkInput& member : members) {
    entries.emplace_back(llvm::MemoryBufferRef(member.bytes, member.name));
  }
  const auto written = cantFail(writeArchiveToBuffer(entries, llvm::SymtabWritingMode::NormalSymtab,
                                                     llvm::object::Archive::K_GNU,
                                                     /*Deterministic=*/true, /*Thin=*/false));
  return {name, written->getBuffer().str()};
}

std::vector<uint32_t> words_of(const std::string& source) {
  const std::string bytes = assemble(source, "test.s");
  const auto file = open(bytes);
  std::vector<uint32_t> words;
  for (const auto& section : file.sections()) {
    if (cantFail(section.getName()) != ".text") continue;
    for (auto text = cantFail(section.getContents()); text.size() >= 4; text = text.substr(4)) {
      words.push_back(llvm::support::endian::read32le(text.data()));
    }
  }
  return words;
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

Executable::Executable(const std::vector<LinkInput>& inputs) : bytes_(link(inputs)) {}

uint32_t Executable::entry() const { return cantFail(open(bytes_).getStartAddress()); }

std::vector<Executable::Segment> Executable::segments() const {
  std::vector<Segment> segments;
  for (const auto& header : cantFail(open(bytes_).getELFFile().program_headers())) {
    segments.push_back({header.p_flags, header.p_vaddr, header.p_memsz,
                        bytes_.substr(header.p_offset, header.p_filesz)});
  }
  return segments;
}

std::optional<Executable::Symbol> Executable::find(const std::string& name) const {
  const auto file = open(bytes_);
  for (const llvm::object::ELFSymbolRef symbol : file.symbols()) {
    if (cantFail(symbol.getName()) != name) continue;
    return Symbol{static_cast<uint32_t>(cantFail(symbol.getValue())),
                  static_cast<uint32_t>(symbol.getSize()), symbol.getELFType()};
  }
  return std::nullopt;
}

Executable::Symbol Executable::symbol(const std::string& name) const {
  const auto found = find(name);
  if (!found) throw std::out_of_range("no symbol " + name);
  return *found;
}

uint32_t Executable::word_at(uint32_t address) const {
  for (Segment& segment : segments()) {
    if (address - segment.address >= segment.size) continue;
    segment.bytes.resize(segment.size);
    return llvm::support::endian::read32le(&segment.bytes[address - segment.address]);
  }
  throw std::out_of_range(fmt::format("nothing is loaded at {:#x}", address));
}

std::string Executable::line_at(uint32_t address) const {
  const auto file = open(bytes_);
  const llvm::DILineInfo line = llvm::DWARFContext::create(file)->getLineInfoForAddress({address});
  return fmt::format("{}:{}", line.FileName, line.Line);
}

std::vector<uint32_t> Executable::described_frames() const {
  const auto file = open(bytes_);
  const auto dwarf = llvm::DWARFContext::create(file);
  std::vector<uint32_t> starts;
  for (const auto& entry : *cantFail(dwarf->getDebugFrame())) {
    const auto* frame = llvm::dyn_cast<llvm::dwarf::FDE>(&entry);
    if (frame != nullptr && frame->getInitialLocation() != UINT32_MAX) {
      starts.push_back(frame->getInitialLocation());
    }
  }
  return starts;
}

}  // namespace paag::test
