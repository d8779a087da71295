#include "sim/chip.h"

#include <algorithm>

#include "sim/control/witnesses.h"
#include "sim/engine/run_ahead.h"
#include "sim/engine/systemc_model.h"
#include "sim/machine.h"
#include "support/error.h"

namespace paag {

Chip::Chip(const Settings& settings, const Program& program, const RunOptions& options, Host& host)
    : settings_(settings),
      options_(options),
      host_(host),
      memory_(settings_, program),
      machine_(std::make_unique<Machine>(settings_, program, memory_, options_, host)) {
  if (program.scratchpad_bytes() > settings.scratchpad_bytes()) {
    throw InputError(
        "'{}' has {} bytes of variables in the scratchpad, more than pe.scratchpad_kib = {}",
        program.name(), program.scratchpad_bytes(), settings.pe_scratchpad_kib);
  }
}

Chip::~Chip() = default;

void Chip::start(Address arguments) {
  machine_->controller.start_serial_code(arguments);
  driver_ = options_.outer_memory != nullptr ? std::make_unique<RunAhead>(*machine_)
                                             : make_systemc_model(*machine_, options_.engine);
}

bool Chip::run_epoch() {
  if (stop_ || machine_->job_wanted != kNever) return false;
  if (!is_mid_epoch_) end_ = std::min(end_ + settings_.cluster_epoch, options_.max_cycles);
  driver_->advance(end_);
  is_mid_epoch_ = machine_->job_wanted != kNever;
  if (!is_mid_epoch_) stop_ = find_stop();
  return !stop_ && !is_mid_epoch_;
}

std::optional<Stop> Chip::find_stop() {
  Machine& machine = *machine_;
  if (machine.observer_stopped) end_ = machine.horizon;
  const std::optional<Stop>& stop = machine.controller.stopped();
  const bool busy = machine.is_busy() || (!stop && machine.fabric.due() != kNever);
  if (!busy) end_ = std::ranges::max_element(machine.sequencers, {}, &Sequencer::now)->now();
  if (stop) {
    end_ = std::max(end_, stop->cycle + 1);
    return stop;
  }
  Stop::Cause cause = Stop::Cause::Deadlock;
  if (busy && end_ == options_.max_cycles) {
    cause = Stop::Cause::CycleBound;
  } else if (busy) {
    if (!machine.observer_stopped && host_.keep_going(end_)) return std::nullopt;
    cause = Stop::Cause::Interrupt;
  }
  return Stop{cause, end_, 0, find_witnesses(machine, busy ? end_ : kNever - 1)};
}

RunResult Chip::run(Address arguments) {
  start(arguments);
  while (run_epoch()) {
  }
  return finish();
}

JobResult Chip::run_job(uint32_t job) {
  Machine& machine = *machine_;
  while (run_epoch()) {
  }
  JobResult result;
  if (!stop_) {
    const Cycle begin = std::exchange(machine.job_wanted, kNever);
    const Counters before = machine.total_at(begin, Place::whole(settings_));
    const auto launches_before = std::ssize(machine.controller.launches());
    machine.sequencers.front().reg(kNoRegister, Sequencer::Worker{}) = job;
    while (run_epoch()) {
    }
    const Cycle end = stop_ ? end_ : machine.job_wanted;
    result.answer = machine.sequencers.front().reg(kNoRegister, Sequencer::Worker{});
    result.begin = begin;
    result.cycles = end - begin;
    result.counters = machine.total_at(end, Place::whole(settings_)).since(before);
    result.launches.assign(machine.controller.launches().begin() + launches_before,
                           machine.controller.launches().end());
    if (!options_.keeps_job_launches) machine.controller.forget_launches();
  }
  result.stop = stop_;
  return result;
}

RunResult Chip::finish() {
  Machine& machine = *machine_;
  if (!stop_) {  // a host library is done with it
    end_ = machine.job_wanted == kNever ? end_ : machine.job_wanted + 1;
    stop_ = Stop{.cycle = std::max<Cycle>(end_, 1) - 1, .witnesses = {}};
  }
  machine.fabric.drain();
  RunResult result{*stop_, {}, machine.translation_report()};
  Statistics& statistics = result.statistics;
  statistics.cycles = end_;
  for (const Pe& pe : machine.pes)
    statistics.total.add(statistics.pes.emplace_back(machine.counters_at(pe, end_)));
  statistics.regions = machine.regions.take(end_);
  statistics.launches = machine.controller.take_launches(end_);
  statistics.dram_row_misses = machine.fabric.dram_row_misses();
  return result;
}

std::optional<uint32_t> Chip::peek(PeCoord pe, Address address) const {
  if (!memory_.readable(address, kWordBytes)) return std::nullopt;
  const DataCache& cache = machine_->pe_at(pe).dcache;
  uint32_t word = 0;
  for (uint32_t i = 0; i < kWordBytes; ++i)
    word |= uint32_t{cache.peek(address + i, memory_)} << 8 * i;
  return word;
}

}  // namespace paag
