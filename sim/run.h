// What goes into a run of the chip, and what comes out.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "isa/source_map.h"
#include "sim/counters.h"
#include "sim/observer.h"
#include "support/types.h"

namespace paag {

enum class Mode : uint8_t { Simd, Mimd };
enum class Engine : uint8_t { Fast, Reference };
enum class Stream : uint8_t { Output, Error };

inline constexpr Cycle kMostCycles = Cycle{1} << 44;

// How the fast engine translates. Nothing here changes a result.
struct TranslationOptions {
  uint32_t hot_count = 8000;           // runs of a loop before it is translated
  std::filesystem::path cache_folder;  // empty for none
};

class OuterMemory;

struct RunOptions {
  Mode mode = Mode::Mimd;
  uint32_t threads = 1;
  Engine engine = Engine::Fast;
  Cycle max_cycles = kMostCycles;
  TranslationOptions translation;
  Observer* observer = nullptr;
  bool check_races = false;        // which the Device does, as the observer
  bool takes_jobs = false;         // from a host library
  bool keeps_job_launches = true;  // for the RunResult; else each JobResult alone has its own

  // With this the chip is part of a user's SystemC simulation, and starts none of its own.
  OuterMemory* outer_memory = nullptr;
};

// The world outside the chip. Calls come in the order of simulated time, and must not throw.
class Host {
 public:
  static constexpr int kSerial = -1;

  virtual ~Host() = default;
  virtual void write(int worker, Stream stream, std::string_view text) = 0;
  virtual size_t read(std::span<char> buffer) = 0;
  virtual void launch_ended() = 0;

  // Called between epochs; false interrupts the run.
  virtual bool keep_going(Cycle now) = 0;
};

// A PE that a stop has something to say about: "<PE> <action> (<source line>)<remark>".
struct Witness {
  PeCoord pe;
  ThreadState thread;
  std::string action;
  std::string remark;
  bool at_barrier = false;
  std::optional<PeCoord> awaited{};         // the other end of the channel that holds it up
  std::optional<uint32_t> thread_number{};  // if the PE has several
};

struct Stop {
  enum class Cause : uint8_t { Exit, Fault, Deadlock, CycleBound, Interrupt, Race };

  Cause cause = Cause::Exit;
  Cycle cycle = 0;
  uint8_t exit_status = 0;
  std::vector<Witness> witnesses;
};

struct LaunchRecord {
  Address entry = 0;
  Mode mode = Mode::Mimd;
  Cycle begin = 0;
  Cycle cycles = 0;
  Counters counters;
  Place place{};
  uint32_t threads = 1;
  bool operator==(const LaunchRecord&) const = default;
};

struct RegionRecord {
  uint64_t entries = 0;
  Cycle cycles = 0;  // during which some worker was inside
  Counters counters;
  bool operator==(const RegionRecord&) const = default;
};

struct Statistics {
  Cycle cycles = 0;
  Counters total;
  std::vector<Counters> pes;
  std::vector<LaunchRecord> launches;
  std::map<std::string, RegionRecord> regions;
  uint64_t dram_row_misses = 0;
  bool operator==(const Statistics&) const = default;
};

// How much of the work the fast engine's translations did.
struct TranslationReport {
  uint64_t compiled = 0;
  uint64_t from_cache = 0;
  uint64_t instructions = 0;  // retired in translated code
};

struct RunResult {
  Stop stop;
  Statistics statistics;
  TranslationReport translation;
};

struct JobResult {
  std::optional<Stop> stop;  // if the run has stopped instead of asking for another job
  uint32_t answer = 0;
  Cycle begin = 0;
  Cycle cycles = 0;
  Counters counters;
  std::vector<LaunchRecord> launches;
};

}  // namespace paag
