// The machine of docs/isa.md without a clock. It takes each step when told to, and throws Violation
// if the instruction set does not allow that step.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "rtl_cosim/harness/rtl_observer.h"
#include "rtl_cosim/values/untimed_scratchpad.h"
#include "rtl_cosim/values/violation.h"
#include "rtl_cosim/values/weak_memory.h"
#include "sim/pe/code.h"
#include "sim/run.h"

namespace paag {

class UntimedMachine {
 public:
  UntimedMachine(const Settings& settings, const Program& program, const MainMemory& initial,
                 Address arguments, const RunOptions& options);

  void retire(const Retirement& retirement);
  void accept(const RtlRequest& request);
  void access_remotely(uint32_t pe, uint32_t thread);
  void deliver(const RtlDelivery& delivery);
  void call_host(const RtlHostCall& call);
  UntimedScratchpad& scratchpad_of(uint32_t pe) { return pes_.at(pe).scratchpad; }

  void stop(const Stop& stop) const;

  std::optional<Address> pc_of(uint32_t pe, uint32_t thread) const;
  const MainMemory& homes() const { return homes_; }

 private:
  enum class State : uint8_t { Idle, Running, AtMeeting };

  struct Worker {
    uint32_t pe;
    uint32_t thread;
    State state = State::Idle;
    Address pc = 0;
    std::array<uint32_t, kNoRegister + 1> registers{};
    std::optional<uint32_t> answer{};  // to the atomic, remote access or host call at pc
    WeakMemory::Moment since{};        // its last instruction
    uint32_t meeting = 0;              // the function code of the one that it waits at,
    uint32_t brought = 0;              // and its operand
  };

  struct Letter {
    uint32_t sender;
    uint32_t word;
  };

  struct Pe {
    UntimedScratchpad scratchpad;
    std::vector<Worker> workers{};
    std::array<std::deque<uint32_t>, 4> inbound{};
    std::map<uint32_t, std::deque<uint32_t>> on_the_way{};  // messages, by their sender
    std::deque<Letter> mailbox{};
    uint32_t undelivered = 0;  // of its own messages
    uint32_t sender = 0;
    uint32_t result = 0;
  };

  struct Partition {
    Place place;
    Mode mode;
    Mode first_mode;
    uint32_t threads;
    Address entry;
    uint32_t argument;
  };

  struct Return {
    Address pc;
    uint32_t sp;
  };

  // An instruction and the values of its operands.
  struct Step {
    uint32_t pe;
    uint32_t thread;
    const Instruction& inst;
    uint32_t a, b, c;

    Address address() const { return inst.unit == Unit::Atomic ? a : a + b; }
  };

  uint32_t number_of(PeCoord pe) const { return pe.row * settings_.array_cols + pe.col; }
  PeCoord coord_of(uint32_t pe) const { return place_of(pe, settings_); }
  Worker& worker_of(const Step& step) { return pes_[step.pe].workers[step.thread]; }
  const Worker& worker_of(const Step& step) const { return pes_[step.pe].workers[step.thread]; }

  // untimed_machine.cpp
  std::optional<uint32_t> neighbour(uint32_t pe, Direction direction) const;
  std::optional<Place> place_on_array(uint32_t word) const;
  Stack stack_of(uint32_t pe, uint32_t thread) const;
  bool lacks_a_word(const Worker& worker) const;
  Step next_step(uint32_t pe, uint32_t thread) const;
  Address next_pc(const Step& step) const;
  uint32_t loaded(const Step& step, uint32_t seen);
  uint32_t result_of(const Step& step, const Retirement& seen);
  void expect_clean(uint32_t pe) const;
  void expect_finished(const Step& step) const;
  void act(const Step& step);
  void send(const Step& step);
  uint32_t receive(Pe& pe);

  // untimed_launches.cpp
  std::optional<Partition> partition_asked(uint32_t entry, uint32_t argument, uint32_t c) const;
  Partition partition_of(uint32_t pe) const;
  Place row_controllers(Place place) const;
  bool may_launch(const Step& step) const;
  bool may_switch(const Step& step) const;
  uint32_t special(const Step& step, Cycle cycle) const;
  std::vector<Worker*> workers_in(Place place, uint32_t threads);
  void go_on_after_acquire(Worker& worker);
  void launch(const Step& step);
  void end_worker(const Step& step);
  void arrive(const Step& step);

  // untimed_requests.cpp
  void write_back(const RtlRequest& request);
  void apply_atomic(const RtlRequest& request);

  // untimed_stop.cpp
  bool must_fault(const Step& step) const;
  bool may_fault(const Worker& worker) const;
  bool exits_with(const Worker& worker, uint8_t status) const;
  bool is_stuck(const Worker& worker) const;

  Settings settings_;
  Code code_;
  Address entry_;
  Address arguments_;
  Mode default_mode_;
  uint32_t default_threads_;
  MainMemory homes_;
  WeakMemory memory_;
  std::vector<Pe> pes_;
  std::vector<Partition> partitions_;  // set up, or running
  std::optional<Return> launched_;     // while they run
  uint32_t working_ = 0;               // their workers that have not ended
  bool ended_ = false;                 // serial code has
  bool stranded_word_ = false;         // a launch has left one in a channel
};

}  // namespace paag
