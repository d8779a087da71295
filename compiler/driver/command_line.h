// What paag-cc was asked to do. The options are clang's, read with clang's table.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace paag {

// Where the work stops.
enum class Stage : uint8_t { Preprocess, Check, Assembly, Object, Executable };

struct CompilerInput {
  enum Kind : uint8_t { Source, Assembly, PreprocessedAssembly, Binary, Library };

  Kind kind;
  std::string name;           // a path, "-", or the NAME of -lNAME
  std::string language = {};  // of -x
};

struct CommandLine {
  std::vector<CompilerInput> inputs;
  Stage stage = Stage::Executable;
  std::optional<std::string> output;
  std::optional<std::string> config;
  std::optional<std::string> pipeline_dot;
  std::vector<std::string> clang_options;
  std::vector<std::string> include_folders;
  std::vector<std::string> library_folders;
  std::optional<bool> link_time_optimisation;  // -flto or -fno-lto
  bool help = false;
  bool version = false;
  bool emit_llvm = false;
  bool line_tables = true;
  bool standard_headers = true;
  bool standard_library = true;
  bool fuse_channels = false;
  bool pipelines = true;
};

// Throws InputError for an option that is unknown, incomplete or not for this machine.
CommandLine parse_command_line(std::span<const char* const> arguments);

extern const char* const kCompilerUsage;

}  // namespace paag
