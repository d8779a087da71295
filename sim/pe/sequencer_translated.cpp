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
  // That also keeps block counts within their 32 bits.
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
  for (const uint32_t lane : Lanes{kSimd ? row_->group() : 1}) {
    const uint32_t offset = reg<kSimd>(kMissedRow, lane) - PAAG_SCRATCHPAD_BASE;
    if (offset < machine_.settings.scratchpad_bytes())
      pes_[lane].dcache.reach_scratchpad(offset, true);
  }
  return true;
}

// False if the interpreter has to make the next attempt.
template <bool kSimd>
bool Sequencer::run_translated() {
  if (exit_ == nullptr) {
    uint32_t start = 0;
    if (!enter_trace(start)) return false;
    call_trace<kSimd>(start);
  }
  while (exit_->kind >= Exit::Channel && now() + exit_->cycles_left <= frame_.limit) {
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
