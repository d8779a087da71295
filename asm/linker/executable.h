// Writes the ELF file around the laid-out sections.
#pragma once

#include <string>

#include "asm/linker/layout.h"

namespace paag::linker {

// The sections' bytes are those of the inputs, not yet relocated.
std::string write_executable(const Program& program, const Layout& layout, uint32_t entry);

}  // namespace paag::linker
