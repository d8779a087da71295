// The sequencer's way into and out of translated code.
#include "sim/machine.h"
#include "sim/pe/sequencer.h"
#include "sim/translate/translator.h"

namespace paag {

bool Sequencer::open_channels_for(Frame* frame, Cycle now, LaneMask lanes, Address pc) {
  Sequencer& self = *frame->sequencer;
  return self.open_channels(self.code_.at(pc), lanes, now);
}

bool Sequencer::close_channels_for(Frame* frame, Cycle now, LaneMask lanes, Address pc) {
  Sequencer& self = *frame->sequencer;
  self.close_channels(self.code_.at(pc), lanes, now);
  return true;
}

bool Sequencer::enter_trace(uint32_t& start) {
  const Translator::Entry* entry = translator_->enter(pc_, scoreboard_);
  if (entry == nullptr) return false;
  if (now() >= next_review_) {
    next_review_ = now() + translator_->review_interval();
    settle();
    translator_->review(*entry->trace);
  }
  trace_ = entry->trace;
  start = entry->block;
  if (trace_->number >= trace_runs_.size()) trace_runs_.resize(trace_->number + 1);
  TraceRuns& runs = trace_runs_[trace_->number];
  if (runs.trace == nullptr) {
    runs.trace = trace_;
    runs.counts.resize(trace_->blocks.size() * trace_->counts_per_block());
  }
  runs_ = runs.counts.data();
  return true;
}

template <bool kSimd>
inline void Sequencer::call_trace(uint32_t start) {
  const Trace& trace = *trace_;
  const Exit& exit = trace.exits[trace.function(&frame_, registers_, runs_, start)];
  exit_ = &exit;
  frame_.now += exit.offset;
  pc_ = exit.pc;
  filled_ = hits_once_ = false;
  if (!kSimd && (trace.receives | trace.sends) != 0) [[unlikely]]
    notify_neighbours();
}

// From an access that has its lines. True if it has to wait again.
template <bool kSimd>
inline bool Sequencer::run_to_next_miss() {
  if (!filled_ || exit_ == nullptr || now() + exit_->cycles_left > frame_.limit) return false;
  do {
    frame_.now -= exit_->offset;
    call_trace<kSimd>(exit_->resume);
    if (exit_->kind != Exit::Miss) return false;
    if (!prepare_misses<kSimd>(exit_->inst, frame_.missing)) return true;
  } while (!hits_once_);
  return false;
}

// For one access. Only the translations of a program with remote accesses close it again.
template <bool kSimd>
bool Sequencer::open_scratchpad() {
  if (!code_.reaches_other_scratchpads()) return false;
  for (const uint32_t lane : Lanes{group<kSimd>()}) {
    const uint32_t offset = reg<kSimd>(kMissedRow, lane) - PAAG_SCRATCHPAD_BASE;
    if (offset < machine_.settings.scratchpad_bytes())
      pes_[lane].dcache.reach_scratchpad(offset, true);
  }
  return true;
}

template <bool kSimd>
inline void Sequencer::issue_delegated(const Instruction& inst, Op op) {
  if ((op == Op::Send || op == Op::Receive) && !await_channels(inst)) return;
  if (!prepare_system<kSimd>(inst, op)) return;
  const size_t counts_per_block = kSimd ? trace_->counts_per_block() : Trace::kLaneRuns;
  uint32_t* counts = runs_ + exit_->resume * counts_per_block;
  ++counts[Trace::kStraightRuns];
  for (const uint32_t lane : Lanes{group<kSimd>()}) {
    reg<kSimd>(inst.d, lane) = execute_system<kSimd>(inst, op, lane);
    if (kSimd) ++counts[Trace::kLaneRuns + lane];
  }
  answered_ = false;
  pc_ += kWordBytes;
  ++frame_.now;
  ++exit_;
  if (kSimd) row_->skip_to(pc_);
  finish_system<kSimd>(inst, op);
}

// The host's compiler makes code of their own for the commonest.
template <bool kSimd>
inline void Sequencer::issue_delegated(const Instruction& inst) {
  if (inst.op == Op::Barrier) return issue_delegated<kSimd>(inst, Op::Barrier);
  if (inst.op == Op::Reduce) return issue_delegated<kSimd>(inst, Op::Reduce);
  if (inst.op == Op::ReadSpecial) return issue_delegated<kSimd>(inst, Op::ReadSpecial);
  return issue_delegated<kSimd>(inst, inst.op);
}

// True if it has come to an exit of another kind.
template <bool kSimd>
bool Sequencer::run_delegated() {
  while (now() < limit_) {
    if (kSimd && row_->group() == 0) {
      choose_group();
    } else if (exit_->kind == Exit::Delegate) {
      issue_delegated<kSimd>(exit_->inst);
    } else if (exit_->shortcut != 0 && icache_.holds(pc_)) {
      exit_ += exit_->shortcut;
      continue;
    } else if (exit_->resume == kNoBlock || now() >= next_review_) {
      leave_trace();
    } else {
      call_trace<kSimd>(exit_->resume);
      if (!exit_->is_delegating()) return true;
      continue;
    }
    if (!running_ || exit_ == nullptr) break;
  }
  return false;
}

// False if the interpreter has to make the next attempt.
template <bool kSimd>
bool Sequencer::run_translated() {
  if (exit_ == nullptr) {
    uint32_t start = 0;
    if (!enter_trace(start)) return false;
    call_trace<kSimd>(start);
  }
  while (exit_->is_resumable()) {
    if (exit_->is_delegating()) {
      if (!run_delegated<kSimd>()) return true;
      continue;
    }
    if (now() + exit_->cycles_left > frame_.limit) break;
    const Instruction& inst = exit_->inst;
    hits_once_ = false;
    if (exit_->kind == Exit::Miss) {
      if (!filled_ && !prepare_misses_apart<kSimd>(inst, frame_.missing)) return true;
    } else if (!filled_) {
      if (!await_channels(inst)) {
        if (running_ && exit_ != nullptr) continue;
        return true;
      }
      if (inst.accesses_cache() && !prepare_access<kSimd>(inst)) return true;
    }
    if (hits_once_ && !open_scratchpad<kSimd>()) break;
    frame_.now -= exit_->offset;
    call_trace<kSimd>(exit_->resume);
  }
  const bool onward = exit_->kind == Exit::Onward;
  if (onward && kSimd) pc_ = row_->pc();
  leave_trace();
  return onward || now() >= limit_;
}

template bool Sequencer::run_translated<false>();
template bool Sequencer::run_translated<true>();

void Sequencer::leave_trace() {
  const Exit& exit = *std::exchange(exit_, nullptr);
  scoreboard_.restore(exit.pending);
  if (row_) row_->skip_to(pc_);
  if (exit.offset == 0) return;
  exit.per_issue.add_to(counters_);
  for (const uint32_t lane : Lanes{group()}) exit.per_lane.add_to(pes_[lane].counters);
}

[[gnu::noinline]] void Sequencer::settle() {
  if (exit_ != nullptr) leave_trace();
  if (std::exchange(trace_, nullptr) == nullptr) return;
  for (TraceRuns& runs : trace_runs_) {
    const Trace* trace = std::exchange(runs.trace, nullptr);
    if (trace == nullptr) continue;
    const uint32_t* counts = runs.counts.data();
    for (const Block& block : trace->blocks) {
      const uint64_t redirected = counts[Trace::kRedirectedRuns];
      const uint64_t issued = counts[Trace::kStraightRuns] + redirected;
      if (issued != 0) {
        trace->issues += issued * block.issue_cycles.size();
        block.usage.runs += issued;
        block.usage.redirected += redirected;
        block.per_issue.add_to(counters_, issued);
        counters_[Counter::BranchStall] += redirected * block.redirect_stall;
        for (const uint32_t lane : Lanes{lanes_}) {
          const uint64_t lane_runs = row_ ? counts[Trace::kLaneRuns + lane] : issued;
          block.usage.lane_runs += lane_runs;
          block.per_lane.add_to(pes_[lane].counters, lane_runs);
          translated_instructions_ += lane_runs * block.issue_cycles.size();
        }
      }
      counts += trace->counts_per_block();
    }
    std::ranges::fill(runs.counts, 0);
  }
}

}  // namespace paag
