// The C and C++ compiler.

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/ErrorHandling.h>

#include <cstdio>
#include <cstdlib>

#include "compiler/driver/driver.h"
#include "compiler/driver/front_end.h"
#include "support/error.h"
#include "support/installation.h"
#include "tools/memory_limit.h"

namespace {

int refuse(const char* message) {
  std::fprintf(stderr, "paag-cc: %s\n", message);
  return paag::kRefusedStatus;
}

}  // namespace

int main(int argc, char** argv) {
  llvm::install_fatal_error_handler(
      [](void*, const char* reason, bool) { std::_Exit(refuse(reason)); });
  paag::limit_memory();
  // These name the host's headers, and clang would search them before the device's.
  for (const char* variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) unsetenv(variable);
  try {
    // Build tools put a long command's arguments in a file, and give @FILE.
    llvm::BumpPtrAllocator storage;
    llvm::SmallVector<const char*> arguments(argv + 1, argv + argc);
    if (llvm::Error error = llvm::cl::ExpansionContext(storage, llvm::cl::TokenizeGNUCommandLine)
                                .expandResponseFiles(arguments)) {
      return refuse(toString(std::move(error)).c_str());
    }
    const paag::CommandLine command = paag::parse_command_line(arguments);
    if (command.help) {
      std::fputs(paag::kCompilerUsage, stdout);
    } else if (command.version) {
      std::puts("paag-cc " PAAG_VERSION " (clang " LLVM_VERSION_STRING ")");
    } else {
      paag::build(command, paag::installation_folder() / "sysroot");
    }
    return 0;
  } catch (const paag::CompileError&) {
    return paag::kRefusedStatus;
  } catch (const std::exception& error) {
    return refuse(error.what());
  }
}
