// Compiles the workloads that are given as sources, once for each distinct set of flags.
#pragma once

#include <filesystem>
#include <map>

#include "tools/paag-sweep/words.h"

namespace paag::sweep {

struct Build {
  Words arguments;      // of paag-cc
  std::string machine;  // a settings file's text, or empty

  auto operator<=>(const Build&) const = default;
};

class Builds {
 public:
  struct Result {
    std::filesystem::path elf;  // named after its contents
    std::string error;          // if there is none
  };

  Builds(std::filesystem::path folder, size_t at_once)
      : folder_(std::move(folder)), at_once_(at_once) {}

  // Those that this process has not made yet. Nothing older is trusted, since any header may have
  // changed; it is the ELF that decides whether a result still holds.
  void make(std::span<const Build> wanted, bool quiet);

  const Result& result_of(const Build& build) const { return results_.at(build); }

 private:
  std::filesystem::path folder_;
  size_t at_once_;
  std::map<Build, Result> results_;
};

}  // namespace paag::sweep
