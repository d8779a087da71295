// One instruction stream: fetch, the scoreboard and issue. In MIMD each PE has its own, which its
// threads take in turn; in SIMD a row controller's drives PEs of a cluster's row as lanes.
//
// An instruction is attempted. If it cannot issue, the attempt starts whatever it must wait for
// and is made again afterwards. A sequencer keeps its own clock, and runs ahead of the others
// until it needs something shared.
#pragma once

#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/memory/instruction_cache.h"
#include "sim/pe/code.h"
#include "sim/pe/pe.h"
#include "sim/pe/scoreboard.h"
#include "sim/pe/thread_manager.h"
#include "sim/run.h"
#include "sim/simd/row_controller.h"
#include "sim/translate/frame.h"

namespace paag {

class Machine;
class Translator;
struct Exit;
struct Trace;

class alignas(64) Sequencer final : public Requester, public PrefetchBuffer::Waiter {
 public:
  // A worker is a thread of a lane. One of the two is always 0.
  struct Worker {
    uint32_t lane = 0;
    uint32_t thread = 0;
  };

  Sequencer(Machine& machine, uint32_t number, std::span<Pe> pes, Mode mode,
            Translator* translator);
  Sequencer(const Sequencer&) = delete;
  Sequencer& operator=(const Sequencer&) = delete;
  ~Sequencer() = default;

  // For the engines.

  uint32_t number() const { return number_; }

  // Requests of one cycle are served in this order: twice its first PE's number, plus 1 in SIMD.
  uint32_t rank() const { return rank_; }

  // When it next has something to do; kNever if that is up to others.
  Cycle due() const { return due_; }
  bool is_requesting() const { return wish_ != Wish::None; }
  bool is_listening() const { return listening_; }

  // Whether it has something to do, or waits for what is sure to come.
  bool is_busy() const;

  // Makes every attempt that it can before cycle `limit`.
  void run(Cycle limit);

  // Gives the request of cycle due() to the fabric or the host.
  void serve();

  // Both, unless serial code asks for a job. This is quick from one miss to the next.
  void serve_and_run(Cycle limit);

  // For the fabric.

  void perform(Request& request) override;
  void answer(Request& request, Cycle cycle) override;
  void expect(const Request& request) override;
  void prefetched(Request& request, const uint8_t* line, Cycle cycle) override;
  void transfer_finished(const Pe& pe);
  static void notify(Channel& channel);

  // For the controllers.

  // Takes over these lanes in cycle `from`, and waits as `cause` to make its first attempt in
  // `first`. Each worker is then given its PC, and begin() sets them going.
  void take_over(LaneMask lanes, uint32_t threads, Cycle from, Counter cause, Cycle first);
  void set_pc(Worker worker, Address pc, uint32_t call_depth);
  void begin();

  // From `cycle` on it has no work.
  void stand_down(Cycle cycle);

  // The code has grown.
  void cover_code();

  void set_stack(Worker worker, Stack stack);
  void open_meeting(Pe& pe, Scope scope, Cycle cycle);

  const RowController* row() const { return row_.get(); }
  LaneMask lanes() const { return lanes_; }
  uint32_t lane_of(const Pe& pe) const { return &pe - pes_.data(); }
  uint32_t& reg(Register number, Worker worker) {
    return files_[(size_t{worker.thread} * kRegisterRows + number) * row_words_ + worker.lane];
  }
  Address pc_of(Worker worker);
  Cycle now() const { return frame_.now; }
  ThreadState thread_state(Worker worker, Address pc);

  // Brings the PEs' counters up to date with what translated code has done.
  void settle();

  // Adds the issues and stalls up to `cycle` that count for this PE, after settle(), and gives the
  // issues that it has seen. All attempts must lie before that cycle.
  uint64_t add_counters(Counters& counters, const Pe& pe, Cycle cycle) const;
  uint64_t translated_instructions() const { return translated_instructions_; }

  // What the worker does or waits for at `cycle`; nothing if it has no work.
  std::optional<Witness> witness(Worker worker, Cycle cycle);
  Position position(const Pe& pe, Cycle cycle);

 private:
  enum class Wish : uint8_t { None, Fetch, Lines, Operations, HostCalls, Marks, Prefetches };

  // A request, with what is to be done when it arrives.
  struct Errand : Request {
    enum Kind : uint8_t { Nothing, WriteBack, Fill, FillLater, Operate };

