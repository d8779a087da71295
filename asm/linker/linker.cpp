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

std::string link_program(Program& program) {
  const Symbol& entry = program.global(program.placement().entry_symbol);
  if (entry.section == nullptr || entry.section->area != Area::Text ||
      entry.offset >= entry.section->size) {
    throw InputError("no instruction has the global label '{}', at which a program begins",
                     program.placement().entry_symbol);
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

}  // namespace
}  // namespace linker

std::string link(const std::vector<LinkInput>& inputs, const LinkOptimiser& optimise,
                 const LinkPlacement& placement) {
  linker::Program program(inputs, placement);
  std::string executable = linker::link_program(program);
  const auto has_ir = [](const linker::InputObject& object) { return !object.ir.empty(); };
  if (!optimise || llvm::none_of(program.objects(), has_ir)) return executable;

  std::vector<LinkInput> optimised{{"the optimised program", optimise(program.as_whole())}};
  for (const LinkInput& input : inputs) {
    const bool merged = llvm::any_of(program.objects(), [&](const linker::InputObject& object) {
      return has_ir(object) && !object.from_archive && object.bytes == input.bytes;
    });
    if (!merged) optimised.push_back(input);
  }
  linker::Program again(optimised, placement);
  return linker::link_program(again);
}

}  // namespace paag
