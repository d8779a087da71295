#include "isa/source_map.h"

#include <fmt/core.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/DebugInfo/DWARF/DWARFDebugFrame.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "kernels/abi/machine.h"

namespace paag {
namespace {

using llvm::dwarf::UnwindLocation;
using llvm::dwarf::UnwindRow;

// Damaged debug information costs the user a line number, not the diagnosis.
template <class T>
std::optional<T> if_readable(llvm::Expected<T> expected) {
  return llvm::expectedToOptional(std::move(expected));
}

// A line table of DWARF 5 says in which forms it lists its folders and files. LLVM's reader takes a
// form that it does not know for unreachable code.
bool has_known_forms(const llvm::DWARFDataExtractor& data, uint64_t offset) {
  using namespace llvm::dwarf;
  constexpr std::array kForms{DW_FORM_string, DW_FORM_line_strp, DW_FORM_strp,  DW_FORM_udata,
                              DW_FORM_data1,  DW_FORM_data2,     DW_FORM_data4, DW_FORM_data8,
                              DW_FORM_data16, DW_FORM_block};
  constexpr uint64_t kBytesUpToOpcodeBase = 11;
  if (data.getU32(&offset) >= DW_LENGTH_lo_reserved) return false;
  if (data.getU16(&offset) < 5) return true;
  offset += kBytesUpToOpcodeBase;
  const uint8_t opcode_base = data.getU8(&offset);
  offset += std::max<int>(opcode_base, 1) - 1;
  for (int list = 0; list < 2; ++list) {
    std::vector<Form> forms(data.getU8(&offset));
    for (Form& form : forms) {
      data.getULEB128(&offset);
      form = static_cast<Form>(data.getULEB128(&offset));
      if (!llvm::is_contained(kForms, form)) return false;
    }
    const uint64_t entries = data.getULEB128(&offset);
    if (entries > data.size()) return false;
    for (uint64_t field = 0; field < entries * forms.size(); ++field) {
      llvm::DWARFFormValue::skipValue(forms[field % forms.size()], data, &offset,
                                      {5, kWordBytes, DWARF32});
    }
  }
  return true;
}

// Likewise for the size of an address, which each common entry of .debug_frame states anew.
bool has_known_address_sizes(llvm::StringRef frames) {
  const llvm::DataExtractor data(frames, true, kWordBytes);
  for (uint64_t next = 0; data.isValidOffset(next);) {
    uint64_t offset = next;
    const uint32_t length = data.getU32(&offset);
    if (length >= llvm::dwarf::DW_LENGTH_lo_reserved) return false;
    next += sizeof length + length;
    if (data.getU32(&offset) != llvm::dwarf::DW_CIE_ID || data.getU8(&offset) < 4) continue;
    data.getCStr(&offset);
    if (data.getU8(&offset) != kWordBytes) return false;
  }
  return true;
}

}  // namespace

struct SourceMap::Dwarf {
  std::vector<std::unique_ptr<llvm::object::ObjectFile>> objects;
  std::vector<std::unique_ptr<llvm::DWARFContext>> contexts;
  std::vector<llvm::DWARFDebugLine::LineTable> line_tables;

  void read(const Program& program) {
    auto object = if_readable(llvm::object::ObjectFile::createObjectFile({program.elf(), ""}));
    if (!object) return;
    contexts.push_back(
        llvm::DWARFContext::create(*objects.emplace_back(std::move(*object)),
                                   llvm::DWARFContext::ProcessDebugRelocations::Ignore, nullptr, "",
                                   llvm::consumeError, llvm::consumeError));
    read_line_tables(contexts.back().get());
  }

  // The tables stand alone, and LLVM's reader of .debug_info does not survive damage.
  void read_line_tables(llvm::DWARFContext* context) {
    const llvm::DWARFObject& sections = context->getDWARFObj();
    llvm::DWARFDataExtractor data(sections, sections.getLineSection(), true, kWordBytes);
    llvm::DWARFUnitVector no_units;
    for (llvm::DWARFDebugLine::SectionParser parser(data, *context, no_units);
         !parser.done() && has_known_forms(data, parser.getOffset());) {
      line_tables.push_back(parser.parseNext(llvm::consumeError, llvm::consumeError));
    }
  }

  std::optional<std::string> line_at(Address pc) const {
    for (const auto& table : line_tables) {
      uint32_t row = table.lookupAddress({pc});
      if (row == table.UnknownRowIndex) continue;
      // An instruction that was merged from several lines has line 0. The one before it is near.
      while (row > 0 && table.Rows[row].Line == 0) --row;
      const uint16_t file = table.Rows[row].File;
      if (table.Prologue.getVersion() == 0 || !table.hasFileAtIndex(file)) continue;
      const char* name = llvm::dwarf::toString(table.Prologue.getFileNameEntry(file).Name, "?");
      return fmt::format("{}:{}", llvm::sys::path::filename(name).str(), table.Rows[row].Line);
    }
    return std::nullopt;
  }