    Kind kind = Nothing;
    bool is_aside = false;  // its thread does not hold up the PE
    Worker worker;
    LaneMask sharers = 0;  // the lanes that a fill is for
    const Instruction* inst = nullptr;
  };

  // sequencer.cpp: time, and issue. A false result means that the attempt is over.
  template <bool kSimd>
  void go_on();
  template <bool kSimd>
  [[gnu::noinline, gnu::flatten]] void run_attempts();
  template <bool kSimd>
  bool prepare(const Instruction& inst);
  template <bool kSimd>
  void issue(const Instruction& inst);
  template <bool kSimd>
  bool execute(const Instruction& inst, uint32_t lane, Address& next);
  void refuse_jump(uint32_t lane, Address target);
  void refuse_stack(uint32_t lane);
  void announce(const Instruction& inst, LaneMask lanes);
  void choose_group();
  void redirect(Address pc);
  void stall(Counter cause, uint32_t steps);
  void wait_until(Cycle cycle, Counter cause);
  void suspend(Cycle due, Counter cause);
  void request(Wish wish, LaneMask lanes, Counter cause);
  bool is_certain(Counter cause);
  void wake();
  void halt(Stop stop);
  void fault(uint32_t lane, std::string action);

  LaneMask group() const { return row_ ? row_->group() : 1; }
  template <bool kSimd>
  LaneMask group() const {
    return kSimd ? row_->group() : 1;
  }
  Worker running(uint32_t lane) const { return {lane, threads_.current()}; }
  template <bool kMayBeSimd = true>
  uint32_t& reg(Register number, uint32_t lane) {
    return registers_[kMayBeSimd ? number * row_words_ + lane : number];
  }
  template <bool kSimd>
  Stack stack_of(uint32_t lane) {
    return {reg<kSimd>(kStackFloorRow, lane), frame_.stack_size};
  }
  template <bool kSimd>
  Address address_of(const Instruction& inst, uint32_t lane) {
    return reg<kSimd>(inst.a, lane) + (reg<kSimd>(inst.b, lane) << inst.scale) + inst.immediate;
  }

  // sequencer_memory.cpp: what an attempt needs of the data caches and scratchpads
  template <bool kSimd>
  bool prepare_access(const Instruction& inst);
  template <bool kSimd>
  bool prepare_misses(const Instruction& inst, LaneMask lanes);
  template <bool kSimd>
  [[gnu::flatten, gnu::noinline]] bool prepare_misses_apart(const Instruction& inst,
                                                            LaneMask lanes);
  template <bool kSimd>
  bool prepare_atomic(const Instruction& inst);
  bool is_allowed(const Instruction& inst, Address address) const;
  bool reach_scratchpad(const Instruction& inst, uint32_t lane, Address address);
  void refuse_address(const Instruction& inst, uint32_t lane, Address address);
  template <bool kSimd>
  bool release();
  void acquire(Pe& pe);
  bool await_lines(LaneMask lanes);
  uint32_t finish_load(const Instruction& inst, Address address);

  // sequencer_requests.cpp: from the request to its answer
  Errand& new_errand(uint32_t lane, Errand::Kind kind, Access access, Address address,
                     bool may_step_aside);
  void dispatch(Errand& errand);
  void carry_out(const Errand& errand);
  void fill(LaneMask lanes, const uint8_t* line);
  void operate(const Errand& errand);
  void forget_early_copies(Pe& pe, Address line);
  bool can_serve_plainly() const;
  template <bool kSimd>
  void serve_plainly();
  void serve_errands();
  template <bool kSimd, class WriteBack, class RequestLine>
  void for_each_line(WriteBack write_back, RequestLine request_line);
  LaneMask share_line(uint32_t lane, LaneMask others);
  template <bool kSimd>
  void serve_lines();
  void serve_operations(const Instruction& inst);
  void count_answer(Cycle cycle);

  // sequencer_channels.cpp: channels, mailboxes and outboxes
  static bool may_block(const Instruction& inst) {
    return inst.uses_channels() || inst.op == Op::Send || inst.op == Op::Receive;
  }
  Cycle channels_ready(const Instruction& inst, uint32_t lane) const;
  Cycle lane_ready(uint32_t lane, bool& in_doubt) const;
  bool await_channels(const Instruction& inst);
  void refuse_send(const Instruction& inst, uint32_t lane);
  bool await_blocked_lanes();
  bool unblock_lanes();
  LaneMask lanes_ready_now(LaneMask lanes, bool& in_doubt) const;
  void listen(const Instruction& inst, uint32_t lane);
  void notify_neighbours();
  bool open_channels(const Instruction& inst, LaneMask lanes, Cycle now);
  void close_channels(const Instruction& inst, LaneMask lanes, Cycle now);

