// Moves the run that the user sees: to a breakpoint, by a step, or back.
#pragma once

#include <map>

#include "runtime/device/progress.h"
#include "tools/debugger/view.h"

namespace paag::debugger {

// It stops at code, at a cycle, or after a write.
struct Breakpoint {
  std::string description;
  std::vector<Address> code{};
  Cycle cycle = kNever;
  std::optional<Value> watched{};
  std::string name{};  // of what is watched
  std::optional<uint32_t> pe{};
};

// Each move ends by saying why it stopped and where.
class Pilot {
 public:
  enum class Stride : uint8_t { Instruction, Line, LineOverCalls, Return };

  Pilot(const Origin& origin, Source& source, Host& console, bool quiet);

  std::map<uint64_t, Breakpoint> breakpoints;  // by number
  Worker chosen;
  size_t frame = 0;

  Replay& shown() { return shown_; }
  View view() { return {shown_.machine(), shown_.now(), source_, chosen, frame}; }

  // These pass breakpoints by.
  void go_to(Cycle cycle);
  void step_back(Stride stride);

  void run();
  void run_back();

  // Of the chosen worker, whose breakpoints alone count.
  void step(Stride stride, uint64_t count);

 private:
  Scout& full_scout();
  Scout* scout_for_breakpoints();
  Cycle breakpoint_stop(const Issue& issue) const;
  Scout::Test step_test(Stride stride, uint64_t count, Address from);

  bool is_patient(Cycle cycle);
  bool advance(Cycle cycle);
  void begin_move(bool is_forward);
  void end_move(const Scout::Find& find, bool at_breakpoints);
  void announce_write(uint64_t number, const Breakpoint& breakpoint, const Issue& issue);
  void announce_end();

  const Origin& origin_;
  Source& source_;
  bool quiet_;
  Replay shown_;
  std::optional<Scout> full_scout_;
  std::optional<Scout> sparse_scout_;
  std::optional<Progress> progress_;
  bool is_interrupted_ = false;
  bool has_noted_input_ = false;
};

}  // namespace paag::debugger
