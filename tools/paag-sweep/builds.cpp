#include "tools/paag-sweep/builds.h"

#include <llvm/ADT/StringExtras.h>

#include "support/error.h"
#include "support/files.h"
#include "tools/paag-sweep/fingerprints.h"
#include "tools/paag-sweep/processes.h"
#include "tools/paag-sweep/status_line.h"

namespace paag::sweep {
namespace {

std::string first_error(const std::filesystem::path& log) {
  const std::string text = read_file(log);
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    if (line.contains("error: ")) return line.str();
  }
  return last_message(log);
}

}  // namespace

void Builds::make(std::span<const Build> wanted, bool quiet) {
  std::vector<Build> builds;
  for (const Build& build : wanted) {
    if (results_.try_emplace(build).second) builds.push_back(build);
  }
  if (builds.empty()) return;
  create_directories(folder_);
  const std::string compiler = find_program("paag-cc");
  const auto draft = [&](size_t index, const char* extension) {
    return folder_ / fmt::format("draft-{}.{}", index, extension);
  };
  StatusLine line(quiet);
  size_t made = 0;
  run_processes(
      builds.size(), at_once_,
      [&](size_t index) {
        Process process{.words = {compiler, "-o", draft(index, "elf")},
                        .errors = draft(index, "log")};
        if (!builds[index].machine.empty()) {
          write_file(draft(index, "toml"), builds[index].machine);
          append(process.words, {"--config", draft(index, "toml")});
        }
        append(process.words, builds[index].arguments);
        return process;
      },
      [&](size_t index, Ending ending) {
        Result& result = results_[builds[index]];
        if (ending.status != 0) {
          result.error = "it does not compile: " + first_error(draft(index, "log"));
        } else {
          result.elf = folder_ / (hash_of({read_file(draft(index, "elf"))}) + ".elf");
          // Replacing an equal file would look like a change to the runs that read it.
          if (!exists(result.elf)) rename(draft(index, "elf"), result.elf);
        }
        for (const char* extension : {"elf", "log", "toml"}) remove(draft(index, extension));
        line.show(fmt::format("compiled {} of {} programs", ++made, builds.size()));
      });
}

}  // namespace paag::sweep
