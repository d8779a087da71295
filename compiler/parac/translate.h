// Translates ParaC to OpenCL C and host C. docs/parac.md describes the language and its limits.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/parac/target.h"

namespace paag::parac {

inline constexpr size_t kLargestSource = 1 << 20;

// How each file that we write begins.
inline constexpr std::string_view kNotice = "// Written by paag-parac";

struct Options {
  Target target = paag_target({});
  Optimisations optimisations = {};
  std::vector<std::string> include_folders = {};
  std::vector<std::string> macros = {};  // NAME or NAME=VALUE
};

struct File {
  std::string name;
  std::string text;
};

struct Translation {
  std::vector<File> files;
  std::string report;  // a line for each loop
};

// Opens no file but those that the source includes. Throws InputError, naming the user's line.
Translation translate(std::string_view source, const std::string& file_name,
                      const Options& options = {});

}  // namespace paag::parac
