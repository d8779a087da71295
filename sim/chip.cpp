#include "sim/chip.h"

#include <algorithm>

#include "sim/control/witnesses.h"
#include "sim/engine/run_ahead.h"
#include "sim/engine/systemc_model.h"
#include "sim/machine.h"
#include "support/error.h"

namespace paag {
namespace {

// Translated code counts its blocks in 32 bits, and a sequencer may never leave its trace.
constexpr Cycle kSettlingCycles = Cycle{1} << 31;

}  // namespace

Chip::Chip(const Settings& settings, const Program& program, const RunOptions& options, Host& host)
    : settings_(settings),
      options_(options),
      host_(host),
      memory_(settings_, program, options.loads_code),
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

bool Chip::advance_to(Cycle limit) {
  Machine& machine = *machine_;
  while (!stop_ && machine.job_wanted == kNever) {
    if (reached_ >= limit) return true;
    if (reached_ == end_) end_ = std::min(end_ + settings_.cluster_epoch, options_.max_cycles);
    const Cycle sample = options_.sampler != nullptr
                             ? std::max(options_.sampler->next_sample(), reached_ + 1)
                             : kNever;
    Cycle pause = std::min({end_, limit, sample});
    if (pause / kSettlingCycles != reached_ / kSettlingCycles) settle();
    driver_->advance(pause);
    if (machine.job_wanted != kNever) {
      reached_ = machine.job_wanted;
      break;
    }
    // Whether and when the run has stopped is decided at the epoch's end alone.
    if (machine.observer_stopped) pause = end_;
    if (pause < end_ && !is_busy()) driver_->advance(pause = end_);
    if (pause == end_) stop_ = find_stop();
    reached_ = stop_ ? end_ : pause;
    if (!stop_ && reached_ >= sample) options_.sampler->sample(*this);
  }
  return false;
}

bool Chip::run_epoch() {
  return advance_to(reached_ < end_ ? end_ : end_ + settings_.cluster_epoch);
}

bool Chip::is_busy() const {
  return machine_->is_busy() ||
         (!machine_->controller.stopped() && machine_->fabric.due() != kNever);
}

std::optional<Stop> Chip::find_stop() {
  Machine& machine = *machine_;
  if (machine.observer_stopped) end_ = machine.horizon;
  const std::optional<Stop>& stop = machine.controller.stopped();
  const bool busy = is_busy();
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
  advance_to(kNever);
  return finish();
}

JobResult Chip::run_job(uint32_t job) {
  Machine& machine = *machine_;
  advance_to(kNever);
  JobResult result;
  if (!stop_) {
    const Cycle begin = std::exchange(machine.job_wanted, kNever);
    const Counters before = machine.total_at(begin, Place::whole(settings_));
    const auto launches_before = std::ssize(machine.controller.launches());
    machine.sequencers.front().reg(kNoRegister, Sequencer::Worker{}) = job;
    advance_to(kNever);
    const Cycle end = stop_ ? end_ : machine.job_wanted;
    result.answer = machine.sequencers.front().reg(kNoRegister, Sequencer::Worker{});
    result.begin = begin;
    result.cycles = end - begin;
    result.counters = machine.total_at(end, Place::whole(settings_)).since(before);
    result.launches.assign(machine.controller.launches().begin() + launches_before,
                           machine.controller.launches().end());
    if (!options_.lists_launches && !stop_) machine.controller.sum_up_launches();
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
  statistics.unlisted = machine.controller.unlisted();
  statistics.launches = machine.controller.take_launches(end_);
  statistics.dram_row_misses = machine.fabric.dram_row_misses();
  statistics.traffic = traffic();
  return result;
}

Counters Chip::counters_of(uint32_t pe) {
  return machine_->counters_at(machine_->pes[pe], reached_);
}

Position Chip::position_of(uint32_t pe) {
  const Pe& asked = machine_->pes[pe];
  return asked.partition != nullptr ? asked.driver->position(asked, reached_) : Position{};
}

Traffic Chip::traffic() const {
  Traffic traffic{.links = machine_->fabric.link_loads(), .channels = {}};
  for (const Pe& pe : machine_->pes) {
    auto& words = traffic.channels.emplace_back();
    for (const Direction to : {kNorth, kEast, kSouth, kWest})
      words[to] = pe.outbound[to] != nullptr ? pe.outbound[to]->words_ever() : 0;
  }
  return traffic;
}

void Chip::settle() {
  for (Sequencer& sequencer : machine_->sequencers) sequencer.settle();
}

void Chip::watch(Observer* observer, bool keeps_translating) {
  settle();
  machine_->observer = observer;
  machine_->translates = observer == nullptr || keeps_translating;
}

void Chip::load(const Program& part) { machine_->load(part); }

std::optional<uint32_t> Chip::peek(PeCoord pe, Address address) const {
  if (!memory_.readable(address, kWordBytes)) return std::nullopt;
  const DataCache& cache = machine_->pe_at(pe).dcache;
  uint32_t word = 0;
  for (uint32_t i = 0; i < kWordBytes; ++i)
    word |= uint32_t{cache.peek(address + i, memory_)} << 8 * i;
  return word;
}

}  // namespace paag
