// When the untimed machine may stop: exits, faults and deadlock.
#include <fmt/core.h>

#include "isa/host_math.h"
#include "isa/semantics.h"
#include "rtl_cosim/values/untimed_machine.h"

namespace paag {

bool UntimedMachine::must_fault(const Step& step) const {
  const Instruction& inst = step.inst;
  if (inst.sends != kNoDirection && !neighbour(step.pe, inst.sends)) return true;
  if (inst.access_bytes != 0) {
    const bool only_reads = inst.op == Op::Load || inst.op == Op::LoadSigned;
    const Address address = step.address();
    return address % inst.access_bytes != 0 ||
           !(only_reads ? homes_.readable(address) : homes_.writable(address));
  }
  if (inst.checks_stack())
    return !stack_of(step.pe).admits(Semantics<HostMath>().result(inst.op, step.a, step.b, 0));
  switch (inst.op) {
    case Op::Illegal:
    case Op::Trap:
      return true;
    case Op::Launch:
      return launch_ || step.c > PAAG_LAUNCH_MIMD;
    default:
      const Address next = next_pc(step);
      return next != workers_[step.pe].pc + kWordBytes && !code_.contains(next);
  }
}

bool UntimedMachine::may_fault(uint32_t pe) const {
  const Worker& worker = workers_.at(pe);
  if (worker.state != State::Running) return false;
  const Instruction& inst = code_.at(worker.pc);
  if (inst.sends != kNoDirection && !neighbour(pe, inst.sends)) return true;
  if (lacks_a_word(pe)) return false;
  // The host judges these two, and it is no part of the RTL.
  return inst.op == Op::Host || inst.op == Op::Mark || must_fault(next_step(pe));
}

bool UntimedMachine::exits_with(uint32_t pe, uint8_t status) const {
  if (workers_[pe].state != State::Running || lacks_a_word(pe)) return false;
  const Step step = next_step(pe);
  return step.inst.op == Op::Host && step.a == PAAG_HOST_EXIT && uint8_t(step.b) == status;
}

bool UntimedMachine::is_stuck(uint32_t pe) const {
  if (workers_[pe].state != State::Running || lacks_a_word(pe)) return true;
  const Direction sends = code_.at(workers_[pe].pc).sends;
  const std::optional<uint32_t> receiver = neighbour(pe, sends);
  return sends != kNoDirection && receiver &&
         workers_[*receiver].inbound[opposite(sends)].size() >= settings_.channel_depth;
}

void UntimedMachine::stop(const Stop& stop) const {
  bool faults = stranded_word_;
  bool exits = ended_ && stop.exit_status == 0;
  bool all_stuck = !ended_ && !stranded_word_;
  for (uint32_t pe = 0; pe < workers_.size(); ++pe) {
    faults |= may_fault(pe);
    exits |= exits_with(pe, stop.exit_status);
    all_stuck &= is_stuck(pe);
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
