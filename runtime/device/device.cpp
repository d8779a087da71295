#include "runtime/device/device.h"

#include <algorithm>
#include <utility>

#include "support/error.h"
#include "support/text.h"
#include "traces/race_checker.h"

namespace paag {
namespace {

constexpr size_t kMostWitnesses = 16;

struct CauseInfo {
  std::string_view name;
  int status;
};

// In the order of Stop::Cause.
constexpr std::array<CauseInfo, 6> kCauses{{{"exit", 0},
                                            {"fault", 122},
                                            {"deadlock", 123},
                                            {"cycle bound", 124},
                                            {"interrupt", 130},
                                            {"race", 122}}};

RunOptions watched_by(RunOptions options, RaceChecker* races, RunRecorder& recorder) {
  if (options.sampler == nullptr) options.sampler = &recorder;
  if (races == nullptr) return options;
  if (options.observer != nullptr)
    throw InputError("--check-races cannot watch this run; use it with paag-sim");
  options.observer = races;
  return options;
}

}  // namespace

Device::Device(const Settings& settings, const RunOptions& options, Program program, Host& host)
    : settings_(settings),
      program_(std::move(program)),
      races_(options.check_races ? std::make_unique<RaceChecker>(settings) : nullptr),
      recorder_(settings_, program_, races_ ? races_.get() : options.observer),
      chip_(settings, program_, watched_by(options, races_.get(), recorder_), host) {}

Device::~Device() = default;

RunResult Device::with_races(RunResult result) const {
  if (races_ && races_->found_any() && result.stop.cause == Stop::Cause::Exit)
    result.stop.cause = Stop::Cause::Race;
  return result;
}

const Program::Symbol& Device::global(std::string_view name) const {
  std::vector<std::string_view> names;
  for (const Program::Symbol& symbol : program_.symbols()) {
    if (!symbol.is_global_data) continue;
    if (symbol.name == name) return symbol;
    names.push_back(symbol.name);
  }
  const std::string nearest = suggestion(name, names);
  throw InputError("'{}' has no global variable '{}'{}", program_.name(), name,
                   nearest.empty() ? "; it must be neither static nor const" : nearest);
}

Address Device::allocate(uint64_t size, std::string_view what) {
  if (const std::optional<Address> address = chip_.memory().grow_heap(size)) return *address;
  throw InputError("{} needs {} bytes, more than is left of memory.heap_mib = {}", what,
                   with_commas(size), settings_.memory_heap_mib);
}

void Device::copy_in(Address address, std::string_view bytes) {
  PAAG_CHECK(bytes.empty() || chip_.memory().writable(address, bytes.size()));
  std::ranges::copy(bytes, reinterpret_cast<char*>(chip_.memory().at(address)));
}

void Device::copy_in(Address address, std::span<const uint32_t> words) {
  copy_in(address, {reinterpret_cast<const char*>(words.data()), words.size_bytes()});
}

std::string_view Device::copy_out(Address address, uint64_t size, std::string_view what) {
  if (size != 0 && !chip_.memory().readable(address, size)) {
    throw InputError("{} has {} bytes at {:#x}, where there is no memory", what, with_commas(size),
                     address);
  }
  return {reinterpret_cast<const char*>(chip_.memory().at(address)), size};
}

void Device::record(const Recording& recording, const Technology& technology) {
  if (recording.is_wanted()) recorder_.start(chip_, recording, technology);
}

void Device::save_recording(const RunResult& result) {
  // If the RTL ran in this chip's place, the co-simulator has saved it.
  if (!recorder_.recording().is_wanted() || chip_.cycles_run() == 0) return;
  recorder_.finish(chip_, result.statistics,
                   result.stop.cause == Stop::Cause::Exit
                       ? fmt::format("exit with status {}", exit_status(result.stop))
                       : explain(result.stop));
}

Address Device::load_arguments(const std::vector<std::string>& arguments) {
  // The program's name is fixed: the length of a path must not move the heap, and so the cycles.
  constexpr std::string_view kProgramName = "kernel";
  std::vector<uint32_t> words{static_cast<uint32_t>(arguments.size() + 1), 0};
  std::string text = std::string(kProgramName) + '\0';
  for (const std::string& argument : arguments) {
    words.push_back(text.size());
    text += argument + '\0';
  }
  const uint32_t table_bytes = (words.size() + 1) * kWordBytes;
  const Address table = allocate(table_bytes + text.size(), "the list of arguments");
  for (uint32_t& word : std::span(words).subspan(1)) word += table + table_bytes;
  copy_in(table, words);
  copy_in(table + table_bytes, text);
  return table;
}

JobResult Device::run_job(uint32_t job) {
  if (!std::exchange(has_started_, true)) chip_.start(load_arguments({}));
  return chip_.run_job(job);
}

std::string Device::explain(const Stop& stop) const {
  if (stop.cause == Stop::Cause::Exit) return "";
  std::string races = races_ ? races_->report(program_) : "";
  if (stop.cause == Stop::Cause::Race) return races;
  std::string text = fmt::format("{} at cycle {}:", name_of(stop.cause), with_commas(stop.cycle));
  const SourceMap sources(program_);
  const size_t shown = std::min(stop.witnesses.size(), kMostWitnesses);
  for (const Witness& witness : std::span(stop.witnesses).first(shown)) {
    const auto read_word = [&](Address address) { return chip_.peek(witness.pe, address); };
    text += fmt::format(
        "{}{}{} {} ({}){}", &witness == stop.witnesses.data() ? " " : "\n  ", name_of(witness.pe),
        witness.thread_number ? fmt::format(" thread {}", *witness.thread_number) : "",
        witness.action, sources.describe(witness.thread, read_word), witness.remark);
  }
  if (shown < stop.witnesses.size()) {
    text += fmt::format("\n  and {} more workers", with_commas(stop.witnesses.size() - shown));
  }
  return races.empty() ? text : text + "\n  " + races;
}

int exit_status(const Stop& stop) {
  return stop.cause == Stop::Cause::Exit ? stop.exit_status
                                         : kCauses.at(static_cast<size_t>(stop.cause)).status;
}

std::string_view name_of(Stop::Cause cause) { return kCauses.at(static_cast<size_t>(cause)).name; }

}  // namespace paag
