// The system instructions: fences, meetings, launches, messages, DMA, host calls and special
// registers.
#include <fmt/core.h>

#include "sim/machine.h"
#include "support/text.h"

namespace paag {

[[gnu::noinline]] bool Sequencer::is_legal(const Instruction& inst) {
  const uint32_t lane = *Lanes{group()};
  std::optional<std::string> refusal;
  if (inst.op == Op::Launch) {
    refusal = machine_.controller.refuse_launch(reg(inst.c, lane));
  } else if (inst.op == Op::Switch) {
    refusal = machine_.controller.refuse_switch(pes_[lane], inst.meeting());
  } else if (inst.op == Op::Trap) {
    refusal = "executes a trap";
  } else if (pc_ == code_.end()) {
    refusal = "runs past the end of the code";
  } else {
    refusal = fmt::format("meets the illegal instruction {:#010x} at {:#x}",
                          read_value(machine_.memory.at(pc_), kWordBytes), pc_);
  }
  if (refusal) fault(lane, std::move(*refusal));
  return !refusal;
}

template <bool kSimd>
inline bool Sequencer::prepare_system(const Instruction& inst, Op op) {
  switch (op) {
    case Op::Illegal:
    case Op::Trap:
      return is_legal(inst);
    case Op::Launch:
      if (!is_legal(inst)) return false;
      [[fallthrough]];
    case Op::End:
      return await_dma(inst) && release<kSimd>() && await_prefetches();
    case Op::Switch:
      return is_legal(inst) && release<kSimd>();
    case Op::Release:
    case Op::Barrier:
      return release<kSimd>();
    case Op::Host:
      if (!answered_ && release<kSimd>()) request(Wish::HostCalls, group(), Counter::HostStall);
      return answered_;
    case Op::Mark:
      if (!answered_) request(Wish::Marks, group(), Counter::HostStall);
      return answered_;
    case Op::Send:
      return check_places(inst);
    case Op::Poll:
      return is_certain(Counter::ChannelStall);
    case Op::RemoteLoad:
    case Op::RemoteStore:
      if (!answered_ && check_places(inst))
        request(Wish::Operations, group(), Counter::MemoryStall);
      return answered_;
    case Op::DmaGet:
    case Op::DmaPut:
    case Op::DmaShape:
    case Op::DmaWait:
      return await_dma(inst);
    default:
      return inst.unit != Unit::Atomic || prepare_atomic<kSimd>(inst);
  }
}

[[gnu::noinline]] bool Sequencer::check_places(const Instruction& inst) {
  const Settings& settings = machine_.settings;
  const bool is_send = inst.op == Op::Send;
  for (const uint32_t lane : Lanes{group()}) {
    const uint32_t word = reg(is_send ? inst.a : inst.b, lane);
    const Address address = reg(inst.a, lane);
    const Place place = Place::from_word(word);
    const char* verb = is_send ? "sends a message to" : "reaches for the scratchpad of";
    if (!Place::is_word(word)) {
      fault(lane, fmt::format("{} {:#x}, which is no place", verb, word));
    } else if (!Place::whole(settings).contains(place.last())) {
      fault(lane, fmt::format("{} {}, off the {}x{} array", verb, name_of(place.last()),
                              settings.array_rows, settings.array_cols));
    } else if (!is_send && place.size() != 1) {
      fault(lane, fmt::format("{} {} PEs at once", verb, place.size()));
    } else if (!is_send && (address - PAAG_SCRATCHPAD_BASE >= settings.scratchpad_bytes() ||
                            address % kWordBytes != 0)) {
      fault(lane, fmt::format("{} {} at {:#x}, which is not a word of it", verb,
                              name_of(place.first()), address));
    }
    if (halted_) return false;
  }
  return true;
}

[[gnu::noinline]] bool Sequencer::await_dma(const Instruction& inst) {
  const Pe* waiting = nullptr;
  for (const uint32_t lane : Lanes{group()}) {
    const DmaQueue& dma = pes_[lane].dma;
    const bool leaves = inst.op == Op::End || inst.op == Op::Launch;
    bool may_go = dma.transfers.size() < (leaves ? 1 : machine_.settings.dma_queue);
    if (inst.op == Op::DmaWait) {
      const uint32_t ticket = reg(inst.a, lane);
      if (!dma.was_given(ticket)) {
        fault(lane, fmt::format("waits for DMA ticket {}, but the last that it was given is {}",
                                ticket, dma.given()));
        return false;
      }
      may_go = dma.has_finished(ticket);
    }
    if (!may_go && waiting == nullptr) waiting = &pes_[lane];
  }
  if (waiting == nullptr) return true;
  if (!is_certain(Counter::DmaStall)) return false;
  if (threads_.has_several()) {
    step_aside(Thread::Dma);
    wait_until(now() + 1, Counter::DmaStall);
  } else {
    awaited_dma_ = waiting;
    suspend(kNever, Counter::DmaStall);
  }
  return false;
}

void Sequencer::transfer_finished(const Pe& pe) {
  if (awaited_dma_ == &pe) {
    awaited_dma_ = nullptr;
    wait_until(pe.dma.last_finish, Counter::DmaStall);
    wake();
  } else if (listening_ && threads_.has_several()) {
    wake();
  }
}

// So that a launch's counters have all of its requests.
bool Sequencer::await_prefetches() {
  LaneMask stirred = 0;
  for (const uint32_t lane : Lanes{group()}) {
    if (pes_[lane].prefetches && pes_[lane].prefetches->is_stirred()) stirred |= lane_bit(lane);
  }
  if (stirred != 0) request(Wish::Prefetches, stirred, Counter::MemoryStall);
  return stirred == 0;
}

template <bool kSimd>
uint32_t Sequencer::execute_system(const Instruction& inst, Op op, uint32_t lane) {
  Pe& pe = pes_[lane];
  const uint32_t a = reg<kSimd>(inst.a, lane);
  const uint32_t b = reg<kSimd>(inst.b, lane);
  const uint32_t c = reg<kSimd>(inst.c, lane);
  switch (op) {
    case Op::ReadSpecial:
      return read_special(inst.immediate, lane);
    case Op::Launch:
      machine_.controller.add_partition(a, b, c);
      return 0;
    case Op::Send:
      machine_.fabric.send_message(pe, Place::from_word(a), b, now());
      return 0;
    case Op::Receive: {
      const uint32_t word = pe.mailbox.first().word;
      machine_.fabric.receive_message(pe, now());
      return word;
    }
    case Op::Poll:
      return (pe.mailbox.readable_from() <= now() ? PAAG_POLL_CAN_RECEIVE : 0) |
             (pe.outbox.writable_from() <= now() ? PAAG_POLL_CAN_SEND : 0);
    case Op::DmaShape:
      pe.dma.next_shape = {a, b, c};
      return 0;
    case Op::DmaGet:
    case Op::DmaPut:
      pe.engine->add(pe, {a, b, c, std::exchange(pe.dma.next_shape, {}), inst.op == Op::DmaPut,
                          now(), pc_, reg(kLinkRegister, lane)});
      return pe.dma.given();
    default:  // The answer to a request waits in this row.
      return reg<kSimd>(kNoRegister, lane);
  }
}

uint32_t Sequencer::read_special(uint32_t number, uint32_t lane) {
  switch (number) {
    case PAAG_SPECIAL_STACK:
      return stack_of<true>(lane).top();
    case PAAG_SPECIAL_SENDER:
      return pes_[lane].sender;
    case PAAG_SPECIAL_RESULT:
      return pes_[lane].meeting_result;
    case PAAG_SPECIAL_CYCLE:
      return now();
    case PAAG_SPECIAL_CYCLE_HIGH:
      return now() >> 32;
    default:
      return machine_.controller.special(number, pes_[lane], threads_.current());
  }
}

// The instruction has issued in the cycle before now().
template <bool kSimd>
void Sequencer::finish_system(const Instruction& inst, Op op) {
  const LaneMask lanes = group<kSimd>();
  if (op == Op::Acquire || op == Op::Barrier || op == Op::Switch || op == Op::Host) {
    for (const uint32_t lane : Lanes{lanes}) acquire(pes_[lane]);
  }
  if (kSimd && op == Op::Poll) row_->end_slice();
  if (!kSimd && op == Op::Poll && threads_.has_several()) step_aside(Thread::Ready);
  if (kSimd) row_->dissolve_group();

  const Cycle issued = now() - 1;
  LaunchController& controller = machine_.controller;
  if (op == Op::Launch && controller.is_ready_to_start()) {
    suspend(kNever, Counter::IdleStall);
    controller.start_partitions(issued, pc_);
  } else if (op == Op::End) {
    leave_for<kSimd>(inst, true, lanes);
    controller.end(pes_[*Lanes{lanes}], std::popcount(lanes), issued);
  } else if (op == Op::Barrier || op == Op::Reduce || op == Op::Switch) {
    leave_for<kSimd>(inst, false, lanes);
    for (const uint32_t lane : Lanes{lanes})
      controller.arrive(pes_[lane], inst, reg<kSimd>(inst.a, lane), issued);
  }
}

// The workers end or go to a meeting. With none left, the controller may hand out new work at once.
template <bool kSimd>
void Sequencer::leave_for(const Instruction& inst, bool ends, LaneMask lanes) {
  bool any_at_meeting = !ends;
  if (kSimd) {
    if (ends) {
      row_->stand_down(lanes);
    } else if (inst.scope() == Scope::Column) {
      for (const uint32_t lane : Lanes{lanes}) pes_[lane].meeting_opens = kNever;
      row_->enter_column(lanes);
    } else {
      row_->enter_barrier(lanes);
    }
    if ((row_->ready() | row_->blocked()) != 0) return;
    any_at_meeting = row_->at_barrier() != 0;
  } else if (threads_.has_several()) {
    step_aside(ends ? Thread::Ended : Thread::Meeting);
    const auto has_left = [](const Thread& thread) {
      return thread.state == Thread::Ended ||
             (thread.state == Thread::Meeting && thread.ready_from == kNever);
    };
    if (!std::ranges::all_of(threads_.all(), has_left)) return;
    listening_ = any_at_meeting = threads_.most_pressing() == Thread::Meeting;
  }
  suspend(kNever, any_at_meeting ? Counter::BarrierStall : Counter::IdleStall);
}

[[gnu::flatten]] void Sequencer::open_meeting(Pe& pe, Scope scope, Cycle cycle) {
  if (threads_.has_several() || (row_ && scope == Scope::Column)) {
    for (Thread& thread : threads_.all()) thread.ready_from = cycle;
    pe.meeting_opens = cycle;
    if (listening_) wake();
  } else if (lane_of(pe) == *Lanes{lanes_}) {
    wait_until(cycle, Counter::BarrierStall);
    if (row_) row_->leave_barrier();
    wake();
  }
}

int Sequencer::worker_number(uint32_t lane) const {
  if (!machine_.controller.in_launch()) return Host::kSerial;
  return static_cast<int>(read_worker(machine_.settings, pes_[lane], threads_.current()));
}

[[gnu::noinline]] void Sequencer::serve_host_calls(const Instruction& inst) {
  const std::optional<Stop>& stop = machine_.controller.stopped();
  const bool heard = !stop || stop->cycle > now();
  for (const uint32_t lane : Lanes{requesting_lanes_}) {
    HostPort::Answer answer = machine_.host_port.call(worker_number(lane), reg(inst.a, lane),
                                                      reg(inst.b, lane), reg(inst.c, lane), heard);
    reg(kNoRegister, lane) = answer.value;
    if (answer.exits) halt({.exit_status = static_cast<uint8_t>(answer.value), .witnesses = {}});
    if (!answer.fault.empty()) fault(lane, std::move(answer.fault));
    if (halted_) return;
    if (answer.wants_job) machine_.job_wanted = now();
  }
  answered_ = true;
  last_answer_ = now() + machine_.settings.cluster_host_latency;
}

[[gnu::noinline]] void Sequencer::serve_marks(const Instruction& inst) {
  for (const uint32_t lane : Lanes{requesting_lanes_}) {
    const Pe& pe = pes_[lane];
    const auto peek = [&](Address address) { return pe.dcache.peek(address, machine_.memory); };
    if (auto refusal = machine_.regions.mark(worker_number(lane), reg(inst.a, lane), now(), peek)) {
      return fault(lane, std::move(*refusal));
    }
  }
  answered_ = true;
}

}  // namespace paag