  // sequencer_threads.cpp
  void step_aside(Thread::State state);
  Cycle thread_ready(const Thread& thread) const;
  void choose_thread();

  // sequencer_system.cpp
  template <bool kSimd>
  bool prepare_system(const Instruction& inst, Op op);
  bool is_legal(const Instruction& inst);
  bool check_places(const Instruction& inst);
  bool await_dma(const Instruction& inst);
  bool await_prefetches();
  template <bool kSimd>
  uint32_t execute_system(const Instruction& inst, Op op, uint32_t lane);
  uint32_t read_special(uint32_t number, uint32_t lane);
  template <bool kSimd>
  void finish_system(const Instruction& inst, Op op);
  template <bool kSimd>
  void leave_for(const Instruction& inst, bool ends, LaneMask lanes);
  int worker_number(uint32_t lane) const;
  void serve_host_calls(const Instruction& inst);
  void serve_marks(const Instruction& inst);

  // sequencer_translated.cpp
  struct TraceRuns {
    const Trace* trace = nullptr;  // null if there is nothing to settle
    std::vector<uint32_t> counts;
  };
  static bool open_channels_for(Frame* frame, Cycle now, LaneMask lanes, Address pc);
  static bool close_channels_for(Frame* frame, Cycle now, LaneMask lanes, Address pc);
  template <bool kSimd>
  [[gnu::noinline, gnu::flatten]] bool run_translated();
  template <bool kSimd>
  void call_trace(uint32_t start);
  template <bool kSimd>
  bool run_to_next_miss();
  template <bool kSimd>
  [[gnu::noinline, gnu::flatten]] bool run_delegated();
  template <bool kSimd>
  void issue_delegated(const Instruction& inst);
  template <bool kSimd>
  void issue_delegated(const Instruction& inst, Op op);
  template <bool kSimd>
  bool open_scratchpad();
  bool enter_trace(uint32_t& start);
  void leave_trace();

  // What a miss touches comes first, to share the host's cache lines.
  Machine& machine_;
  std::span<Pe> pes_;
  uint32_t number_;
  uint32_t rank_ = 0;
  Address pc_ = 0;
  uint32_t row_words_;
  bool running_ = false;
  bool listening_ = false;  // for something that the others have not got to yet
  bool filled_ = false;     // its last request brought every line that the lanes asked for
  bool answered_ = false;   // the request of this instruction has been served
  bool is_simple_ = false;  // it has one thread, and prefetches nothing
  bool hits_once_ = false;  // a lane's line of the scratchpad is not its alone
  Wish wish_ = Wish::None;
  Counter last_cause_ = Counter::IdleStall;  // of the stall that ends at now(), or starts there
  Cycle due_ = kNever;
  Cycle limit_ = 0;
  LaneMask requesting_lanes_ = 0;
  const Trace* trace_ = nullptr;  // the last that it has entered since settle()
  const Exit* exit_ = nullptr;    // where it stands in trace_, if it does
  uint32_t* runs_ = nullptr;
  uint32_t* registers_ = nullptr;  // of the current thread
  std::unique_ptr<RowController> row_;
  Frame frame_;

  const Code& code_;
  Translator* translator_;
  bool halted_ = false;
  LaneMask lanes_ = 0;         // that it drives
  uint32_t open_errands_ = 0;  // for which it waits whole
  uint32_t after_answer_ = 0;  // cycles
  Cycle last_answer_ = 0;
  Cycle next_review_ = 0;
  const Pe* awaited_dma_ = nullptr;
  ThreadManager threads_;
  std::pmr::vector<Errand> errands_;  // one for each lane, then for each thread
  std::pmr::vector<uint32_t> files_;  // of registers
  Counters counters_;
  PipelineTiming timing_;
  InstructionCache icache_;
  Scoreboard scoreboard_;
  std::vector<TraceRuns> trace_runs_;
  uint64_t translated_instructions_ = 0;
};

}  // namespace paag
