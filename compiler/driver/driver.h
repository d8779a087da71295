// Takes a command line's inputs through the compiler, the assembler and the linker.
#pragma once

#include <filesystem>

#include "compiler/driver/command_line.h"

namespace paag {

// `sysroot` holds the device's include/ and lib/. Throws InputError or CompileError; the outputs of
// the steps that failed are then as they were.
void build(const CommandLine& command, const std::filesystem::path& sysroot);

}  // namespace paag
