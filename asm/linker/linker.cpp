#include "asm/linker/linker.h"

#include "asm/linker/executable.h"
#include "asm/linker/layout.h"
#include "asm/linker/problems.h"
#include "asm/linker/program.h"
#include "asm/relocation.h"

namespace paag {
namespace linker {
namespace {

// What debug data says in place of a dropped address. DWARF 4's lists give all ones a meaning.
int64_t tombstone_for(const InputSection& section) {
  return section.name == ".debug_ranges" || section.name == ".debug_loc" ? 1 : -1;
}

void relocate(const InputSection& section, std::string& executable, Problems& problems) {
  for (const Elf::Rela& entry : section.relocations) {
    const auto relocation = static_cast<Relocation>(entry.getType(false));
    const Symbol& target = section.object->target_of(entry);
    const Symbol& reference = section.object->symbols[entry.getSymbol(false)];
    const Place place{&section, entry.r_offset};

    int64_t value = int64_t{target.address()} + entry.r_addend;
    if (field_of(relocation).relative) value -= section.address + place.offset;
    if (section.area == Area::Debug) {
      if (target.is_dropped() || reference.is_dropped()) value = tombstone_for(section);
    } else if (target.is_dropped()) {
      problems.add_bad_reference(target, place, "its section is not part of the program");
    } else if (!target.is_defined() && !target.is_local() &&
               reference.binding != llvm::ELF::STB_WEAK) {
      problems.add_undefined(target, place);
      continue;
    }
    const std::string cause =
        apply_relocation(relocation, value, &executable[section.file_offset + place.offset]);
    if (!cause.empty()) problems.add_bad_reference(target, place, cause);
  }
}

}  // namespace
}  // namespace linker

std::string link(const std::vector<LinkInput>& inputs) {
  using namespace linker;
  Program program(inputs);
  const Symbol& entry = program.global(kEntrySymbol);
  if (entry.section == nullptr || entry.section->area != Area::Text ||
      entry.offset >= entry.section->size) {
    throw InputError("no instruction has the global label '_start', at which a program begins");
  }
  program.mark_live_sections();
  const Layout layout = lay_out(program);
  std::string executable = write_executable(program, layout, entry.address());

  Problems problems;
  for (const auto& [first, second] : program.duplicates()) problems.add_duplicate(first, second);
  for (const OutputSection& output : layout.sections) {
    for (const InputSection* section : output.members) relocate(*section, executable, problems);
  }
  problems.report(executable);
  return executable;
}

}  // namespace paag
