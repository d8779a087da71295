// Gives each live section its address and its place in the executable.
#pragma once

#include <cstdint>
#include <vector>

#include "asm/linker/program.h"

namespace paag::linker {

struct OutputSection {
  llvm::StringRef name;
  Area area;
  std::vector<InputSection*> members = {};
  uint32_t alignment = 1;
  uint32_t address = 0;
  uint32_t size = 0;
  uint64_t file_offset = 0;
};

struct Segment {
  uint32_t flags;
  uint32_t address;
  uint32_t file_size;
  uint32_t memory_size;
};

struct Layout {
  std::vector<OutputSection> sections;  // numbered from 1
  std::vector<Segment> segments;
  uint32_t code_address = 0;
  uint64_t file_size = 0;

  // The file holds a page of headers, then the image of memory from the code's page on.
  uint64_t file_offset_of(uint32_t address) const;
};

// Also defines the symbols by which start-up code finds constructors and thread-locals.
Layout lay_out(Program& program);

}  // namespace paag::linker
