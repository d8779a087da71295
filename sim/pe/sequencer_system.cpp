// The system instructions: fences, barriers, launches, host calls and special registers.
#include <fmt/core.h>

#include "sim/cluster/cluster.h"
#include "sim/pe/sequencer.h"

namespace paag {

bool Sequencer::prepare_system(const Instruction& inst) {
  const uint32_t first_lane = *Lanes{group()};
  switch (inst.op) {
    case Op::Illegal:
      fault(first_lane, pc_ == code_.end()
                            ? "runs past the end of the code"
                            : fmt::format("meets the illegal instruction {:#010x} at {:#x}",
                                          read_value(cluster_.memory.at(pc_), kWordBytes), pc_));
      return false;
    case Op::Trap:
      fault(first_lane, "executes a trap");
      return false;
    case Op::Launch:
      if (auto refusal = cluster_.controller.refuse_launch(reg(inst.c, first_lane))) {
        fault(first_lane, std::move(*refusal));
        return false;
      }
      return release();
    case Op::Host:
      if (!answered_ && release()) request(Request::HostCalls, group(), Counter::HostStall);
      return answered_;
    case Op::Mark:
      if (!answered_) request(Request::Marks, group(), Counter::HostStall);
      return answered_;
    case Op::Release:
    case Op::Barrier:
    case Op::End:
      return release();
    default:
      return true;
  }
}

uint32_t Sequencer::system_result(const Instruction& inst, uint32_t lane) {
  if (inst.op == Op::Launch) {
    cluster_.controller.set_launch(reg(inst.a, 0), reg(inst.b, 0), reg(inst.c, 0));
    return 0;
  }
  // The answer to an atomic or a host call waits in this row.
  if (inst.op != Op::ReadSpecial) return reg(kNoRegister, lane);
  switch (inst.immediate) {
    case PAAG_SPECIAL_STACK:
      return reg(kStackFloorRow, lane) + frame_.stack_size;
    case PAAG_SPECIAL_CYCLE:
      return now();
    case PAAG_SPECIAL_CYCLE_HIGH:
      return now() >> 32;
    default:
      return cluster_.controller.special(inst.immediate, pes_[lane]);
  }
}

// The instruction has issued in the cycle before now().
void Sequencer::finish_system(const Instruction& inst) {
  const LaneMask lanes = group();
  const Op op = inst.op;
  if (op == Op::Acquire || op == Op::Barrier || op == Op::Host) {
    for (const uint32_t lane : Lanes{lanes}) pes_[lane].dcache.acquire();
  }
  if (row_) {
    if (op == Op::Barrier) row_->enter_barrier(lanes);
    if (op == Op::End) row_->stand_down(lanes);
    row_->dissolve_group();
  }
  if (op != Op::Barrier && op != Op::End && op != Op::Launch) return;

  if (!row_ || (row_->ready() | row_->blocked()) == 0) {
    const bool at_barrier = row_ ? row_->at_barrier() != 0 : op == Op::Barrier;
    suspend(kNever, at_barrier ? Counter::BarrierStall : Counter::IdleStall);
  }
  ClusterController& controller = cluster_.controller;
  const Cycle issued = now() - 1;
  if (op == Op::Launch) controller.launch(issued, pc_);
  if (op == Op::Barrier) controller.arrive(std::popcount(lanes), issued);
  if (op == Op::End) controller.end(std::popcount(lanes), issued);
}

Cycle Sequencer::serve_host_calls(const Instruction& inst) {
  const std::optional<Stop>& stop = cluster_.controller.stopped();
  const bool heard = !stop || stop->cycle > now();
  for (const uint32_t lane : Lanes{requesting_lanes_}) {
    HostPort::Answer answer =
        cluster_.host_port.call(cluster_.controller.worker_on(pes_[lane]), reg(inst.a, lane),
                                reg(inst.b, lane), reg(inst.c, lane), heard);
    reg(kNoRegister, lane) = answer.value;
    if (answer.exits) halt({.exit_status = static_cast<uint8_t>(answer.value), .witnesses = {}});
    if (!answer.fault.empty()) fault(lane, std::move(answer.fault));
    if (due_ == kNever) break;
  }
  answered_ = true;
  return now() + cluster_.settings.cluster_host_latency;
}

Cycle Sequencer::serve_marks(const Instruction& inst) {
  for (const uint32_t lane : Lanes{requesting_lanes_}) {
    const Pe& pe = pes_[lane];
    const auto peek = [&](Address address) { return pe.dcache.peek(address, cluster_.memory); };
    const int worker = cluster_.controller.worker_on(pe);
    if (auto refusal = cluster_.regions.mark(worker, reg(inst.a, lane), now(), peek)) {
      fault(lane, std::move(*refusal));
      break;
    }
  }
  answered_ = true;
  return now() + 1;
}

}  // namespace paag
