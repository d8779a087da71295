#include "asm/linker/problems.h"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Object/ObjectFile.h>

namespace paag::linker {
namespace {

constexpr size_t kMostProblems = 20;

std::string quoted(const Symbol& symbol) { return "'" + llvm::demangle(symbol.name) + "'"; }

std::string enclosing_symbol(Place place) {
  for (const Symbol& symbol : place.section->object->symbols) {
    if (symbol.section == place.section && place.offset - symbol.offset < symbol.size) {
      return ", in " + quoted(symbol);
    }
  }
  return "";
}

std::string describe(Place place, llvm::DWARFContext& dwarf) {
  if (place.section == nullptr) return "an absolute symbol";
  const llvm::object::SectionedAddress address{place.section->address + place.offset};
  const llvm::DILineInfo line = place.section->area == Area::Text
                                    ? dwarf.getLineInfoForAddress(address)
                                    : dwarf.getLineInfoForDataAddress(address);
  if (place.section->area != Area::Debug && line.Line != 0) {
    return fmt::format("{}:{}", line.FileName, line.Line);
  }
  return place.section->object->name + enclosing_symbol(place);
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

void Problems::report(const std::string& executable) const {
  if (problems_.empty()) return;
  const std::string name = "the executable";
  const auto file = checked(llvm::object::ObjectFile::createObjectFile({executable, name}), name);
  const auto dwarf =
      llvm::DWARFContext::create(*file, llvm::DWARFContext::ProcessDebugRelocations::Ignore,
                                 nullptr, "", llvm::consumeError, llvm::consumeError);
  std::string text;
  for (const Problem& problem : llvm::ArrayRef(problems_).take_front(kMostProblems)) {
    text += fmt::format("{}{}: {}{}", text.empty() ? "" : "\n", describe(problem.place, *dwarf),
                        problem.message,
                        problem.named_last ? describe(*problem.named_last, *dwarf) : "");
  }
  if (problems_.size() > kMostProblems) {
    text += fmt::format("\nand {} more", problems_.size() - kMostProblems);
  }
  throw InputError("{}", text);
}

}  // namespace paag::linker
