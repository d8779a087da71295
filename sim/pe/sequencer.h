// One instruction stream: fetch, the scoreboard and issue. In MIMD each PE has its own; in SIMD the
// row controller's drives a row of PEs as lanes.
//
// An instruction is attempted. If it cannot issue, the attempt starts whatever it must wait for
// and is made again afterwards. A sequencer keeps its own clock, and runs ahead of the others
// until it needs something shared.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/memory/instruction_cache.h"
#include "sim/pe/code.h"
#include "sim/pe/pe.h"
#include "sim/pe/scoreboard.h"
#include "sim/run.h"
#include "sim/simd/row_controller.h"
#include "sim/translate/frame.h"

namespace paag {

class Cluster;
class Translator;
struct Exit;
struct Trace;

class Sequencer {
 public:
  Sequencer(Cluster& cluster, uint32_t number, std::span<Pe> pes, Mode mode,
            Translator* translator);
  Sequencer(const Sequencer&) = delete;
  Sequencer& operator=(const Sequencer&) = delete;

  // For the engines.

  uint32_t number() const { return number_; }

  // When it next has something to do; kNever if that is up to others.
  Cycle due() const { return due_; }
  bool is_requesting() const { return request_ != Request::None; }
  bool is_listening() const { return listening_; }

  // Makes every attempt that it can before cycle `limit`.
  void run(Cycle limit);

  // Gives the request of cycle due() to the memory system or the host.
  void serve();

  // For the cluster controller.

  void start(Address pc, Cycle cycle);
  void set_stack(uint32_t lane, Stack stack);
  void leave_barrier(Cycle cycle);
  uint32_t& reg(Register number, uint32_t lane) { return registers_[number * row_words_ + lane]; }
  Cycle now() const { return frame_.now; }
  ThreadState thread_state(uint32_t lane, Address pc);

  // Brings the PEs' counters up to date with what translated code has done.
  void settle();

  // Issues and stalls up to `cycle`, after settle(). All its attempts must lie before that cycle.
  Counters counters_at(Cycle cycle) const;
  uint64_t translated_instructions() const { return translated_instructions_; }

  // What the lane does or waits for at `cycle`; nothing if it has no work.
  std::optional<Witness> witness(uint32_t lane, Cycle cycle);

 private:
  enum class Request : uint8_t { None, Fetch, Lines, Atomics, HostCalls, Marks };

  // sequencer.cpp: time, and issue. A false result means that the attempt is over.
  template <bool kSimd>
  void run_attempts();
  template <bool kSimd>
  bool prepare(const Instruction& inst);
  template <bool kSimd>
  void issue(const Instruction& inst);
  template <bool kSimd>
  bool execute(const Instruction& inst, uint32_t lane, Address& next);
  void announce(const Instruction& inst, LaneMask lanes);
  void choose_group();
  void redirect(Address pc);
  void stall(Counter cause, uint32_t steps);
  void wait_until(Cycle cycle, Counter cause);
  void suspend(Cycle due, Counter cause);
  void request(Request kind, LaneMask lanes, Counter cause);
  bool is_certain(Counter cause);
  void wake();
  void halt(Stop stop);
  void fault(uint32_t lane, std::string action);

  LaneMask group() const { return row_ ? row_->group() : 1; }
  Address address_of(const Instruction& inst, uint32_t lane) {
    return reg(inst.a, lane) + (reg(inst.b, lane) << inst.scale) + inst.immediate;
  }

  // sequencer_memory.cpp
  template <bool kSimd>
  bool prepare_access(const Instruction& inst, bool known_to_miss = false);
  bool prepare_atomic(const Instruction& inst);
  bool check_address(const Instruction& inst, uint32_t lane, Address address);
  void refuse_address(const Instruction& inst, uint32_t lane, Address address);
  bool release();
  bool await_lines(LaneMask lanes);
  Cycle ask_home(Pe& pe, Access access, Address address);
  template <bool kSimd>
  Cycle serve_lines();
  Cycle serve_atomics(const Instruction& inst);

  // sequencer_channels.cpp
  Cycle channels_ready(const Instruction& inst, uint32_t lane) const;
  bool await_channels(const Instruction& inst);
  bool await_blocked_lanes();
  bool unblock_lanes();
  LaneMask lanes_ready_now(LaneMask lanes, bool& in_doubt) const;
  void listen(const Instruction& inst, uint32_t lane);
  bool open_channels(const Instruction& inst, LaneMask lanes, Cycle now);
  void close_channels(const Instruction& inst, LaneMask lanes, Cycle now);
  static void notify(Channel& channel);

  // sequencer_system.cpp
  bool prepare_system(const Instruction& inst);
  uint32_t system_result(const Instruction& inst, uint32_t lane);
  void finish_system(const Instruction& inst);
  Cycle serve_host_calls(const Instruction& inst);
  Cycle serve_marks(const Instruction& inst);

  // sequencer_translated.cpp
  struct TraceRuns {
    const Trace* trace = nullptr;  // null if there is nothing to settle
    std::vector<uint32_t> counts;
  };
  static bool open_channels_for(Frame* frame, Cycle now, LaneMask lanes, Address pc);
  static bool close_channels_for(Frame* frame, Cycle now, LaneMask lanes, Address pc);
  template <bool kSimd>
  bool run_translated();
  bool enter_trace(uint32_t& start);
  void leave_trace();

  Cluster& cluster_;
  const Code& code_;
  std::span<Pe> pes_;
  Translator* translator_;
  uint32_t number_;
  uint32_t row_words_;
  Address pc_ = 0;
  Cycle due_ = kNever;
  bool running_ = false;
  bool listening_ = false;  // to a channel whose other end has not got far enough
  bool filled_ = false;     // its last request brought every line that the lanes asked for
  bool answered_ = false;   // the request of this instruction has been served
  Request request_ = Request::None;
  Counter last_cause_ =
      Counter::IdleStall;  // of the stall that ends at now(), or that starts there
  LaneMask requesting_lanes_ = 0;
  const Trace* trace_ = nullptr;
  const Exit* exit_ = nullptr;  // where it stands in trace_, if it does
  uint32_t* runs_ = nullptr;
  std::vector<uint32_t> registers_;
  std::unique_ptr<RowController> row_;
  Frame frame_;
  Counters counters_;
  PipelineTiming timing_;
  InstructionCache icache_;
  Scoreboard scoreboard_;
  std::vector<TraceRuns> trace_runs_;
  Cycle settled_at_ = 0;
  uint64_t translated_instructions_ = 0;
};

}  // namespace paag
