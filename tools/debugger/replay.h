// A run that can be moved to any cycle. The model is deterministic, so going back is running again.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "runtime/device/device.h"

namespace paag::debugger {

// All that a run depends on.
struct Origin {
  // `loaded` has its inputs and arguments in memory, and has not run.
  Origin(const Settings& chosen, RunOptions run, Device& loaded, Address argument_list);

  const Settings& settings;
  RunOptions options;
  const Program& program;
  Address arguments;
  std::string memory;  // the data and the heap
  std::string input;   // the program's standard input
};

class Replay : private Host {
 public:
  struct Ending {
    RunResult result;
    std::string explanation;  // empty for an exit
    Cycle last;               // where it can go no further: before a fault, after an exit
  };

  // `console`, if any, gets each piece of output once, however often it is made.
  Replay(const Origin& origin, RunOptions options, Host* console);

  // The cycles before this one have been simulated.
  Cycle now() const { return now_; }

  // Stops short at the end of the run. A run that finds its end also runs out its epoch, so after a
  // fault only a second call shows the machine as it was then.
  void go_to(Cycle cycle, Observer* observer = nullptr);

  // Once it has been there.
  const std::optional<Ending>& ending() const { return ending_; }
  bool is_at_end() const { return ending_ && now_ == ending_->last; }

  // The device as a run without a debugger leaves it.
  Device& run_out();

  bool has_read_input() const { return has_read_input_; }
  Machine& machine() { return device_->chip().machine(); }

 private:
  void write(int worker, Stream stream, std::string_view text) override;
  size_t read(std::span<char> buffer) override;
  void launch_ended() override;
  bool keep_going(Cycle /*now*/) override { return true; }

  bool is_news();
  void restart();

  const Origin& origin_;
  RunOptions options_;
  Host* console_;
  std::unique_ptr<Device> device_;
  Cycle now_ = 0;
  bool has_run_out_ = false;
  bool has_read_input_ = false;
  size_t input_read_ = 0;
  uint64_t calls_ = 0;
  uint64_t calls_heard_ = 0;
  std::optional<Ending> ending_;
};

}  // namespace paag::debugger
