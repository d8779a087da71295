// What goes into a run of the chip, and what comes out.
#pragma once

#include <array>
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
  struct Thresholds {
    uint32_t hot_count;     // runs of a loop before it is translated
    uint32_t refine_count;  // of a draft's instructions, on average, before it is refined
  };

  // Each step is taken when waiting for it has cost about as much as it does.
  Thresholds mimd{4000, 400'000};
  Thresholds simd{10'000, 70'000};
  std::filesystem::path cache_folder;  // empty for none
  std::vector<Address> breakpoints;    // instructions that are always interpreted
};

class Chip;
class OuterMemory;

// Looks at the chip between two cycles of its choice, which changes no timing.
class Sampler {
 public:
  virtual ~Sampler() = default;
  virtual Cycle next_sample() const = 0;

  // Chip::cycles_run() is that cycle, or the first after it at which the run could pause.
  virtual void sample(Chip& chip) = 0;
};

// Where a PE stands between two cycles.
struct Position {
  Address pc = 0;                      // of its next instruction; 0 if it has no work
  Counter doing = Counter::IdleStall;  // the stall that it is in, or Issues if it makes an attempt
};

struct RunOptions {
  Mode mode = Mode::Mimd;
  uint32_t threads = 1;
  Engine engine = Engine::Fast;
  Cycle max_cycles = kMostCycles;
  TranslationOptions translation;
  Observer* observer = nullptr;
  Sampler* sampler = nullptr;
  bool check_races = false;    // which the Device does, as the observer
  bool takes_jobs = false;     // from a host library
  bool loads_code = false;     // between jobs; its program has no variables
  bool lists_launches = true;  // else memory does not grow with their number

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

// Launches, summed by body and mode.
struct LaunchTotals {
  struct Body {
    Cycle cycles = 0;
    Counters counters;
    uint64_t times = 0;
    bool operator==(const Body&) const = default;
  };

  // In the order of their beginnings.
  void add(std::span<const LaunchRecord> launches) {
    for (const LaunchRecord& launch : launches) {
      const Cycle from = std::max(end, launch.begin);
      end = std::max(from, launch.begin + launch.cycles);
      cycles += end - from;
      Body& body = bodies[{launch.entry, launch.mode}];
      body.cycles += launch.cycles;
      body.counters.add(launch.counters);
      ++body.times;
    }
  }
  bool operator==(const LaunchTotals&) const = default;

  Cycle cycles = 0;  // in which any ran
  Cycle end = 0;
  std::map<std::pair<Address, Mode>, Body> bodies;
};

struct RegionRecord {
  uint64_t entries = 0;
  Cycle cycles = 0;  // during which some worker was inside
  Counters counters;
  bool operator==(const RegionRecord&) const = default;
};

enum class Network : uint8_t { Requests, Replies, Messages };

// What has entered a router through one input. A flit occupies the link for a cycle.
struct LinkLoad {
  Network network = Network::Requests;
  PeCoord router;                 // in the grid of clusters
  Direction from = kNoDirection;  // which stands for its own cluster
  uint64_t packets = 0;
  uint64_t flits = 0;
  bool operator==(const LinkLoad&) const = default;
};

struct Traffic {
  std::vector<LinkLoad> links;                    // those that were used
  std::vector<std::array<uint64_t, 4>> channels;  // by PE and Direction: the words sent
  bool operator==(const Traffic&) const = default;
};

struct Statistics {
  Cycle cycles = 0;
  Counters total;
  std::vector<Counters> pes;
  LaunchTotals unlisted;  // the launches before these, without RunOptions::lists_launches
  std::vector<LaunchRecord> launches;
  std::map<std::string, RegionRecord> regions;
  uint64_t dram_row_misses = 0;
  Traffic traffic;
  bool operator==(const Statistics&) const = default;
};

// How much of the work the fast engine's translations did.
struct TranslationReport {
  uint64_t compiled = 0;
  uint64_t from_cache = 0;
  uint64_t streaks = 0;       // in those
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
