#include "sim/pe/sequencer.h"

#include <fmt/core.h>

#include "isa/host_math.h"
#include "isa/semantics.h"
#include "sim/machine.h"
#include "sim/translate/translator.h"

namespace paag {

Sequencer::Sequencer(Machine& machine, uint32_t number, std::span<Pe> pes, Mode mode,
                     Translator* translator)
    : machine_(machine),
      pes_(pes),
      number_(number),
      row_words_(mode == Mode::Simd ? vector_width(machine.settings.simd_width()) : 1),
      row_(mode == Mode::Simd ? std::make_unique<RowController>(machine.settings) : nullptr),
      frame_{.dcache = pes.front().dcache.storage(),
             .row = row_ ? &row_->state() : nullptr,
             .sequencer = this,
             .open_channels = open_channels_for,
             .close_channels = close_channels_for},
      code_(machine.code),
      translator_(translator),
      threads_(machine.settings),
      errands_(pes.size(), machine.arena.resource()),
      files_(size_t{kRegisterRows} * row_words_, machine.arena.resource()),
      timing_(machine.settings),
      icache_(machine.settings) {
  cover_code();
  Pe& pe = pes.front();
  for (const Direction side : {kNorth, kEast, kSouth, kWest}) {
    frame_.inbound[side] = &pe.inbound[side].ring();
    if (pe.outbound[side] != nullptr) frame_.outbound[side] = &pe.outbound[side]->ring();
  }
}

void Sequencer::cover_code() {
  icache_.cover_code(code_.end());
  frame_.held_lines = icache_.held();
}

void Sequencer::wait_until(Cycle cycle, Counter cause) {
  counters_[cause] += cycle - now();
  frame_.now = cycle;
  last_cause_ = cause;
}

void Sequencer::stall(Counter cause, uint32_t steps) {
  scoreboard_.advance(steps);
  wait_until(now() + steps, cause);
}

void Sequencer::suspend(Cycle due, Counter cause) {
  running_ = false;
  due_ = due;
  last_cause_ = cause;
}

void Sequencer::request(Wish wish, LaneMask lanes, Counter cause) {
  wish_ = wish;
  requesting_lanes_ = lanes;
  suspend(now(), cause);
}

// Whether all that other PEs do before this cycle is known. If not, it looks again when it is.
bool Sequencer::is_certain(Counter cause) {
  if (now() <= machine_.horizon) return true;
  suspend(now(), cause);
  return false;
}

[[gnu::flatten]] void Sequencer::wake() {
  listening_ = false;
  due_ = now();
  machine_.woken.push_back(this);
}

void Sequencer::halt(Stop stop) {
  halted_ = true;
  stop.cycle = now();
  machine_.controller.stop(std::move(stop));
  suspend(kNever, Counter::IdleStall);
}

[[gnu::cold, gnu::noinline]] void Sequencer::fault(uint32_t lane, std::string action) {
  Witness witness{pes_[lane].coord, thread_state(running(lane), pc_), std::move(action), ""};
  if (threads_.has_several()) witness.thread_number = threads_.current();
  halt({.cause = Stop::Cause::Fault, .witnesses = {witness}});
}

[[gnu::noinline, gnu::flatten]] void Sequencer::run(Cycle limit) {
  if (is_requesting() || (due_ == kNever && !listening_)) return;
  limit_ = limit;
  frame_.limit = std::min(limit, threads_.deadline());
  listening_ = false;
  running_ = true;
  row_ ? go_on<true>() : go_on<false>();
}

void Sequencer::serve_and_run(Cycle limit) {
  if (!can_serve_plainly()) {
    serve_errands();
    if (machine_.job_wanted == kNever) run(limit);
    return;
  }
  limit_ = frame_.limit = limit;
  running_ = true;
  if (row_) {
    serve_plainly<true>();
    go_on<true>();
  } else {
    serve_plainly<false>();
    go_on<false>();
  }
}

template <bool kSimd>
void Sequencer::go_on() {
  if (run_to_next_miss<kSimd>()) return;
  if (exit_ != nullptr && exit_->is_delegating() && !run_delegated<kSimd>() && !running_) return;
  run_attempts<kSimd>();
  if (running_) due_ = now();
}

template <bool kSimd>
void Sequencer::run_attempts() {
  // A sequencer may rest only at an exit from which its trace goes on.
  if (exit_ != nullptr && now() >= limit_ && !exit_->is_resumable()) run_translated<kSimd>();
  const bool translates = translator_ != nullptr && machine_.translates;
  while (running_ && now() < limit_) {
    if (kSimd && row_->group() == 0) {
      choose_group();
      continue;
    }
    if (!kSimd && threads_.must_choose()) {
      choose_thread();
      continue;
    }
    if ((exit_ != nullptr || (translates && translator_->is_promising(pc_) && !answered_)) &&
        run_translated<kSimd>()) {
      continue;
    }
    if (!icache_.holds(pc_)) return request(Wish::Fetch, 1, Counter::FetchStall);
    const Instruction& inst = code_.at(pc_);
    if (const uint32_t steps = scoreboard_.operand_stall(inst)) {
      stall(Counter::OperandStall, steps);
      if (now() >= limit_) return;
    }
    if (prepare<kSimd>(inst)) issue<kSimd>(inst);
  }
}

void Sequencer::choose_group() {
  if (row_->ready() == 0 && !await_blocked_lanes()) return;
  row_->choose_group();
  if (row_->pc() != pc_) redirect(row_->pc());
}

void Sequencer::redirect(Address pc) {
  pc_ = pc;
  if (exit_ != nullptr) leave_trace();
  stall(Counter::BranchStall, scoreboard_.redirect_stall(timing_));
}

template <bool kSimd>
bool Sequencer::prepare(const Instruction& inst) {
  if (may_block(inst) && !await_channels(inst)) return false;
  if (computes(inst.unit)) return true;
  if (inst.accesses_cache()) return answered_ || prepare_access<kSimd>(inst);
  if (inst.unit >= Unit::Atomic) return prepare_system<kSimd>(inst, inst.op);
  if (kSimd && inst.is_turning_point(pc_)) {
    if (row_->blocked() != 0 && !unblock_lanes()) return false;
    row_->turn(now());
  }
  return true;
}

template <bool kSimd>
[[gnu::always_inline]] inline bool Sequencer::execute(const Instruction& inst, uint32_t lane,
                                                      Address& next) {
  const Semantics<HostMath> semantics;
  uint32_t* const column = registers_ + lane;
  const size_t width = kSimd ? row_words_ : 1;
  const uint32_t a = column[inst.a * width];
  const uint32_t b = (column[inst.b * width] << inst.scale) + inst.immediate;
  const uint32_t c = column[inst.c * width];
  uint32_t result = 0;
  next = pc_ + kWordBytes;
  if (computes(inst.unit)) {
    result = semantics.result(inst.op, a, b, c);
  } else if (inst.unit == Unit::Load) {
    result = !kSimd && answered_ ? finish_load(inst, a + b)
                                 : pes_[lane].dcache.load(a + b, inst.access_bytes, now());
    if (inst.op == Op::LoadSigned) result = semantics.extend_signed(result, inst.access_bytes);
  } else if (inst.unit == Unit::Store) {
    pes_[lane].dcache.store(a + b, inst.access_bytes, c, now());
  } else if (inst.unit == Unit::Branch) {
    result = next;
    if (!inst.is_conditional() || semantics.holds(inst.op, a, b)) {
      next = inst.indirect ? a : inst.target;
      if (!code_.contains(next)) {
        refuse_jump(lane, next);
        return false;
      }
      if (inst.indirect && translator_ != nullptr) translator_->count_indirect_jump(pc_, next);
    }
  } else {
    result = execute_system<kSimd>(inst, inst.op, lane);
  }
  if (inst.checks_stack() && !stack_of<kSimd>(lane).admits(result)) {
    refuse_stack(lane);
    return false;
  }
  if (machine_.observer != nullptr) [[unlikely]] {
    const Pe& pe = pes_[lane];
    machine_.observer->executed(
        {&inst, pe.index, pc_, column[kLinkRegister * width], a, b, c, result, pe.sender});
  }
  column[inst.d * width] = result;
  return true;
}

[[gnu::cold, gnu::noinline]] void Sequencer::refuse_jump(uint32_t lane, Address target) {
  fault(lane, fmt::format("jumps to {:#x}, where there is no instruction", target));
}

[[gnu::cold, gnu::noinline]] void Sequencer::refuse_stack(uint32_t lane) {
  fault(lane, machine_.controller.describe_stack_overflow());
}

[[gnu::noinline]] void Sequencer::announce(const Instruction& inst, LaneMask lanes) {
  const bool has_result = inst.d != kNoRegister || inst.sends != kNoDirection;
  for (const uint32_t lane : Lanes{lanes}) {
    machine_.observer->retired(
        {now(), pes_[lane].index, pc_, has_result ? reg(inst.d, lane) : 0, threads_.current()});
  }
}

template <bool kSimd>
void Sequencer::issue(const Instruction& inst) {
  const LaneMask lanes = group<kSimd>();
  const bool steps_on = kSimd && inst.unit < Unit::Branch && timing_.hold(inst.unit) == 0;
  Address next = 0;
  for (const uint32_t lane : Lanes{lanes}) {
    if (!execute<kSimd>(inst, lane, next)) return;
    if (kSimd && !steps_on) row_->move(lane, inst.op, next);
  }
  for (const uint32_t lane : Lanes{lanes}) count_retirement(inst, pes_[lane].counters);
  if (inst.uses_channels()) close_channels(inst, lanes, now());
  if (translator_ != nullptr) translator_->count_run(pc_);
  if (machine_.observer != nullptr) [[unlikely]]
    announce(inst, lanes);
  ++counters_[Counter::Issues];
  scoreboard_.issue(inst, timing_);
  answered_ = false;
  const bool yields = !kSimd && now() >= threads_.deadline() && inst.is_turning_point(pc_);
  pc_ += kWordBytes;
  ++frame_.now;
  if (steps_on) return row_->step_on();
  if (const uint32_t steps = timing_.hold(inst.unit)) stall(Counter::DivideStall, steps);
  if (inst.unit == Unit::System) return finish_system<kSimd>(inst, inst.op);
  if (kSimd) {
    row_->dissolve_group();
  } else if (yields) {
    step_aside(Thread::Ready);
    threads_[threads_.current()].pc = next;
  } else if (next != pc_) {
    redirect(next);
  }
}

}  // namespace paag
