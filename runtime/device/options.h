// The run options, which every program and library that runs the array shares.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "config/settings.h"
#include "sim/run.h"
#include "traces/energy/technology.h"
#include "traces/measures.h"
#include "traces/recording.h"

namespace paag {

// SYMBOL=FILE
struct Binding {
  std::string symbol;
  std::filesystem::path file;
};

// An option of one program alone.
struct ExtraOption {
  const char* name;        // "output,o" gives it a short form too
  const char* value_name;  // null for a flag, whose value is empty
  const char* help;
};

// How a host library spreads its work over the PEs.
enum class Mapping : uint8_t { Auto, Data, Pipeline, Combined };

struct Options {
  Settings settings;
  Technology technology;
  RunOptions run;
  bool mode_given = false;
  Mapping mapping = Mapping::Auto;
  std::vector<Binding> inputs;
  std::vector<Binding> outputs;
  std::filesystem::path statistics_file;  // empty for none
  Recording recording;
  bool debug = false;
  bool print_config = false;
  bool print_technology = false;
  bool quiet = false;
  bool help = false;
  bool version = false;
  std::map<std::string, std::string> extra;
  std::vector<std::string> files;      // the words that are no options
  std::vector<std::string> arguments;  // the words after --
};

// Throws InputError.
Options parse_options(std::vector<std::string> words, std::span<const ExtraOption> extra = {});

std::string describe_options(std::span<const ExtraOption> extra = {});

// Refuses --stats, --trace, --report and `outputs` if they cannot be written, or would overwrite
// each other or one of `inputs`.
void check_result_files(const Options& options, std::vector<std::filesystem::path> outputs = {},
                        const std::vector<std::filesystem::path>& inputs = {});

// FIRST:LAST, both included; one that is left out is the run's own. Throws InputError.
CycleRange parse_cycle_range(std::string_view option, const std::string& text);

// Our folder under XDG_CACHE_HOME; empty if the user has none.
std::filesystem::path cache_folder();

std::string_view name_of(Engine engine);
std::string_view name_of(Mapping mapping);

}  // namespace paag
