// The model of the whole chip, with one program in its memory.
#pragma once

#include <memory>

#include "config/settings.h"
#include "isa/program.h"
#include "sim/memory/main_memory.h"
#include "sim/run.h"

namespace paag {

class Driver;
class Machine;

class Chip {
 public:
  Chip(const Settings& settings, const Program& program, const RunOptions& options, Host& host);
  ~Chip();

  // The host's accesses go straight to DRAM and cost no cycles.
  MainMemory& memory() { return memory_; }

  // Runs the program, once. `arguments` is serial code's special register `argument`.
  RunResult run(Address arguments);

  // The same in parts, which changes no timing. advance_to() simulates the cycles before `limit`,
  // and run_epoch() those up to the epoch's end. They are false once the run has stopped or wants
  // a job.
  void start(Address arguments);
  bool advance_to(Cycle limit);
  bool run_epoch();
  Cycle cycles_run() const { return reached_; }
  const std::optional<Stop>& stop() const { return stop_; }
  RunResult finish();

  // Gives serial code its next job, and runs until it asks for another.
  JobResult run_job(uint32_t job);

  // Between jobs: adds code and constants that lie after all so far. Needs RunOptions::loads_code.
  void load(const Program& part);

  // The word as that PE sees it, if it exists.
  std::optional<uint32_t> peek(PeCoord pe, Address address) const;

  // For a Sampler, or between the parts of a run. They tell of cycles_run(), and PEs are numbered
  // row by row.
  Counters counters_of(uint32_t pe);
  Position position_of(uint32_t pe);
  Traffic traffic() const;
  Machine& machine() { return *machine_; }

  // Replaces the observer. If translated code keeps running, it hears only of what is interpreted.
  void watch(Observer* observer, bool keeps_translating = false);

 private:
  bool is_busy() const;
  std::optional<Stop> find_stop();
  void settle();

  Settings settings_;
  RunOptions options_;
  Host& host_;
  MainMemory memory_;
  std::unique_ptr<Machine> machine_;
  std::unique_ptr<Driver> driver_;
  Cycle end_ = 0;  // of the epoch under way; after a stop, the cycles that the counters cover
  Cycle reached_ = 0;
  std::optional<Stop> stop_;
};

}  // namespace paag
