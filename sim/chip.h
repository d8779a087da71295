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

  // The same in parts. run_epoch() is false once the run has stopped or wants a job.
  void start(Address arguments);
  bool run_epoch();
  Cycle cycles_run() const { return end_; }
  RunResult finish();

  // Gives serial code its next job, and runs until it asks for another.
  JobResult run_job(uint32_t job);

  // The word as that PE sees it, if it exists.
  std::optional<uint32_t> peek(PeCoord pe, Address address) const;

 private:
  std::optional<Stop> find_stop();

  Settings settings_;
  RunOptions options_;
  Host& host_;
  MainMemory memory_;
  std::unique_ptr<Machine> machine_;
  std::unique_ptr<Driver> driver_;
  Cycle end_ = 0;  // of the epoch under way; after a stop, the cycles that the counters cover
  bool is_mid_epoch_ = false;
  std::optional<Stop> stop_;
};

}  // namespace paag
