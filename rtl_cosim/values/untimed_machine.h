// The machine of docs/isa.md without a clock. It takes each step when told to, and throws Violation
// if the instruction set does not allow that step.
#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "rtl_cosim/harness/rtl_observer.h"
#include "rtl_cosim/values/weak_memory.h"
#include "sim/pe/code.h"
#include "sim/run.h"

namespace paag {

struct Violation : std::exception {
  Violation(std::string subject, std::string rtl, std::string expected)
      : subject(std::move(subject)), rtl(std::move(rtl)), expected(std::move(expected)) {}

  std::string subject;
  std::string rtl;
  std::string expected;
};

class UntimedMachine {
 public:
  UntimedMachine(const Settings& settings, const Program& program, const MainMemory& initial,
                 Address arguments, Mode default_mode);

  void retire(const Retirement& retirement);
  void request(const RtlRequest& request);
  void call_host(const RtlHostCall& call);

  void stop(const Stop& stop) const;

  Address pc_of(uint32_t pe) const { return workers_.at(pe).pc; }
  const MainMemory& homes() const { return homes_; }

 private:
  enum class State : uint8_t { Idle, Running, AtBarrier };

  struct Worker {
    State state = State::Idle;
    Address pc = 0;
    std::array<uint32_t, kNoRegister + 1> registers{};
    std::array<std::deque<uint32_t>, 4> inbound;
    std::optional<uint32_t> answer;  // to the atomic or host call at pc
  };

  struct Launch {
    Address entry;
    uint32_t argument;
    Mode mode;
    Address resume_pc;
    uint32_t resume_sp;
  };

  // An instruction and the values of its operands.
  struct Step {
    uint32_t pe;
    const Instruction& inst;
    uint32_t a, b, c;

    Address address() const { return inst.unit == Unit::Atomic ? a : a + b; }
  };

  std::optional<uint32_t> neighbour(uint32_t pe, Direction direction) const;
  Stack stack_of(uint32_t pe) const;
  bool lacks_a_word(uint32_t pe) const;
  Step next_step(uint32_t pe) const;
  Address next_pc(const Step& step) const;
  uint32_t special(const Step& step, Cycle cycle) const;
  uint32_t result_of(const Step& step, const Retirement& seen);
  void expect_clean(uint32_t pe) const;
  void act(const Step& step);
  void start_launch(const Step& step);
  void end_worker(uint32_t pe);
  void arrive_at_barrier(uint32_t pe);
  void write_back(const RtlRequest& request);
  void apply_atomic(const RtlRequest& request);

  bool must_fault(const Step& step) const;
  bool may_fault(uint32_t pe) const;
  bool exits_with(uint32_t pe, uint8_t status) const;
  bool is_stuck(uint32_t pe) const;

  Settings settings_;
  Code code_;
  Address entry_;
  Address arguments_;
  Mode default_mode_;
  MainMemory homes_;
  WeakMemory memory_;
  std::vector<Worker> workers_;
  std::optional<Launch> launch_;
  bool ended_ = false;          // serial code has
  bool stranded_word_ = false;  // a launch has left one in a channel
};

}  // namespace paag
