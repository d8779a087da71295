#include "asm/linker/layout.h"

#include <algorithm>
#include <array>
#include <limits>

#include "kernels/abi/machine.h"

namespace paag::linker {
namespace {

using llvm::alignTo;

// String functions read whole words, so data never ends in the middle of one.
constexpr uint32_t kSegmentPadding = 16;

// The loader checks the variables against the scratchpad of the machine at hand.
constexpr uint32_t kScratchpadLimit = PAAG_SCRATCHPAD_BASE + (16 << 20);

constexpr auto kAreaNames =
    std::to_array<llvm::StringLiteral>({".text", ".rodata", ".init_array", ".fini_array", ".tdata",
                                        ".tbss", ".data", ".bss", ".scratchpad"});
static_assert(kAreaNames.size() == static_cast<size_t>(Area::Debug));

// .init_array.N comes in the order of N, and before plain .init_array.
int priority_of(const InputSection* section) {
  if (section->name.starts_with(".preinit_array")) return -1;
  int priority = 0;
  return section->name.rsplit('.').second.getAsInteger(10, priority)
             ? std::numeric_limits<int>::max()
             : priority;
}

class Planner {
 public:
  explicit Planner(Program& program) : program_(program) {
    for (const auto& [number, name] : llvm::enumerate(kAreaNames)) {
      sections_.push_back({.name = name, .area = static_cast<Area>(number)});
    }
    for (InputObject& object : program.objects()) {
      for (InputSection& section : object.sections) {
        if (section.live) add(section);
      }
    }
    for (const Area array : {Area::InitArray, Area::FiniArray}) {
      std::ranges::stable_sort(area(array).members, {}, priority_of);
    }
  }

  Layout plan() {
    place_code();
    place_constants();
    place_variables();
    place(area(Area::Scratchpad), PAAG_SCRATCHPAD_BASE, kScratchpadLimit);
    define_symbols();
    return finish();
  }

 private:
  OutputSection& area(Area which) { return sections_[static_cast<size_t>(which)]; }

  void add(InputSection& section) {
    OutputSection& output = section.area == Area::Debug ? debug(section.name) : area(section.area);
    output.members.push_back(&section);
    output.alignment = std::max(output.alignment, section.alignment);
  }

  OutputSection& debug(llvm::StringRef name) {
    const auto found = std::ranges::find(sections_, name, &OutputSection::name);
    if (found != sections_.end()) return *found;
    return sections_.emplace_back(OutputSection{.name = name, .area = Area::Debug});
  }

  // Gives the end of the section.
  static uint32_t place(OutputSection& output, uint64_t start, uint64_t limit = PAAG_HEAP_LIMIT) {
    uint64_t next = output.address = alignTo(start, output.alignment);
    for (InputSection* member : output.members) {
      member->address = next = alignTo(next, member->alignment);
      next += member->size;
      if (next > limit) {
        throw InputError("{}: '{}' ({} bytes) does not fit: {} must end below address {:#x}",
                         member->object->name, member->name.str(), member->size, output.name.str(),
                         limit);
      }
    }
    output.size = next - output.address;
    return next;
  }

  void add_segment(uint32_t flags, uint32_t start, uint32_t file_end) {
    if (end_ > start) segments_.push_back({flags, start, file_end - start, end_ - start});
  }

  void place_code() {
    OutputSection& text = area(Area::Text);
    for (const InputSection* member : text.members) {
      if (member->size % 4 == 0 && member->alignment <= PAAG_TEXT_BASE) continue;
      throw InputError(
          "{}: '{}' is not whole instructions aligned to at most 64 KiB; data belongs "
          "in .rodata or .data",
          member->object->name, member->name.str());
    }
    const uint32_t start = program_.placement().code_address;
    end_ = place(text, start, PAAG_TEXT_LIMIT - 4);
    add_segment(llvm::ELF::PF_R | llvm::ELF::PF_X, start, end_);
  }

  // Each worker copies the thread-locals' image, which lies here, and clears the rest, by words.
  void place_constants() {
    const uint32_t start = end_ = alignTo(end_, kSegmentPadding);
    for (const Area which : {Area::Constants, Area::InitArray, Area::FiniArray}) {
      end_ = place(area(which), end_);
    }
    OutputSection& image = area(Area::ThreadData);
    OutputSection& zeros = area(Area::ThreadZeros);
    image.size = alignTo(place(image, 0), 4);
    thread_bytes_ = alignTo(place(zeros, image.size), 4);
    image.address = alignTo(end_, 4);
    zeros.address += image.address;
    end_ = alignTo(image.address + image.size, kSegmentPadding);
    add_segment(llvm::ELF::PF_R, start, end_);
  }

  void place_variables() {
    const uint32_t start = alignTo(end_, PAAG_PAGE_BYTES);
    const uint32_t data_end = place(area(Area::Data), start);
    end_ = alignTo(place(area(Area::Zeros), data_end), kSegmentPadding);
    add_segment(llvm::ELF::PF_R | llvm::ELF::PF_W, start, data_end);
  }

  void define_symbols() {
    const auto define = [&](llvm::StringRef name, uint32_t value) {
      Symbol& symbol = program_.global(name);
      if (symbol.is_defined()) return;
      symbol.strength = Symbol::Strength::Strong;
      symbol.offset = value;
    };
    const OutputSection& init = area(Area::InitArray);
    const OutputSection& fini = area(Area::FiniArray);
    const OutputSection& image = area(Area::ThreadData);
    define("__init_array_start", init.address);
    define("__init_array_end", init.address + init.size);
    define("__fini_array_start", fini.address);
    define("__fini_array_end", fini.address + fini.size);
    define("__scratchpad_end", area(Area::Scratchpad).address + area(Area::Scratchpad).size);
    define("__tls_image", image.address);
    define("__tls_image_size", image.size);
    define("__tls_size", thread_bytes_);
    define("__tls_alignment", std::max({8U, image.alignment, area(Area::ThreadZeros).alignment}));
  }

  Layout finish() {
    Layout layout{
        .sections = {}, .segments = segments_, .code_address = program_.placement().code_address};
    layout.file_size = layout.file_offset_of(area(Area::Data).address + area(Area::Data).size);
    std::erase_if(sections_, [](const OutputSection& output) { return output.members.empty(); });
    for (OutputSection& output : sections_) {
      if (output.area == Area::Debug) {
        output.file_offset = layout.file_size;
        layout.file_size += place(output, 0);
      } else if (output.area != Area::Scratchpad) {
        output.file_offset = layout.file_offset_of(output.address);
      }
      const uint32_t origin = output.members.front()->address;
      for (InputSection* member : output.members) {
        member->output_number = layout.sections.size() + 1;
        member->file_offset = output.file_offset + (member->address - origin);
      }
      layout.sections.push_back(std::move(output));
    }
    return layout;
  }

  Program& program_;
  std::vector<OutputSection> sections_;
  std::vector<Segment> segments_;
  uint32_t end_ = 0;
  uint32_t thread_bytes_ = 0;
};

}  // namespace

uint64_t Layout::file_offset_of(uint32_t address) const {
  return address - llvm::alignDown(code_address, uint32_t{PAAG_PAGE_BYTES}) + PAAG_PAGE_BYTES;
}

Layout lay_out(Program& program) { return Planner(program).plan(); }

}  // namespace paag::linker
