#include "rtl_cosim/harness/rtl_chip.h"

#include <algorithm>

#include "support/error.h"
#include "support/text.h"

namespace paag {
namespace {

// Reset has to pass through registers that have none of their own; then the pipeline fills.
constexpr int kResetCycles = 4;
constexpr int kLeadCycles = 2;

// More than one request or message can take from one step of its way to the next, even if every
// request that DRAM can have in hand is ahead of it.
Cycle longest_step(const Settings& settings) {
  const Place grid = Place::whole(settings).clusters(settings);
  const Cycle transfer =
      settings.dram_row_miss_latency + settings.memory_line_bytes * settings.dram_channels;
  const Cycle dram = settings.dram_latency + 2 * transfer * settings.bank_miss_slots * grid.size();
  const Cycle hop = settings.router_latency + settings.memory_line_bytes;
  const Cycle network = hop * (grid.rows + grid.cols + settings.bank_remote_slots * grid.size());
  return dram + 2 * network + settings.bank_latency + settings.bank_interval +
         4 * Cycle{settings.column_latency} + kMostRetirementDelay;
}

}  // namespace

RtlChip::RtlChip(const VerilatedRtl& rtl, const Job& job, const Waves& waves, RtlObserver& observer)
    : job_(job),
      waves_(waves),
      observer_(observer),
      dram_(job.settings, job.memory),
      host_port_(job.memory, job.host),
      regions_(job.memory, job.settings.pe_count(),
               [this](int pe, Cycle /*now*/) {
                 return pe == Host::kSerial ? counters_of(Place::whole(job_.settings))
                                            : counters_of(pe);
               }),
      launches_(job.settings, [this](Place place) { return counters_of(place); }),
      order_(job.settings.pe_count(), observer),
      bench_(rtl.instantiate(*this)),
      answers_(job.settings.pe_count()),
      last_charges_(job.settings.pe_count()) {
  if (!waves.file.empty() && !bench_->open_waves(waves.file.c_str())) {
    throw InputError("cannot write waves to '{}'", waves.file.string());
  }
  const Program::Segment& code = job.program.segments().front();
  inputs_ = {.simd_by_default = job.options.mode == Mode::Simd,
             .threads_by_default = job.options.threads,
             .entry = job.program.entry(),
             .arguments = job.arguments,
             .code_end = static_cast<Address>(code.address + code.bytes.size()),
             .data_begin = job.program.data_begin(),
             .heap_end = job.memory.mapped_end()};
  for (int cycle = 0; cycle < kResetCycles + kLeadCycles; ++cycle) {
    inputs_.reset = cycle < kResetCycles;
    bench_->tick(inputs_);
  }
}

bool RtlChip::step() {
  if (done_ || broken_rule_) return false;
  ++now_;
  const bool asks_host = now_ != 0 && now_ % job_.settings.cluster_epoch == 0 && !inputs_.halt;
  if (now_ == job_.options.max_cycles || (asks_host && !job_.host.keep_going(now_))) {
    inputs_.halt = true;
  }
  if (now_ >= waves_.begin && now_ < waves_.end && !waves_.file.empty()) bench_->record_tick(now_);
  bench_->tick(inputs_);

  if (status_.halted) halted_at_ = std::min(halted_at_, now_);
  if (status_.busy) busy_until_ = now_ + 1;
  follow_launches();
  serve_calls();
  order_.announce();
  watch_for_hangs();

  const bool at_rest = status_.settled && order_.oldest() == nullptr;
  done_ = at_rest && (status_.busy ? now_ > halted_at_ : now_ >= busy_until_);
  return !done_;
}

Cycle RtlChip::announced() const {
  if (done_) return kNever;
  if (now_ == kNever) return 0;
  return order_.oldest() != nullptr ? order_.oldest()->cycle : now_;
}

void RtlChip::watch_for_hangs() {
  const Retirement* oldest = order_.oldest();
  if (oldest != nullptr && now_ - oldest->cycle > kMostRetirementDelay) {
    break_rule(fmt::format("{} has not retired the instruction that it issued in cycle {}",
                           name_of(place_of(oldest->pe, job_.settings)),
                           with_commas(oldest->cycle)));
  }
  if (now_ >
      std::max(std::min(halted_at_, busy_until_), last_progress_) + longest_step(job_.settings)) {
    break_rule("a result, a word or a request is still on its way, long after the last attempt");
  }
}

void RtlChip::break_rule(std::string rule) {
  if (!broken_rule_) broken_rule_ = std::move(rule);
}

void RtlChip::follow_launches() {
  if (now_ <= halted_at_) launches_.follow(now_, status_.working);
  switch (status_.ending) {
    case BenchStatus::Ending::OfLaunch:
      regions_.close_workers(now_);
      job_.host.launch_ended();
      break;
    case BenchStatus::Ending::WithWordsLeft:
      stop({.cause = Stop::Cause::Fault, .cycle = now_ - 1, .witnesses = {}});
      break;
    case BenchStatus::Ending::OfProgram:
      stop({.cycle = now_ - 1, .witnesses = {}});
      break;
    case BenchStatus::Ending::None:
      break;
  }
}

RunResult RtlChip::finish() {
  inputs_.halt = true;
  while (step()) {
  }
  bench_->flush_banks();

  // A chip with nothing left to do is known to be so only when its last words have crossed.
  end_ = std::min(counted(), busy_until_);
  RunResult result;
  if (stop_) {
    result.stop = *stop_;
  } else {
    result.stop.cycle = end_;
    result.stop.cause = !status_.busy                     ? Stop::Cause::Deadlock
                        : end_ == job_.options.max_cycles ? Stop::Cause::CycleBound
                                                          : Stop::Cause::Interrupt;
  }

  Statistics& statistics = result.statistics;
  statistics.cycles = end_;
  for (uint32_t pe = 0; pe < job_.settings.pe_count(); ++pe) {
    statistics.total.add(statistics.pes.emplace_back(counters_of(pe)));
  }
  statistics.regions = regions_.take(end_);
  statistics.dram_row_misses = dram_.row_misses();
  job_.host.launch_ended();
  statistics.launches = launches_.take(end_);
  return result;
}

Counters RtlChip::counters_of(uint32_t pe) {
  Counters counters;
  for (const CounterInfo& info : kCounters) {
    counters[info.counter] = bench_->counter(pe, static_cast<uint32_t>(info.counter));
  }

  // Past the end of the run, the PE has only gone on waiting.
  const Cycle ran = std::min(now_, halted_at_);
  const Charge& last = last_charges_[pe];
  counters[last.cycle + 1 >= ran && last.cycle != kNever ? last.slot : Counter::IdleStall] -=
      ran - counted();
  return counters;
}

Counters RtlChip::counters_of(Place place) {
  Counters total;
  place.for_each(
      [&](PeCoord pe) { total.add(counters_of(pe.row * job_.settings.array_cols + pe.col)); });
  return total;
}

}  // namespace paag