  std::optional<UnwindRow> unwind_row(Address pc) const {
    for (const auto& context : contexts) {
      if (auto row = unwind_row(context.get(), pc)) return row;
    }
    return std::nullopt;
  }

  static std::optional<UnwindRow> unwind_row(llvm::DWARFContext* context, Address pc) {
    if (!has_known_address_sizes(context->getDWARFObj().getFrameSection().Data))
      return std::nullopt;
    const auto frames = if_readable(context->getDebugFrame());
    if (!frames) return std::nullopt;
    std::optional<UnwindRow> found;
    for (const auto& entry : **frames) {
      const auto* function = llvm::dyn_cast<llvm::dwarf::FDE>(&entry);
      if (!function || pc - function->getInitialLocation() >= function->getAddressRange()) continue;
      if (const auto table = if_readable(llvm::dwarf::UnwindTable::create(function))) {
        for (const UnwindRow& row : *table) {
          if (row.getAddress() <= pc) found = row;
        }
      }
    }
    return found;
  }

  // Code without unwind information is taken to have no frame.
  bool step_to_caller(ThreadState& thread, const WordReader& read_word) const {
    const Address stack = thread.registers[kStackPointer];
    if (const std::optional<UnwindRow> row = unwind_row(thread.pc)) {
      const UnwindLocation& rule = row->getCFAValue();
      if (rule.getRegister() >= kFirstChannel) return false;
      const Address frame = thread.registers[rule.getRegister()] + rule.getOffset();
      for (Register reg = 1; reg < kFirstChannel; ++reg) {
        const auto saved = row->getRegisterLocations().getRegisterLocation(reg);
        if (!saved || saved->getLocation() != UnwindLocation::CFAPlusOffset) continue;
        thread.registers[reg] = read_word(frame + saved->getOffset()).value_or(0);
      }
      thread.registers[kStackPointer] = frame;
    }
    const Address call = thread.registers[kLinkRegister] - kWordBytes;
    return std::exchange(thread.pc, call) != call || thread.registers[kStackPointer] != stack;
  }
};

SourceMap::SourceMap(const Program& program)
    : program_(program), dwarf_(std::make_unique<Dwarf>()) {
  dwarf_->read(program);
  for (const Program& part : program.parts()) dwarf_->read(part);
}

SourceMap::~SourceMap() = default;

std::string SourceMap::describe(ThreadState thread, const WordReader& read_word) const {
  const Address innermost = thread.pc;
  Address callee = innermost;
  for (size_t depth = 0; depth < kMostFrames; ++depth) {
    if (const auto line = dwarf_->line_at(thread.pc)) {
      if (depth == 0) return *line;
      return fmt::format("in {}, called from {}", program_.function_at(callee), *line);
    }
    callee = thread.pc;
    if (!dwarf_->step_to_caller(thread, read_word)) break;
  }
  return fmt::format("in {}, at {:#x}", program_.function_at(innermost), innermost);
}

std::vector<SourceRow> SourceMap::rows() const {
  std::vector<SourceRow> found;
  for (const auto& table : dwarf_->line_tables) {
    if (table.Prologue.getVersion() == 0) continue;
    const auto& folders = table.Prologue.IncludeDirectories;
    const char* home = folders.empty() ? "" : llvm::dwarf::toString(folders.front(), "");
    for (const auto& sequence : table.Sequences) {
      if (sequence.LowPC < PAAG_TEXT_BASE || sequence.HighPC > PAAG_TEXT_LIMIT) continue;  // unused
      for (uint32_t index = sequence.FirstRowIndex; index + 1 < sequence.LastRowIndex; ++index) {
        const auto& row = table.Rows[index];
        const uint64_t end = table.Rows[index + 1].Address.Address;
        std::string path;
        if (row.Address.Address >= end ||
            !table.getFileNameByIndex(row.File, home,
                                      llvm::DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath,
                                      path)) {
          continue;
        }
        found.push_back({static_cast<Address>(row.Address.Address), static_cast<Address>(end),
                         std::move(path), row.Line, row.IsStmt != 0, row.PrologueEnd != 0});
      }
    }
  }
  std::ranges::sort(found, {}, &SourceRow::begin);
  return found;
}

std::vector<ThreadState> SourceMap::frames(ThreadState thread, const WordReader& read_word) const {
  std::vector<ThreadState> found{thread};
  while (found.size() < kMostFrames && dwarf_->step_to_caller(thread, read_word) &&
         thread.pc - PAAG_TEXT_BASE < program_.segments().front().bytes.size()) {
    found.push_back(thread);
  }
  return found;
}

}  // namespace paag
