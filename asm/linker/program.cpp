#include "asm/linker/program.h"

#include <algorithm>

namespace paag::linker {
namespace {

using Strength = Symbol::Strength;

bool is_variable(const Symbol& symbol) {
  if (symbol.section == nullptr) return false;
  const Area area = symbol.section->area;
  return area == Area::Constants || area == Area::Data || area == Area::Zeros;
}

// LLVM trusts the sizes and counts in an archive, so these two check them.
bool lies_in(const llvm::object::Archive& archive, llvm::StringRef part) {
  return part.size() <= static_cast<size_t>(archive.getData().end() - part.begin());
}

// The index is a count, then an offset for each symbol, then their names.
bool has_sound_index(const llvm::object::Archive& archive) {
  const llvm::StringRef index = archive.getSymbolTable();
  if (archive.kind() != llvm::object::Archive::K_GNU || !lies_in(archive, index) ||
      index.size() < 4) {
    return false;
  }
  const size_t count = archive.getNumberOfSymbols();
  if (index.substr(4 + (4 * count)).count('\0') < count) return false;
  const llvm::ArrayRef offsets(reinterpret_cast<const llvm::support::ubig32_t*>(index.data()) + 1,
                               count);
  return llvm::all_of(offsets, [&](uint32_t offset) { return offset < archive.getData().size(); });
}

class Reachability {
 public:
  void keep(InputSection* section) {
    if (section == nullptr || section->live || section->area >= Area::Debug) return;
    section->live = true;
    unvisited_.push_back(section);
  }

  void follow_references() {
    while (!unvisited_.empty()) {
      const InputSection* section = unvisited_.back();
      unvisited_.pop_back();
      for (const Elf::Rela& relocation : section->relocations) {
        keep(section->object->target_of(relocation).section);
      }
    }
  }

 private:
  std::vector<InputSection*> unvisited_;
};

}  // namespace

Program::Program(std::span<const LinkInput> inputs, LinkPlacement placement)
    : placement_(std::move(placement)) {
  wanted_.emplace_back(placement_.entry_symbol);
  for (const LinkInput& input : inputs) {
    if (input.bytes.starts_with(llvm::object::ArchiveMagic)) {
      add_archive(input);
    } else {
      add_object(input.name, input.bytes, /*from_archive=*/false);
    }
  }
  for (; !wanted_.empty(); wanted_.pop_front()) add_member_for(wanted_.front());
}

Symbol& Program::global(llvm::StringRef name) {
  const auto [entry, is_new] = globals_by_name_.try_emplace(name);
  if (is_new) entry->second = &globals_.emplace_back(Symbol{.name = entry->first()});
  return *entry->second;
}

void Program::add_archive(const LinkInput& input) {
  const auto& archive = *archives_.emplace_back(
      checked(llvm::object::Archive::create({input.bytes, input.name}), input.name));
  if (!archive.hasSymbolTable() && !archive.isEmpty()) {
    throw InputError("the archive '{}' has no index; make it with 'llvm-ar rcs'", input.name);
  }
  if (archive.hasSymbolTable() && !has_sound_index(archive)) {
    refuse_damaged(input.name, "its index is cut short or not in the GNU format");
  }
  for (const auto& symbol : archive.symbols()) {
    offers_.try_emplace(symbol.getName(), Offer{&input, symbol});
  }
}

void Program::add_member_for(llvm::StringRef name) {
  const auto found = offers_.find(name);
  if (global(name).is_defined() || found == offers_.end()) return;
  const Offer offer = found->second;
  offers_.erase(found);
  const std::string& archive = offer.archive->name;
  const auto member = checked(offer.symbol.getMember(), archive);
  const llvm::StringRef bytes = checked(member.getBuffer(), archive);
  if (!lies_in(*member.getParent(), bytes)) refuse_damaged(archive, "it is cut short");
  add_object(fmt::format("{}({})", archive, checked(member.getName(), archive).str()), bytes,
             /*from_archive=*/true);
}

void Program::add_object(std::string name, std::string_view bytes, bool from_archive) {
  InputObject& object = objects_.emplace_back(std::move(name), bytes, from_archive);
  for (const ComdatGroup& group : object.groups) {
    if (group_signatures_.insert(group.signature).second) continue;
    for (InputSection* member : group.members) member->area = Area::Dropped;
  }
  for (const Symbol& symbol : object.symbols) {
    if (symbol.is_local()) {
      object.resolved.push_back(&symbol);
      continue;
    }
    Symbol& known = global(symbol.name);
    object.resolved.push_back(&known);
    if (!symbol.is_defined()) {
      if (symbol.binding != llvm::ELF::STB_WEAK) wanted_.push_back(symbol.name);
    } else if (symbol.section == nullptr || symbol.section->area != Area::Dropped) {
      define(known, symbol, object);
    }
  }
}

void Program::define(Symbol& known, const Symbol& definition, const InputObject& object) {
  // A program may replace one function of a library's member and still use the others.
  if (object.from_archive && known.section != nullptr && !known.section->object->from_archive &&
      known.strength == Strength::Strong) {
    return;
  }
  if (definition.strength > known.strength) {
    known = definition;
  } else if (definition.strength == Strength::Strong) {
    duplicates_.push_back({known, definition});
  } else if (definition.strength == Strength::Common && known.strength == Strength::Common) {
    known.size = known.section->size = std::max(known.size, definition.size);
    known.section->alignment = std::max(known.section->alignment, definition.section->alignment);
  }
}

WholeProgram Program::as_whole() const {
  WholeProgram whole{.parts = {}, .visible = {placement_.entry_symbol}};
  llvm::StringMap<int> offered;
  for (const auto& archive : archives_) {
    for (const auto& symbol : archive->symbols()) ++offered[symbol.getName()];
  }
  for (const InputObject& object : objects_) {
    const bool merged = !object.ir.empty();
    if (merged) whole.parts.push_back({object.name, {object.ir.data(), object.ir.size()}});
    for (const auto& [symbol, chosen] : llvm::zip(object.symbols, object.resolved)) {
      if (symbol.is_local()) continue;
      // The optimiser may call more of a library, and so reach a program's replacement for a part.
      const bool replaces = offered.lookup(symbol.name) > (object.from_archive ? 1 : 0);
      const bool for_host = is_variable(symbol) && !object.from_archive;
      if (!merged || for_host || (symbol.is_defined() && replaces)) {
        whole.visible.insert(symbol.name.str());
      }
      if (merged && symbol.strength == Strength::Strong && symbol.section != chosen->section) {
        whole.parts.back().replaced.push_back(symbol.name.str());
      }
    }
  }
  return whole;
}

void Program::mark_live_sections() {
  Reachability reachable;
  reachable.keep(global(placement_.entry_symbol).section);
  for (const Symbol& symbol : globals_) {
    if (is_variable(symbol) && !symbol.section->object->from_archive)
      reachable.keep(symbol.section);
  }
  // These need addresses, by which the message finds their source lines.
  for (const auto& [first, second] : duplicates_) {
    reachable.keep(first.section);
    reachable.keep(second.section);
  }
  for (InputObject& object : objects_) {
    for (InputSection& section : object.sections) {
      if (section.retained) reachable.keep(&section);
    }
  }
  reachable.follow_references();

  for (InputObject& object : objects_) {
    if (std::ranges::none_of(object.sections, &InputSection::live)) continue;
    for (InputSection& section : object.sections) section.live |= section.area == Area::Debug;
  }
}

}  // namespace paag::linker
