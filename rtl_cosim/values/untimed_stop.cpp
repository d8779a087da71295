// When the untimed machine may stop: exits, faults and deadlock.
#include "isa/host_math.h"
#include "isa/semantics.h"
#include "rtl_cosim/values/untimed_machine.h"

namespace paag {

bool UntimedMachine::must_fault(const Step& step) const {
  const Instruction& inst = step.inst;
  if (inst.sends != kNoDirection && !neighbour(step.pe, inst.sends)) return true;
  const UntimedScratchpad& scratchpad = pes_[step.pe].scratchpad;
  if (inst.access_bytes != 0) {
    const bool only_reads = inst.op == Op::Load || inst.op == Op::LoadSigned;
    const Address address = step.address();
    if (address % inst.access_bytes != 0) return true;
    if (scratchpad.holds(address, inst.access_bytes)) return inst.unit == Unit::Atomic;
    return !(only_reads ? homes_.readable(address) : homes_.writable(address));
  }
  if (inst.checks_stack()) {
    const uint32_t sp = Semantics<HostMath>().result(inst.op, step.a, step.b, 0);
    return !stack_of(step.pe, step.thread).admits(sp);
  }
  switch (inst.op) {
    case Op::Illegal:
    case Op::Trap:
      return true;
    case Op::Launch:
      return !may_launch(step);
    case Op::Switch:
      return !may_switch(step);
    case Op::Send:
      return !place_on_array(step.a);
    case Op::DmaWait:
      return !scratchpad.has_given(step.a);
    case Op::RemoteLoad:
    case Op::RemoteStore: {
      const std::optional<Place> place = place_on_array(step.b);
      return !place || place->size() != 1 || step.a % kWordBytes != 0 ||
             !scratchpad.holds(step.a, kWordBytes);
    }
    default:
      const Address next = next_pc(step);
      return next != worker_of(step).pc + kWordBytes && !code_.contains(next);
  }
}

bool UntimedMachine::may_fault(const Worker& worker) const {
  if (worker.state != State::Running) return false;
  const Instruction& inst = code_.at(worker.pc);
  if (inst.sends != kNoDirection && !neighbour(worker.pe, inst.sends)) return true;
  if (lacks_a_word(worker)) return false;
  // The host judges these two, and it is no part of the RTL.
  return inst.op == Op::Host || inst.op == Op::Mark ||
         must_fault(next_step(worker.pe, worker.thread));
}

bool UntimedMachine::exits_with(const Worker& worker, uint8_t status) const {
  if (worker.state != State::Running || lacks_a_word(worker)) return false;
  const Step step = next_step(worker.pe, worker.thread);
  return step.inst.op == Op::Host && step.a == PAAG_HOST_EXIT && uint8_t(step.b) == status;
}

bool UntimedMachine::is_stuck(const Worker& worker) const {
  if (worker.state != State::Running || lacks_a_word(worker)) return true;
  const Instruction& inst = code_.at(worker.pc);
  if (inst.op == Op::Send) return pes_[worker.pe].undelivered != 0;
  const std::optional<uint32_t> receiver = neighbour(worker.pe, inst.sends);
  return inst.sends != kNoDirection && receiver &&
         pes_[*receiver].inbound[opposite(inst.sends)].size() >= settings_.channel_depth;
}

void UntimedMachine::stop(const Stop& stop) const {
  bool faults = stranded_word_;
  bool exits = ended_ && stop.exit_status == 0;
  bool all_stuck = !ended_ && !stranded_word_;
  for (const Pe& pe : pes_) {
    faults |= pe.scratchpad.may_fault();
    for (const Worker& worker : pe.workers) {
      faults |= may_fault(worker);
      exits |= exits_with(worker, stop.exit_status);
      all_stuck &= is_stuck(worker);
    }
  }
  const auto require = [](bool allowed, const std::string& rtl) {
    if (!allowed) throw Violation("the stop differs", rtl, "does not");
  };
  if (stop.cause == Stop::Cause::Fault) require(faults, "faults");
  if (stop.cause == Stop::Cause::Deadlock) require(all_stuck, "deadlocks");
  if (stop.cause == Stop::Cause::Exit)
    require(exits, fmt::format("exits with status {}", stop.exit_status));
}

}  // namespace paag
