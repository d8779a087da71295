// What the controllers do with a sequencer: start it, stop it, and ask how it stands.
#include <fmt/core.h>

#include "sim/machine.h"

namespace paag {

void Sequencer::take_over(LaneMask lanes, uint32_t threads, Cycle from, Counter cause,
                          Cycle first) {
  lanes_ = lanes;
  rank_ = 2 * pes_[*Lanes{lanes}].index + (row_ ? 1 : 0);
  wait_until(from, Counter::IdleStall);
  wait_until(first, cause);
  threads_.start(threads, first);
  is_simple_ = threads == 1 && !pes_[0].prefetches;
  files_.resize(std::max(files_.size(), size_t{threads} * kRegisterRows * row_words_));
  errands_.resize(pes_.size() + (threads > 1 ? threads : 0));
  registers_ = files_.data();
  if (row_) row_->start(lanes, first);
  for (const uint32_t lane : Lanes{lanes}) {
    pes_[lane].driver = this;
    acquire(pes_[lane]);
  }
}

void Sequencer::set_pc(Worker worker, Address pc, uint32_t call_depth) {
  if (row_) row_->place(worker.lane, pc, call_depth);
  if (threads_.has_several()) threads_[worker.thread].pc = pc;
  if (worker.thread == 0) pc_ = pc;
}

void Sequencer::begin() {
  if (row_) {
    row_->choose_group();
    pc_ = row_->pc();
  }
  wake();
}

// A row's stalls count for the lanes that it has had, so they keep them.
void Sequencer::stand_down(Cycle cycle) {
  wait_until(std::max(cycle, now()), last_cause_);
  last_cause_ = Counter::IdleStall;
  listening_ = false;
  if (!row_) return;
  settle();
  for (const uint32_t lane : Lanes{lanes_}) {
    Pe& pe = pes_[lane];
    pe.row_issues += add_counters(pe.counters, pe, cycle);
    pe.driver = &machine_.own_sequencer(pe);
  }
  counters_ = {};
  lanes_ = 0;
}

uint64_t Sequencer::add_counters(Counters& counters, const Pe& pe, Cycle cycle) const {
  Counters own = counters_;
  own[last_cause_] += cycle - now();
  own[Counter::IdleStall] = 0;
  if (row_ && lane_of(pe) != *Lanes{lanes_}) own[Counter::Issues] = own[Counter::IcacheMisses] = 0;
  counters.add(own);
  return counters_[Counter::Issues];
}

void Sequencer::set_stack(Worker worker, Stack stack) {
  reg(kStackPointer, worker) = stack.top();
  reg(kStackFloorRow, worker) = stack.floor;
  frame_.stack_size = stack.size;
}

Address Sequencer::pc_of(Worker worker) {
  if (row_) return row_->pc_of(worker.lane);
  return worker.thread == threads_.current() && !threads_.must_choose()
             ? pc_
             : threads_[worker.thread].pc;
}

ThreadState Sequencer::thread_state(Worker worker, Address pc) {
  ThreadState state{.pc = pc};
  for (Register number = 0; number < kFirstChannel; ++number)
    state.registers[number] = reg(number, worker);
  return state;
}

bool Sequencer::is_busy() const {
  if (due_ != kNever || open_errands_ != 0 || awaited_dma_ != nullptr) return true;
  return !halted_ && threads_.has_several() && threads_.most_pressing() <= Thread::Dma;
}

Position Sequencer::position(const Pe& pe, Cycle cycle) {
  settle();
  const Worker worker = running(lane_of(pe));
  const std::optional<Witness> seen = witness(worker, cycle);
  const bool attempts = due_ == cycle && now() == cycle;
  const bool is_masked = row_ && group() != 0 && (group() & lane_bit(worker.lane)) == 0;
  const Counter in_attempt = is_masked ? Counter::MaskedStall : Counter::Issues;
  return {seen ? seen->thread.pc : 0, attempts ? in_attempt : last_cause_};
}

std::optional<Witness> Sequencer::witness(Worker worker, Cycle cycle) {
  bool at_meeting = due_ == kNever && last_cause_ == Counter::BarrierStall;
  bool has_work = due_ != kNever || last_cause_ != Counter::IdleStall;
  const Pe& pe = pes_[worker.lane];
  if (row_) {
    const LaneMask lane = lane_bit(worker.lane);
    at_meeting = (row_->at_barrier() & lane) != 0 ||
                 ((row_->at_column() & lane) != 0 && pe.meeting_opens == kNever);
    has_work = ((row_->ready() | row_->blocked()) & lane) != 0;
  } else if (threads_.has_several()) {
    const Thread& thread = threads_[worker.thread];
    at_meeting = thread.state == Thread::Meeting && thread.ready_from == kNever;
    has_work = thread.state != Thread::Ended;
  }
  if (!at_meeting && !has_work) return std::nullopt;

  const Address pc = pc_of(worker) - (at_meeting ? kWordBytes : 0);
  const Instruction& inst = code_.at(pc);
  Witness witness{pe.coord, thread_state(worker, pc), "is running", "", at_meeting};
  if (threads_.has_several()) witness.thread_number = worker.thread;
  if (at_meeting) {
    witness.action = "waits at " + describe_meeting(inst);
    return witness;
  }
  const auto waits = [&](const char* verb, Direction direction) {
    witness.action = fmt::format("{} {}", verb, name_of(direction));
    witness.awaited = neighbour(pe.coord, direction);
  };
  if (inst.sends != kNoDirection && channels_ready(inst, worker.lane) > cycle)
    waits("sends", inst.sends);
  if (inst.op == Op::Receive && pe.mailbox.readable_from() > cycle) {
    witness.action = "waits for a message";
    witness.awaited.reset();
  }
  if (inst.op == Op::Send && pe.outbox.writable_from() > cycle)
    witness.action = "waits to send a message";
  for (const uint32_t from : Lanes{inst.receives}) {
    if (pe.inbound[from].readable_from() > cycle) waits("reads", Direction(from));
  }
  return witness;
}

}  // namespace paag
