#include "asm/linker/problems.h"

#include <llvm/DebugInfo/DWARF/DWARFCompileUnit.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Object/ObjectFile.h>

#include <algorithm>

#include "support/isolation.h"

namespace paag::linker {
namespace {

constexpr size_t kMostProblems = 20;
constexpr unsigned kSecondsForLines = 3;

std::string quoted(const Symbol& symbol) { return "'" + llvm::demangle(symbol.name) + "'"; }

// The last that starts at or before the place; a label in assembly has no size.
const Symbol* enclosing_symbol(Place place) {
  const Symbol* found = nullptr;
  for (const Symbol& symbol : place.section->object->symbols) {
    if (symbol.section == place.section && symbol.type != llvm::ELF::STT_SECTION &&
        symbol.offset <= place.offset && (found == nullptr || symbol.offset > found->offset)) {
      found = &symbol;
    }
  }
  return found;
}

// Of a variable, or of a label in assembly. Two definitions may share an address, so this goes by
// name, in the object's own part of the debug data.
std::optional<std::string> declaration_of(const Symbol& symbol, llvm::DWARFContext& dwarf) {
  const auto& sections = symbol.section->object->sections;
  const auto own = std::ranges::find(sections, ".debug_info", &InputSection::name);
  llvm::DWARFUnit* unit =
      own != sections.end() ? dwarf.getCompileUnitForOffset(own->address) : nullptr;
  if (unit == nullptr) return std::nullopt;
  for (const llvm::DWARFDebugInfoEntry& entry : unit->dies()) {
    const llvm::DWARFDie item(unit, &entry);
    const bool is_global =
        item.getTag() == llvm::dwarf::DW_TAG_label ||
        (item.getTag() == llvm::dwarf::DW_TAG_variable && item.find(llvm::dwarf::DW_AT_location) &&
         !item.getParent().isSubroutineDIE());
    if (!is_global || item.getName(llvm::DINameKind::LinkageName) != symbol.name) continue;
    const std::string file =
        item.getDeclFile(llvm::DILineInfoSpecifier::FileLineInfoKind::RawValue);
    return fmt::format("{}:{}", file.empty() ? symbol.section->object->name : file,
                       item.getDeclLine());
  }
  return std::nullopt;
}

std::string describe(Place place, llvm::DWARFContext* dwarf) {
  if (place.section == nullptr) return "an absolute symbol";
  const std::string& object = place.section->object->name;
  if (dwarf != nullptr && place.section->area == Area::Text) {
    const auto line = dwarf->getLineInfoForAddress({place.section->address + place.offset});
    if (line.Line != 0) return fmt::format("{}:{}", line.FileName, line.Line);
  }
  const Symbol* symbol = enclosing_symbol(place);
  if (symbol == nullptr || place.section->area == Area::Debug) return object;
  const auto declaration = dwarf != nullptr ? declaration_of(*symbol, *dwarf) : std::nullopt;
  return declaration.value_or(object) + ", in " + quoted(*symbol);
}

}  // namespace

void Problems::add_undefined(const Symbol& symbol, Place reference) {
  if (!undefined_.insert(symbol.name).second) return;
  problems_.push_back({reference, "undefined symbol " + quoted(symbol) +
                                      "; define it, or link the file that does"});
}

void Problems::add_duplicate(const Symbol& first, const Symbol& second) {
  problems_.push_back({{second.section, second.offset},
                       "duplicate symbol " + quoted(second) +
                           "; rename it, make it static or remove the other one, at ",
                       Place{first.section, first.offset}});
}

void Problems::add_bad_reference(const Symbol& symbol, Place reference, const std::string& cause) {
  problems_.push_back({reference, "cannot refer to " + quoted(symbol) + ": " + cause});
}

std::string Problems::list(llvm::DWARFContext* dwarf) const {
  std::string text;
  for (const Problem& problem : llvm::ArrayRef(problems_).take_front(kMostProblems)) {
    text += fmt::format("{}{}: {}{}", text.empty() ? "" : "\n", describe(problem.place, dwarf),
                        problem.message,
                        problem.named_last ? describe(*problem.named_last, dwarf) : "");
  }
  if (problems_.size() > kMostProblems) {
    text += fmt::format("\nand {} more", problems_.size() - kMostProblems);
  }
  return text;
}

void Problems::report(const std::string& executable) const {
  if (problems_.empty()) return;
  // LLVM's reader of debug data does not survive damage, which then costs only the source lines.
  const std::optional<std::string> with_lines = try_in_child(kSecondsForLines, [&] {
    const auto file = checked(llvm::object::ObjectFile::createObjectFile({executable, ""}), "");
    return list(llvm::DWARFContext::create(*file,
                                           llvm::DWARFContext::ProcessDebugRelocations::Ignore,
                                           nullptr, "", llvm::consumeError, llvm::consumeError)
                    .get());
  });
  throw InputError("{}", with_lines ? *with_lines : list(nullptr));
}

}  // namespace paag::linker
