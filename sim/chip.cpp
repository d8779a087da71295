#include "sim/chip.h"

#include <algorithm>

#include "sim/cluster/cluster.h"
#include "sim/engine/systemc_model.h"

namespace paag {

Chip::Chip(const Settings& settings, const Program& program, const RunOptions& options, Host& host)
    : settings_(settings),
      options_(options),
      host_(host),
      memory_(settings_, program),
      cluster_(std::make_unique<Cluster>(settings_, program, memory_, options_, host)) {}

Chip::~Chip() = default;

// `end` becomes the number of cycles that the counters cover.
Stop Chip::run_until_stop(Cycle& end) {
  SystemCModel model(*cluster_, options_.engine);
  ClusterController& controller = cluster_->controller;
  for (;;) {
    end = std::min(end + settings_.cluster_epoch, options_.max_cycles);
    model.advance(end);
    if (cluster_->observer_stopped) end = cluster_->horizon;
    const bool busy = std::ranges::any_of(cluster_->sequencers,
                                          [](const Sequencer& one) { return one.due() != kNever; });
    if (!busy) end = std::ranges::max_element(cluster_->sequencers, {}, &Sequencer::now)->now();
    if (const std::optional<Stop>& stop = controller.stopped()) {
      end = std::max(end, stop->cycle + 1);
      return *stop;
    }
    Stop::Cause cause = Stop::Cause::Deadlock;
    if (busy && end == options_.max_cycles) {
      cause = Stop::Cause::CycleBound;
    } else if (busy) {
      if (!cluster_->observer_stopped && host_.keep_going(end)) continue;
      cause = Stop::Cause::Interrupt;
    }
    for (Sequencer& sequencer : cluster_->sequencers) sequencer.settle();
    return {cause, end, 0, controller.witnesses(busy ? end : kNever - 1)};
  }
}

RunResult Chip::run(Address arguments) {
  cluster_->controller.start_serial_code(arguments);
  RunResult result;
  Statistics& statistics = result.statistics;
  result.stop = run_until_stop(statistics.cycles);
  for (const Pe& pe : cluster_->pes) {
    statistics.total.add(statistics.pes.emplace_back(cluster_->counters_at(pe, statistics.cycles)));
  }
  statistics.regions = cluster_->regions.take(statistics.cycles);
  statistics.launches = cluster_->controller.take_launches(statistics.cycles);
  result.translation = cluster_->translation_report();
  return result;
}

std::optional<uint32_t> Chip::peek(PeCoord pe, Address address) const {
  if (!memory_.readable(address, kWordBytes)) return std::nullopt;
  const DataCache& cache = cluster_->pes[pe.row * settings_.array_cols + pe.col].dcache;
  uint32_t word = 0;
  for (uint32_t i = 0; i < kWordBytes; ++i)
    word |= uint32_t{cache.peek(address + i, memory_)} << 8 * i;
  return word;
}

}  // namespace paag
