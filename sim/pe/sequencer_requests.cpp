// A sequencer's requests, from the cycle in which it makes them to their answers.
#include "isa/host_math.h"
#include "isa/semantics.h"
#include "sim/machine.h"
#include "sim/translate/translator.h"

namespace paag {

// `request_line(lane, others)` gives the lanes for which it has asked.
template <bool kSimd, class WriteBack, class RequestLine>
void Sequencer::for_each_line(WriteBack write_back, RequestLine request_line) {
  filled_ = true;
  for (LaneMask waiting = kSimd ? requesting_lanes_ : 1; waiting != 0;) {
    const uint32_t lane = *Lanes{waiting};
    Pe& pe = pes_[lane];
    waiting &= waiting - 1;
    if (pe.need.kind == DataCache::Need::WriteBack) {
      filled_ = false;
      ++pe.counters[Counter::WriteBacks];
      write_back(lane,
                 pe.dcache.wholly_dirty(pe.need.slot) ? Access::WriteWhole : Access::WritePart);
    } else {
      ++pe.counters[Counter::LoadMisses];
      waiting &= ~request_line(lane, waiting);
    }
  }
}

// Those of `others` that want the lane's line.
inline LaneMask Sequencer::share_line(uint32_t lane, LaneMask others) {
  const Address line = pes_[lane].need.line;
  LaneMask sharers = 0;
  for (const uint32_t other : Lanes{others}) {
    Pe& pe = pes_[other];
    if (pe.need.kind != DataCache::Need::Fill || pe.need.line != line) continue;
    ++pe.counters[Counter::LoadMisses];
    ++pe.counters[Counter::Coalesced];
    if (pe.prefetches) pe.prefetches->forget(line);
    sharers |= lane_bit(other);
  }
  return sharers;
}

// Most requests are for lines, from a bank that answers at once, and need no errand.
template <bool kSimd>
void Sequencer::serve_plainly() {
  Cycle last = 0;
  const auto ask = [&](Pe& pe, Access access) {
    last = later(last, machine_.fabric.serve_directly(pe, pe.need.line, access, now()));
    return machine_.memory.at(pe.need.line);
  };
  wish_ = Wish::None;
  for_each_line<kSimd>(
      [&](uint32_t lane, Access access) {
        Pe& pe = pes_[lane];
        pe.dcache.write_back(pe.need, access == Access::WriteWhole, ask(pe, access));
      },
      [&](uint32_t lane, LaneMask others) {
        const LaneMask sharers = lane_bit(lane) | share_line(lane, others);
        fill(sharers, ask(pes_[lane], Access::Read));
        return sharers;
      });
  wait_until(last, Counter::MemoryStall);
  due_ = last;
}

bool Sequencer::can_serve_plainly() const {
  return wish_ == Wish::Lines && is_simple_ && machine_.fabric.is_direct() &&
         machine_.observer == nullptr;
}

void Sequencer::serve() {
  if (!can_serve_plainly()) return serve_errands();
  row_ ? serve_plainly<true>() : serve_plainly<false>();
}

[[gnu::flatten, gnu::noinline]] void Sequencer::serve_errands() {
  const Instruction& inst = code_.at(pc_);
  last_answer_ = now() + 1;
  after_answer_ = 0;
  open_errands_ = 1;  // so that no answer is the last before all requests are made
  switch (std::exchange(wish_, Wish::None)) {
    case Wish::Lines:
      row_ ? serve_lines<true>() : serve_lines<false>();
      break;
    case Wish::Fetch:
      ++counters_[Counter::IcacheMisses];
      if (translator_ != nullptr && icache_.state_of(pc_) == InstructionCache::kReplaced)
        translator_->count_refetch(pc_);
      icache_.fill(pc_);
      after_answer_ = timing_.branch_penalty;
      dispatch(new_errand(*Lanes{lanes_}, Errand::Nothing, Access::Read, pc_, false));
      break;
    case Wish::Operations:
      serve_operations(inst);
      break;
    case Wish::HostCalls:
      serve_host_calls(inst);
      break;
    case Wish::Marks:
      serve_marks(inst);
      break;
    default:
      for (const uint32_t lane : Lanes{requesting_lanes_}) {
        open_errands_ += machine_.settings.prefetch_slots;
        pes_[lane].prefetches->await_all(*this,
                                         new_errand(lane, Errand::Nothing, Access::Read, 0, false));
      }
      break;
  }
  if (halted_) [[unlikely]] {
    open_errands_ = 0;
    wait_until(now() + 1, Counter::HostStall);
    last_cause_ = Counter::IdleStall;
  } else if (--open_errands_ == 0) {
    wait_until(last_answer_ + after_answer_, last_cause_);
    due_ = now();
  } else {
    due_ = kNever;
  }
}

void Sequencer::count_answer(Cycle cycle) {
  last_answer_ = later(last_answer_, cycle);
  if (--open_errands_ != 0) return;
  wait_until(last_answer_ + after_answer_, last_cause_);
  wake();
}

inline Sequencer::Errand& Sequencer::new_errand(uint32_t lane, Errand::Kind kind, Access access,
                                                Address address, bool may_step_aside) {
  // A word that waits in a channel could go to another thread.
  const bool is_aside = may_step_aside && threads_.has_several() && !code_.at(pc_).uses_channels();
  Errand& errand = errands_[is_aside ? 1 + threads_.current() : lane];
  errand.from = this;
  errand.pe = &pes_[lane];
  errand.owner = nullptr;
  errand.address = address;
  errand.access = access;
  errand.wants_line = access == Access::Read && kind != Errand::Operate;
  errand.kind = kind;
  errand.is_aside = is_aside;
  errand.worker = running(lane);
  return errand;
}

inline void Sequencer::dispatch(Errand& errand) {
  Fabric& fabric = machine_.fabric;
  if (errand.owner == nullptr) machine_.announce(errand, now(), false);
  if (errand.is_aside) [[unlikely]] {
    answered_ = true;
    step_aside(Thread::Memory);
  } else if (fabric.is_direct() && errand.owner == nullptr) {
    last_answer_ = later(last_answer_,
                         fabric.serve_directly(*errand.pe, errand.address, errand.access, now()));
    return carry_out(errand);
  } else {
    ++open_errands_;
  }
  fabric.submit(errand, now());
}

void Sequencer::perform(Request& request) { carry_out(static_cast<Errand&>(request)); }

inline void Sequencer::carry_out(const Errand& errand) {
  uint8_t* home = machine_.memory.at(errand.address);
  switch (errand.kind) {
    case Errand::Fill:
      return fill(errand.sharers, home);
    case Errand::WriteBack:
      return errand.pe->dcache.write_back(errand.pe->need, errand.access == Access::WriteWhole,
                                          home);
    case Errand::FillLater:
      return copy_line_part(threads_[errand.worker.thread].data.data(), home,
                            machine_.settings.memory_line_bytes);
    case Errand::Operate:
      return operate(errand);
    case Errand::Nothing:
      return;
  }
}

void Sequencer::fill(LaneMask lanes, const uint8_t* line) {
  for (const uint32_t lane : Lanes{lanes}) pes_[lane].dcache.fill(pes_[lane].need, line);
}

void Sequencer::answer(Request& request, Cycle cycle) {
  const auto& errand = static_cast<Errand&>(request);
  if (!errand.is_aside) return count_answer(cycle);
  threads_[errand.worker.thread].ready_from = cycle;
  if (listening_) wake();
}

void Sequencer::expect(const Request& request) {
  __builtin_prefetch(&counters_[Counter::MemoryStall]);
  prefetch_bytes(registers_, kRegisterRows * kWordBytes);
  __builtin_prefetch(runs_);
  __builtin_prefetch(frame_.held_lines);
  request.pe->dcache.expect(request.pe->need);
}

void Sequencer::prefetched(Request& request, const uint8_t* line, Cycle cycle) {
  if (line != nullptr) fill(static_cast<Errand&>(request).sharers, line);
  count_answer(cycle);
}

inline void Sequencer::forget_early_copies(Pe& pe, Address line) {
  threads_.forget(line);
  if (pe.prefetches) pe.prefetches->forget(line);
}

template <bool kSimd>
void Sequencer::serve_lines() {
  const auto write_back = [&](uint32_t lane, Access access) {
    const Address line = pes_[lane].need.line;
    forget_early_copies(pes_[lane], line);
    dispatch(new_errand(lane, Errand::WriteBack, access, line, false));
  };
  for_each_line<kSimd>(write_back, [&](uint32_t lane, LaneMask others) {
    Pe& pe = pes_[lane];
    const Address line = pe.need.line;
    const bool is_prefetched = pe.prefetches && pe.prefetches->holds(line);
    const bool may_step_aside =
        !kSimd && threads_.has_several() && !is_prefetched && !pe.dcache.holds(line);
    Errand& errand = new_errand(lane, Errand::Fill, Access::Read, line, may_step_aside);
    // A line that one lane has had for a while may be too old for the others.
    const LaneMask sharers = lane_bit(lane) | share_line(lane, is_prefetched ? 0 : others);
    errand.sharers = sharers;
    if (errand.is_aside) {
      filled_ = false;
      errand.kind = Errand::FillLater;
      threads_[threads_.current()].line = line;
    }
    if (is_prefetched) {
      ++open_errands_;
      pe.prefetches->take(*this, errand);
    } else {
      dispatch(errand);
    }
    if (pe.prefetches) pe.prefetches->look_ahead(pc_, line, now());
    return sharers;
  });
}

// Atomics, and accesses to other PEs' scratchpads.
[[gnu::noinline]] void Sequencer::serve_operations(const Instruction& inst) {
  answered_ = true;
  if (row_) row_->end_slice();
  for (const uint32_t lane : Lanes{requesting_lanes_}) {
    Pe& pe = pes_[lane];
    const Address address = reg(inst.a, lane);
    Errand& errand = new_errand(lane, Errand::Operate,
                                inst.op == Op::Load ? Access::Read : Access::Modify, address, true);
    errand.inst = &inst;
    if (inst.unit != Unit::Atomic) {
      ++pe.counters[Counter::RemoteAccesses];
      errand.owner = &machine_.pe_at(Place::from_word(reg(inst.b, lane)).first());
    } else {
      pe.dcache.forget_line(address);
      forget_early_copies(pe, machine_.dcache_layout.shape.line_of(address));
    }
    dispatch(errand);
  }
}

// The answer waits in the row kNoRegister.
[[gnu::noinline]] void Sequencer::operate(const Errand& errand) {
  const Instruction& inst = *errand.inst;
  const uint32_t c = reg(inst.c, errand.worker);
  uint32_t& old = reg(kNoRegister, errand.worker);
  if (errand.owner != nullptr) {
    uint8_t* word = errand.owner->dcache.scratchpad() + (errand.address - PAAG_SCRATCHPAD_BASE);
    old = read_value(word, kWordBytes);
    if (inst.op == Op::RemoteStore) write_value(word, kWordBytes, c);
    return;
  }
  uint8_t* home = machine_.memory.at(errand.address);
  const uint32_t b = reg(inst.b, errand.worker) & ~0U >> (32 - 8 * inst.access_bytes);
  old = read_value(home, inst.access_bytes);
  write_value(home, inst.access_bytes, Semantics<HostMath>().result(inst.op, old, b, c));
  if (machine_.observer != nullptr) {
    const Address pc = code_.address_of(inst);
    machine_.observer->atomic_performed({&inst, errand.pe->index, pc,
                                         reg(kLinkRegister, errand.worker), errand.address, b, c,
                                         old});
  }
}

}  // namespace paag
