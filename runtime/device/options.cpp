#include "runtime/device/options.h"

#include <fmt/format.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <boost/program_options.hpp>
#include <set>
#include <sstream>

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace paag {
namespace {

namespace po = boost::program_options;
using Words = std::vector<std::string>;

po::options_description declare_options(std::span<const ExtraOption> extra) {
  const auto one = [](const char* name) { return po::value<std::string>()->value_name(name); };
  const auto many = [](const char* name) { return po::value<Words>()->value_name(name); };
  po::options_description options("options", 100);
  for (const ExtraOption& option : extra) {
    if (option.value_name == nullptr) {
      options.add_options()(option.name, option.help);
    } else {
      options.add_options()(option.name, one(option.value_name), option.help);
    }
  }
  // clang-format off
  options.add_options()
      ("mode", one("simd|mimd"), "the mode of every launch that does not choose its own (mimd)")
      ("pes", one("RxC"), "rows and columns of PEs, from 1x1 to 64x64 (4x4)")
      ("threads", one("N"), "threads per PE in MIMD launches that do not choose (1)")
      ("mapping", one("auto|data|pipeline|combined"), "for OpenVX and rendering (auto)")
      ("config", many("FILE.toml"), "read settings; later files, --set and --pes override it")
      ("set", many("KEY=VALUE"), "change one setting")
      ("print-config", "print all settings in the form that --config reads, and exit")
      ("in", many("SYMBOL=FILE"), "fill a paag_image or paag_buffer before main")
      ("out", many("SYMBOL=FILE"), "save one after the program has exited with status 0")
      ("stats", one("FILE.json"), "write every counter")
      ("report", one("FILE.html"), "write a page that shows where the cycles went")
      ("trace", one("FILE"), "write a timeline for Perfetto (.json), waves (.vcd) or every instruction (.log)")
      ("trace-cycles", one("FIRST:LAST"), "trace only these cycles; either may be left out")
      ("trace-pes", one("R,C[:R,C]"), "trace only this PE, or the rectangle between two")
      ("technology", one("FILE.toml"), "other figures for the estimates of energy and area")
      ("print-technology", "print those figures and their sources, and exit")
      ("engine", one("fast|reference"), "both give the same output and counters (fast)")
      ("max-cycles", one("N"), "stop with status 124 after this many cycles")
      ("check-races", "report PEs that touch the same bytes in no order; status 122")
      ("debug", "run under the debugger (paag-sim alone)")
      ("quiet,q", "print no summary and no progress")
      ("help,h", "print this")
      ("version", "print the version");
  // clang-format on
  return options;
}

po::variables_map read_words(const Words& words, const po::options_description& options,
                             Words& files) {
  try {
    const po::parsed_options parsed =
        po::command_line_parser(words)
            .options(options)
            .style(po::command_line_style::unix_style ^ po::command_line_style::allow_guessing)
            .run();
    files = po::collect_unrecognized(parsed.options, po::include_positional);
    po::variables_map given;
    po::store(parsed, given);
    return given;
  } catch (const po::unknown_option& error) {
    Words names;
    for (const auto& option : options.options()) names.push_back("--" + option->long_name());
    const std::string typed = error.get_option_name().substr(0, error.get_option_name().find('='));
    const std::string nearest =
        suggestion(typed, std::vector<std::string_view>(names.begin(), names.end()));
    throw InputError("unknown option '{}'{}", typed, nearest.empty() ? "; see --help" : nearest);
  } catch (const po::error& error) {
    throw InputError("{}; see --help", error.what());
  }
}

std::pair<std::string, std::string> split(std::string_view option, const std::string& text,
                                          std::string_view separators, std::string_view form) {
  const size_t at = text.find_first_of(separators);
  if (at == 0 || at == std::string::npos || at + 1 == text.size()) {
    throw InputError("{} takes {}, not '{}'", option, form, text);
  }
  return {text.substr(0, at), text.substr(at + 1)};
}

template <class Choice>
Choice choose(std::string_view option, const std::string& text, Choice last) {
  std::vector<std::string_view> names;
  for (int number = 0; number <= static_cast<int>(last); ++number) {
    if (names.emplace_back(name_of(Choice(number))) == text) return Choice(number);
  }
  throw InputError("{} must be {} or {}, not '{}'", option,
                   fmt::join(names.begin(), names.end() - 1, ", "), names.back(), text);
}

Words all_of(const po::variables_map& given, const char* name) {
  return given.contains(name) ? given[name].as<Words>() : Words{};
}

std::optional<std::string> one_of(const po::variables_map& given, const char* name) {
  return given.contains(name) ? std::optional(given[name].as<std::string>()) : std::nullopt;
}

Settings read_settings(const po::variables_map& given) {
  Settings settings;
  for (const std::string& file : all_of(given, "config")) apply_settings_file(settings, file);
  for (const std::string& assignment : all_of(given, "set")) {
    const auto [key, value] = split("--set", assignment, "=", "KEY=VALUE");
    apply_setting(settings, key, value);
  }
  if (const auto shape = one_of(given, "pes")) {
    const auto [rows, cols] = split("--pes", *shape, "xX", "rows and columns, such as 4x4");
    try {
      apply_setting(settings, "array.rows", rows);
      apply_setting(settings, "array.cols", cols);
    } catch (const InputError& error) {
      throw InputError("--pes {}: {}", *shape, error.what());
    }
  }
  check_settings(settings);
  return settings;
}

RunOptions read_run_options(const po::variables_map& given, const Settings& settings) {
  RunOptions run;
  run.check_races = given.contains("check-races");
  if (const auto threads = one_of(given, "threads")) {
    const uint64_t count = parse_count(*threads).value_or(0);
    if (count == 0 || count > settings.usable_threads()) {
      throw InputError("--threads must be from 1 to {}, not '{}': {}", settings.usable_threads(),
                       *threads, settings.describe_thread_limit());
    }
    run.threads = count;
  }
  if (const auto mode = one_of(given, "mode")) {
    run.mode = choose("--mode", *mode, Mode::Mimd);
  }
  if (const auto engine = one_of(given, "engine")) {
    run.engine = choose("--engine", *engine, Engine::Reference);
  }
  if (const auto bound = one_of(given, "max-cycles")) {
    run.max_cycles = parse_count(*bound).value_or(0);
    if (run.max_cycles == 0 || run.max_cycles > kMostCycles) {
      throw InputError("--max-cycles must be a whole number from 1 to {}, not '{}'", kMostCycles,
                       *bound);
    }
  }
  if (const auto caches = cache_folder(); !caches.empty()) {
    run.translation.cache_folder = caches / "translations";
  }
  return run;
}

std::vector<Binding> read_bindings(const po::variables_map& given, const char* name) {
  std::vector<Binding> bindings;
  for (const std::string& text : all_of(given, name)) {
    const auto [symbol, file] = split(std::string("--") + name, text, "=", "SYMBOL=FILE");
    bindings.push_back({symbol, file});
  }
  return bindings;
}

Place read_traced_pes(const std::string& text, const Settings& settings) {
  const auto read_corner = [&](llvm::StringRef corner) {
    const auto row = parse_count(corner.split(',').first);
    const auto col = parse_count(corner.split(',').second);
    if (!row || !col) {
      throw InputError("--trace-pes takes ROW,COL or two corners, such as 0,0:1,3, not '{}'", text);
    }
    if (*row >= settings.array_rows || *col >= settings.array_cols) {
      throw InputError("--trace-pes {}: the array's PEs go from 0,0 to {},{}", text,
                       settings.array_rows - 1, settings.array_cols - 1);
    }
    return PeCoord{static_cast<int>(*row), static_cast<int>(*col)};
  };
  const size_t colon = text.find(':');
  const PeCoord one = read_corner(text.substr(0, colon));
  const PeCoord other = colon == std::string::npos ? one : read_corner(text.substr(colon + 1));
  return Place::between({std::min(one.row, other.row), std::min(one.col, other.col)},
                        {std::max(one.row, other.row), std::max(one.col, other.col)});
}

// A library's program may change its folder before these are written.
Recording read_recording(const po::variables_map& given, const Settings& settings) {
  Recording recording;
  if (const auto file = one_of(given, "report"); file && !file->empty()) {
    recording.report_file = std::filesystem::absolute(*file);
  }
  if (const auto file = one_of(given, "trace")) {
    check_trace_extension(*file);
    recording.trace_file = std::filesystem::absolute(*file);
  } else if (given.contains("trace-cycles") || given.contains("trace-pes")) {
    throw InputError("--trace-cycles and --trace-pes need --trace, to say where the trace goes");
  }
  if (const auto range = one_of(given, "trace-cycles")) {
    recording.trace_cycles = parse_cycle_range("--trace-cycles", *range);
  }
  if (const auto pes = one_of(given, "trace-pes")) {
    recording.trace_pes = read_traced_pes(*pes, settings);
  }
  return recording;
}

}  // namespace

void check_result_files(const Options& options, std::vector<std::filesystem::path> outputs,
                        const std::vector<std::filesystem::path>& inputs) {
  namespace fs = std::filesystem;
  std::set<fs::path> taken;
  const auto take = [&](const fs::path& file) {
    return fs::is_other(file) || taken.insert(fs::weakly_canonical(fs::absolute(file))).second;
  };
  std::ranges::for_each(inputs, take);
  outputs.insert(outputs.end(), {options.statistics_file, options.recording.trace_file,
                                 options.recording.report_file});
  for (const fs::path& file : outputs) {
    if (file.empty()) continue;
    check_writable(file);
    if (take(file)) continue;
    throw InputError("'{}' is named twice, so one use would overwrite the other", file.string());
  }
}

CycleRange parse_cycle_range(std::string_view option, const std::string& text) {
  const auto [before, after] = llvm::StringRef(text).split(':');
  const std::optional<uint64_t> first = before.empty() ? 0 : parse_count(before);
  const std::optional<uint64_t> last = after.empty() ? kMostCycles : parse_count(after);
  if (text.find(':') == std::string::npos || !first || !last || *first > *last) {
    throw InputError("{} takes FIRST:LAST, such as 5000:5200, not '{}'", option, text);
  }
  return {std::min(*first, kMostCycles), std::min(*last, kMostCycles) + 1};
}

std::filesystem::path cache_folder() {
  llvm::SmallString<128> caches;
  if (!llvm::sys::path::cache_directory(caches) || caches.empty()) return {};
  return std::filesystem::path(caches.c_str()) / "paag";
}

Options parse_options(std::vector<std::string> words, std::span<const ExtraOption> extra) {
  Options options;
  if (const auto rest = std::ranges::find(words, "--"); rest != words.end()) {
    options.arguments.assign(rest + 1, words.end());
    words.erase(rest, words.end());
  }
  const po::variables_map given = read_words(words, declare_options(extra), options.files);
  for (const ExtraOption& option : extra) {
    const std::string name = llvm::StringRef(option.name).split(',').first.str();
    if (const auto value = one_of(given, name.c_str())) options.extra[name] = *value;
  }
  options.settings = read_settings(given);
  if (const auto file = one_of(given, "technology")) options.technology = read_technology(*file);
  options.run = read_run_options(given, options.settings);
  options.mode_given = given.contains("mode");
  options.mapping =
      choose("--mapping", one_of(given, "mapping").value_or("auto"), Mapping::Combined);
  options.inputs = read_bindings(given, "in");
  options.outputs = read_bindings(given, "out");
  options.statistics_file = one_of(given, "stats").value_or("");
  options.recording = read_recording(given, options.settings);
  options.debug = given.contains("debug");
  options.print_config = given.contains("print-config");
  options.print_technology = given.contains("print-technology");
  options.quiet = given.contains("quiet");
  options.help = given.contains("help");
  options.version = given.contains("version");
  options.run.lists_launches = !options.statistics_file.empty() || options.recording.is_wanted();
  return options;
}

std::string describe_options(std::span<const ExtraOption> extra) {
  return (std::ostringstream() << declare_options(extra)).str();
}

std::string_view name_of(Engine engine) { return engine == Engine::Fast ? "fast" : "reference"; }
std::string_view name_of(Mapping mapping) {
  constexpr std::array<std::string_view, 4> kNames{"auto", "data", "pipeline", "combined"};
  return kNames.at(static_cast<size_t>(mapping));
}

}  // namespace paag
