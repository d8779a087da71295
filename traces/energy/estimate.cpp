#include "traces/energy/estimate.h"

#include <cmath>

namespace paag {
namespace {

constexpr double kRegisterAccesses = 3;  // two operands and a result
constexpr double kWordBits = 8 * kWordBytes;

double access_pj(const Technology& technology, double capacity, double bytes) {
  return technology.sram_access_pj *
         std::pow(capacity / (8 * kKiB), technology.sram_capacity_exponent) *
         std::pow(bytes / 8, technology.sram_width_exponent);
}

double cache_pj(const Technology& technology, double kib, double ways, double way_share,
                double bytes) {
  return access_pj(technology, kib * kKiB, bytes) * (1 + way_share * (ways - 1));
}

// In and out again.
double queue_pj(const Technology& technology, double slots, double bytes) {
  return 2 * access_pj(technology, slots * bytes, bytes);
}

// Between two places on a line of this many, both chosen at random.
double mean_hops(double places) { return (places * places - 1) / (3 * places); }

}  // namespace

Estimator::Estimator(const Technology& technology, const Settings& settings) {
  const Inventory inventory(settings);
  for (size_t i = 0; i < area_.values.size(); ++i) {
    area_.values[i] = 1e-6 * (inventory.gates.values[i] * technology.logic_gate_um2 +
                              inventory.flip_flops.values[i] * technology.logic_flip_flop_um2 +
                              inventory.memory_bits.values[i] * technology.sram_bit_um2);
  }
  const double watts = 1e-9 * (inventory.gates.total() * technology.logic_gate_nw +
                               inventory.flip_flops.total() * technology.logic_flip_flop_nw +
                               inventory.memory_bits.total() * technology.sram_bit_nw);
  leakage_joules_ = watts / settings.pe_count() / (1e6 * settings.array_clock_mhz);
  charge_instructions(technology, settings);
  charge_transport(technology, settings);
}

void Estimator::charge_instructions(const Technology& technology, const Settings& settings) {
  const auto fetch = [&](double bytes) {
    return cache_pj(technology, settings.pe_icache_kib, settings.pe_icache_ways,
                    technology.sram_way_share, bytes);
  };
  const auto data = [&](double bytes) {
    return cache_pj(technology, settings.pe_dcache_kib, settings.pe_dcache_ways,
                    technology.sram_way_share, bytes);
  };
  const double line = settings.memory_line_bytes;
  charges_ = {{Counter::Issues, Component::Control, technology.operation_issue_pj},
              {Counter::Issues, Component::InstructionCaches, fetch(kWordBytes)},
              {Counter::IcacheMisses, Component::InstructionCaches, fetch(line)},
              {Counter::Load, Component::DataCaches, data(kWordBytes)},
              {Counter::Store, Component::DataCaches, data(kWordBytes)},
              {Counter::LoadMisses, Component::DataCaches, data(line)},
              {Counter::WriteBacks, Component::DataCaches, data(line)}};
  const double operands = technology.operation_lane_pj +
                          kRegisterAccesses * access_pj(technology, kRegisterFileBytes, kWordBytes);
  for (const CounterInfo& info : kCounters) {
    if (info.group != "operations") continue;
    double result = technology.operation_alu_pj;
    if (info.counter == Counter::Multiply) result = technology.operation_multiply_pj;
    if (info.counter == Counter::Divide) result = technology.operation_divide_pj;
    if (info.counter == Counter::Float) result = technology.operation_float_pj;
    if (info.counter == Counter::FloatDivide) result = technology.operation_float_divide_pj;
    charges_.push_back({info.counter, Component::Arithmetic, result});
    charges_.push_back({info.counter, Component::Registers, operands});
  }
}

void Estimator::charge_transport(const Technology& technology, const Settings& settings) {
  const Floorplan plan(settings);
  const double line = settings.memory_line_bytes;
  const double pe_mm = std::sqrt(area_.total() / plan.pes);
  const double cluster_mm = std::sqrt(area_.total() / plan.clusters);
  const double hops = mean_hops(plan.cluster_rows) + mean_hops(plan.cluster_cols);
  // With an address: to the middle of its cluster, then from router to router.
  const auto journey = [&](double bytes) {
    return (8 * bytes + kWordBits) * (0.5 + hops) * cluster_mm * technology.wire_bit_mm_pj +
           hops * queue_pj(technology, settings.router_buffer_slots, bytes);
  };
  const auto scratchpad = [&](double bytes) {
    return access_pj(technology, settings.scratchpad_bytes(), bytes);
  };
  const double bank = cache_pj(technology, settings.bank_kib, settings.bank_ways,
                               technology.sram_bank_way_share, line);
  charges_.insert(charges_.end(),
                  {{Counter::WordsSent, Component::Channels,
                    queue_pj(technology, settings.channel_depth, kWordBytes) +
                        kWordBits * pe_mm * technology.wire_bit_mm_pj},
                   {Counter::DmaBytes, Component::Scratchpads, scratchpad(line) / line},
                   {Counter::RemoteAccesses, Component::Scratchpads, scratchpad(kWordBytes)},
                   {Counter::RemoteAccesses, Component::Network, journey(kWordBytes)},
                   {Counter::MessagesReceived, Component::Network, journey(kWordBytes)},
                   {Counter::BankRequests, Component::Network, journey(line)},
                   {Counter::BankRequests, Component::SharedCache, bank},
                   {Counter::DramReadBytes, Component::SharedCache, bank / line},
                   {Counter::DramWriteBytes, Component::SharedCache, bank / line},
                   {Counter::DramReadBytes, Component::Dram, technology.dram_byte_pj},
                   {Counter::DramWriteBytes, Component::Dram, technology.dram_byte_pj}});
}

ByComponent Estimator::energy(const Counters& counters) const {
  ByComponent joules;
  for (const Charge& charge : charges_) {
    joules[charge.component] += 1e-12 * charge.picojoules * counters[charge.counter];
  }
  joules[Component::Leakage] = leakage_joules_ * (counters.instructions() + counters.stalls());
  return joules;
}

}  // namespace paag
