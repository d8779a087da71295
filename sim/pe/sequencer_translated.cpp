// The sequencer's way into and out of translated code.
#include "sim/machine.h"
#include "sim/pe/sequencer.h"
#include "sim/translate/translator.h"

namespace paag {
namespace {

// Block counts have 32 bits, and an epoch at most 24.
constexpr Cycle kSettleInterval = Cycle{1} << 31;

}  // namespace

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
  if (now() - settled_at_ > kSettleInterval) settle();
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

// False if the interpreter has to make the next attempt.
template <bool kSimd>
bool Sequencer::run_translated() {
  uint32_t start = 0;
  if (exit_ == nullptr && !enter_trace(start)) return false;
  for (;;) {
    if (exit_ != nullptr) {
      if (now() + exit_->cycles_left > frame_.limit) {
        leave_trace();
        return false;
      }
      const Instruction& inst = code_.at(pc_);
      hits_once_ = false;
      if (!filled_) {
        const bool has_channels = inst.uses_channels();
        if (has_channels && !await_channels(inst)) {
          if (running_ && exit_ != nullptr) continue;
          return true;
        }
        if (inst.accesses_cache() && !prepare_access<kSimd>(inst, !kSimd && !has_channels))
          return true;
      }
      if (hits_once_) {
        leave_trace();
        return false;
      }
      start = exit_->resume;
      frame_.now -= exit_->offset;
    }
    exit_ = &trace_->exits[trace_->function(&frame_, registers_, runs_, start)];
    frame_.now += exit_->offset;
    pc_ = exit_->pc;
    filled_ = false;
    if (!kSimd && (trace_->receives | trace_->sends) != 0) notify_neighbours();
    if (exit_->kind == Exit::Pause) continue;

    const bool onward = exit_->kind == Exit::Onward;
    if (onward && kSimd) pc_ = row_->pc();
    leave_trace();
    return onward || now() >= limit_;
  }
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

void Sequencer::settle() {
  if (exit_ != nullptr) leave_trace();
  settled_at_ = now();
  if (std::exchange(trace_, nullptr) == nullptr) return;
  for (TraceRuns& runs : trace_runs_) {
    const Trace* trace = std::exchange(runs.trace, nullptr);
    if (trace == nullptr) continue;
    const uint32_t* counts = runs.counts.data();
    for (const Block& block : trace->blocks) {
      const uint64_t redirected = counts[Trace::kRedirectedRuns];
      const uint64_t issued = counts[Trace::kStraightRuns] + redirected;
      if (issued != 0) {
        block.per_issue.add_to(counters_, issued);
        counters_[Counter::BranchStall] += redirected * block.redirect_stall;
        for (const uint32_t lane : Lanes{lanes_}) {
          const uint64_t lane_runs = row_ ? counts[Trace::kLaneRuns + lane] : issued;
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
