// The assembler, in process.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace paag {

struct AssemblerOptions {
  bool line_info = true;                     // unless the source has .file and .loc of its own
  std::vector<std::string> include_folders;  // for .include and .incbin
};

// Gives the bytes of an ELF object. Throws InputError with file, line and cause of each mistake.
std::string assemble(std::string_view source, const std::string& file_name,
                     const AssemblerOptions& options = {});

}  // namespace paag
