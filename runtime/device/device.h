// The one way in to the array: load a program, move data, run it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/chip.h"
#include "traces/run_recorder.h"

namespace paag {

class RaceChecker;

// Requests that cannot be met throw InputError. Copies cost no cycles.
class Device {
 public:
  Device(const Settings& settings, const RunOptions& options, Program program, Host& host);
  ~Device();

  const Program& program() const { return program_; }
  const Program::Symbol& global(std::string_view name) const;

  // Zeroed memory from the heap. `what` names it in a refusal.
  Address allocate(uint64_t size, std::string_view what);
  void copy_in(Address address, std::string_view bytes);
  void copy_in(Address address, std::span<const uint32_t> words);
  std::string_view copy_out(Address address, uint64_t size, std::string_view what);

  MainMemory& memory() { return chip_.memory(); }

  // For --trace and --report: the one before the run, and the other with its result.
  void record(const Recording& recording, const Technology& technology);
  void save_recording(const RunResult& result);
  const RunRecorder& recorder() const { return recorder_; }

  // Puts main's arguments in the heap, for run().
  Address load_arguments(const std::vector<std::string>& arguments);
  RunResult run(Address arguments) { return with_races(chip_.run(arguments)); }
  RunResult run_main(const std::vector<std::string>& arguments) {
    return run(load_arguments(arguments));
  }

  // For a resident program, whose serial code asks for jobs; needs RunOptions::takes_jobs. The
  // first call starts it. The clock and the caches carry over, and finish() gives the whole run.
  JobResult run_job(uint32_t job);

  // Between jobs, with RunOptions::loads_code: see Program::append. Gives the part's entry.
  Address load(std::string name, std::string elf) {
    const Program& part = program_.append(std::move(name), std::move(elf));
    chip_.load(part);
    return part.entry();
  }

  RunResult finish() { return with_races(chip_.finish()); }

  Chip& chip() { return chip_; }

  // Why the run stopped and who was where, with source lines; empty for an exit.
  std::string explain(const Stop& stop) const;

 private:
  RunResult with_races(RunResult result) const;

  Settings settings_;
  Program program_;
  std::unique_ptr<RaceChecker> races_;
  RunRecorder recorder_;
  Chip chip_;
  bool has_started_ = false;
};

int exit_status(const Stop& stop);
std::string_view name_of(Stop::Cause cause);

}  // namespace paag
