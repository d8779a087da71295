#include "traces/report/code_profile.h"

#include <algorithm>
#include <cmath>

#include "sim/machine.h"

namespace paag {
namespace {

// These keep the cost below that of the run itself, as bench/reports shows.
constexpr double kExactInstructions = 200'000;
constexpr uint32_t kPeCyclesBetweenLooks = 1 << 14;
constexpr uint32_t kPeCyclesInWindow = 512;
constexpr uint32_t kPeWindowsPerGrowth = 1024;  // while the run grows e times as long
constexpr double kInstructionsOfShortRun = 2e7;

}  // namespace

CodeProfile::CodeProfile(Machine& machine)
    : machine_(machine),
      tally_(machine.pes.size()),
      tracks_(machine.pes.size()),
      window_cycles_(std::clamp<Cycle>(kPeCyclesInWindow / tracks_.size(), 4, 64)) {}

ByCause& CodeProfile::cycles_at(Address pc) {
  const uint32_t instruction = (pc - PAAG_TEXT_BASE) / kWordBytes;
  if (instruction >= entry_numbers_.size()) entry_numbers_.resize(instruction + 1);
  uint32_t& number = entry_numbers_[instruction];
  if (number == 0) {
    entries_.push_back({pc});
    number = entries_.size();
  }
  return entries_[number - 1].cycles;
}

// A branch, a divide and a meeting hold up what follows them. Other stalls are the waiting
// instruction's own.
void CodeProfile::charge_stalls(Track& track, const ByCause& counted, Address waiting_pc) {
  for (Cause cause = 1; cause < kIdle; ++cause) {
    const Counter stall = stall_of(cause).counter;
    const double cycles = counted[cause] - track.counted[cause];
    if (cycles == 0) continue;
    track.counted[cause] += cycles;
    const bool follows = stall == Counter::BranchStall || stall == Counter::DivideStall ||
                         stall == Counter::BarrierStall || (cause == kMasked && track.has_stopped);
    const Address pc =
        (follows && track.last_pc != 0) || waiting_pc == 0 ? track.last_pc : waiting_pc;
    if (pc != 0) cycles_at(pc)[cause] += weight_ * cycles;
  }
}

void CodeProfile::executed(const Execution& execution) {
  Track& track = tracks_[execution.pe];
  const Pe& pe = machine_.pes[execution.pe];
  const Cycle now = pe.driver->now();
  if (now != track.counted_until)
    charge_stalls(track, ByCause(machine_.counters_at(pe, now)), execution.pc);
  const Op op = execution.inst->op;
  track.has_stopped = op == Op::End || op == Op::Barrier || op == Op::Reduce || op == Op::Switch;
}

void CodeProfile::retired(const Retirement& retirement) {
  Track& track = tracks_[retirement.pe];
  track.counted_until = retirement.cycle + 1;
  track.last_pc = retirement.pc;
  cycles_at(retirement.pc)[kIssuing] += weight_;
  instructions_ += weight_;
}

void CodeProfile::open_window(Chip& chip) {
  is_observing_ = true;
  tally_.update(chip);
  for (uint32_t pe = 0; pe < tracks_.size(); ++pe) {
    tracks_[pe] = {tally_.cycles()[pe], chip.cycles_run()};
  }
}

void CodeProfile::close_window(Chip& chip) {
  is_observing_ = false;
  tally_.update(chip);
  for (uint32_t pe = 0; pe < tracks_.size(); ++pe) {
    if (tracks_[pe].counted_until == chip.cycles_run()) continue;
    charge_stalls(tracks_[pe], tally_.cycles()[pe], tally_.pc_of(chip, pe));
  }
}

// A longer run can afford more windows.
void CodeProfile::plan_window() {
  const size_t fewest = tracks_.size() <= 1024 ? 12 : 4;
  const double spans = std::clamp<size_t>(kPeWindowsPerGrowth / tracks_.size(), fewest, 128) *
                       std::sqrt(1 + instructions_ / kInstructionsOfShortRun);
  const Cycle windows = std::max(2.0, span_end_ / spans / window_cycles_);
  next_sample_ = span_end_ + places_() % windows * window_cycles_;
  span_end_ += windows * window_cycles_;
  weight_ = windows;
}

void CodeProfile::sample(Chip& chip) {
  const Cycle now = chip.cycles_run();
  if (span_end_ == 0 && instructions_ < kExactInstructions) {
    is_observing_ = true;
    next_sample_ = now + std::max<Cycle>(kPeCyclesBetweenLooks / tracks_.size(), 16);
    return;
  }
  if (span_end_ == 0) exact_cycles_ = span_end_ = now;
  if (is_observing_) {
    close_window(chip);
    plan_window();
  }
  if (next_sample_ > now) return;
  open_window(chip);
  ++windows_;
  next_sample_ = now + window_cycles_;
}

void CodeProfile::finish(Chip& chip, const Statistics& statistics) {
  if (span_end_ == 0) exact_cycles_ = statistics.cycles;
  for (uint32_t pe = 0; is_observing_ && pe < tracks_.size(); ++pe) {
    charge_stalls(tracks_[pe], ByCause(statistics.pes[pe]), chip.position_of(pe).pc);
  }
}

}  // namespace paag
