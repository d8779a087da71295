#include "rtl_cosim/harness/rtl_chip.h"

#include <algorithm>
#include <array>

#include "support/error.h"
#include "support/text.h"

namespace paag {
namespace {

// Reset has to pass through registers that have none of their own; then the pipeline fills.
constexpr int kResetCycles = 4;
constexpr int kLeadCycles = 2;

constexpr size_t kLongestLine = 256;

// More than the queues can hold up a request, even if each entry had DRAM to itself.
Cycle longest_drain(const Settings& settings) {
  const Cycle one = settings.dram_latency + 2 * settings.memory_line_bytes + settings.bank_latency +
                    settings.bank_interval + 2 * settings.column_latency;
  return (settings.pe_count() + settings.bank_miss_slots) * one + kMostRetirementDelay;
}

}  // namespace

RtlChip::RtlChip(const VerilatedRtl& rtl, const Job& job, const Waves& waves, RtlObserver& observer)
    : job_(job),
      waves_(waves),
      observer_(observer),
      dram_(job.settings, job.memory),
      host_port_(job.memory, job.host),
      regions_(job.memory, job.settings.pe_count(),
               [this](int worker, Cycle /*now*/) {
                 return worker == Host::kSerial ? total_counters() : counters_of(worker);
               }),
      order_(job.settings.pe_count(), observer),
      bench_(rtl.instantiate(*this)),
      answers_(job.settings.pe_count()),
      last_charges_(job.settings.pe_count()) {
  if (!waves.file.empty() && !bench_->open_waves(waves.file.c_str())) {
    throw InputError("cannot write waves to '{}'", waves.file.string());
  }
  const Program::Segment& code = job.program.segments().front();
  inputs_ = {.simd_by_default = job.options.mode == Mode::Simd,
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
  if (now_ > std::min(halted_at_, busy_until_) + longest_drain(job_.settings)) {
    break_rule("a result, a word or a request is still on its way, long after the last attempt");
  }
}

void RtlChip::break_rule(std::string rule) {
  if (!broken_rule_) broken_rule_ = std::move(rule);
}

void RtlChip::follow_launches() {
  if (status_.in_launch && !launch_) {
    launch_ = {status_.launch_entry, status_.simd ? Mode::Simd : Mode::Mimd, now_, 0,
               total_counters()};
  }
  if (!status_.in_launch && launch_) close_launch();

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

void RtlChip::close_launch() {
  launch_->cycles = counted() - launch_->begin;
  launch_->counters = total_counters().since(launch_->counters);
  launches_.push_back(*std::exchange(launch_, std::nullopt));
}

RunResult RtlChip::finish() {
  inputs_.halt = true;
  while (step()) {
  }
  bench_->flush_bank();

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
  if (launch_) close_launch();
  job_.host.launch_ended();
  statistics.launches = std::move(launches_);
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

Counters RtlChip::total_counters() {
  Counters total;
  for (uint32_t pe = 0; pe < job_.settings.pe_count(); ++pe) total.add(counters_of(pe));
  return total;
}

void RtlChip::dram_asked(bool writes, uint32_t write_address, const uint32_t* line, bool reads,
                         uint32_t read_address) {
  if (writes) dram_.store(write_address, line);
  dram_.ask(now_ - 1, writes, reads, read_address);
}

bool RtlChip::dram_done(bool taken, uint32_t* line) {
  if (taken) dram_.take();
  return dram_.offer(now_, line);
}

void RtlChip::flushed(uint32_t address, const uint32_t* line) { dram_.store(address, line); }

void RtlChip::status_is(const BenchStatus& status) { status_ = status; }

void RtlChip::active(uint32_t pe, uint32_t slot) {
  if (status_.halted) return;
  const auto counter = static_cast<Counter>(slot);
  if (counter > Counter::IdleStall) return break_rule("a PE charges a cycle to no unit or stall");
  last_charges_[pe] = {now_, counter};
  order_.charged(now_, pe, counter, status_.simd);
}

void RtlChip::retired(uint32_t pe, uint32_t pc, uint32_t word, uint32_t result) {
  if (order_.retired(pe, pc, word, result)) return;
  break_rule(fmt::format("{} retires an instruction at {:#x} that it has not issued",
                         name_of(place_of(pe, job_.settings)), pc));
}

void RtlChip::requested(uint32_t pe, uint32_t access, bool atomic, uint32_t address,
                        const uint32_t* line, const uint32_t* mask) {
  const uint32_t line_bytes = job_.settings.memory_line_bytes;
  RtlRequest request{{now_ - 1, pe, static_cast<Access>(access), address & -line_bytes}};
  if (atomic) request.address = address;
  std::array<uint8_t, kLongestLine> enable{};
  if (request.access >= Access::WritePart) {
    for (uint32_t i = 0; i < line_bytes; ++i) enable.at(i) = mask[i / 32] >> i % 32 & 1;
    request.data = {reinterpret_cast<const uint8_t*>(line), line_bytes};
    request.enable = std::span(enable).first(line_bytes);
  }
  observer_.requested(request);
}

// Verilator's message is "[time] %Error: file:line: Assertion failed in scope.Name: ...".
void RtlChip::assertion_failed(const char* message) {
  std::string_view text = message;
  constexpr std::string_view kIntroduction = "%Error: ";
  if (const size_t at = text.find(kIntroduction); at != std::string_view::npos) {
    text.remove_prefix(at + kIntroduction.size());
  }
  break_rule(std::string(text.substr(0, text.find('\n'))));
}

}  // namespace paag
