#include "traces/energy/components.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>

#include <cmath>

#include "embedded/counts.csv.h"
#include "support/error.h"
#include "support/types.h"

namespace paag {
namespace {

struct ModuleGroup {
  Component component;
  double Floorplan::* one_for_each;
  llvm::StringRef modules;
};

// A module that is not named here counts as Other, and grows with the PEs.
constexpr std::array kModuleGroups{
    ModuleGroup{Component::Arithmetic, &Floorplan::pes,
                "alu pixel_alu address_unit multiplier divider float_unit float_to_whole "
                "float_divider long_units result_delay step_counter"},
    ModuleGroup{Component::Registers, &Floorplan::pes, "register_file lane completion_queue"},
    ModuleGroup{Component::Control, &Floorplan::sequencers,
                "fetch decoder sequencer scoreboard verdict"},
    ModuleGroup{Component::Control, &Floorplan::pes,
                "pe thread_manager system_unit partition_member meetings"},
    ModuleGroup{Component::Control, &Floorplan::row_controllers, "row_controller group_chooser"},
    ModuleGroup{Component::DataCaches, &Floorplan::pes,
                "data_cache cache_lookup way_chooser aside_requests"},
    ModuleGroup{Component::Scratchpads, &Floorplan::pes, "scratchpad transfer_unit"},
    ModuleGroup{Component::Scratchpads, &Floorplan::dma_engines, "dma_engine dma_cutter"},
    ModuleGroup{Component::Channels, &Floorplan::channels, "channel"},
    ModuleGroup{Component::Network, &Floorplan::pes,
                "arbiter arrival_order ways_home cluster answers mailbox post_office"},
    ModuleGroup{Component::Network, &Floorplan::router_inputs, "router router_input"},
    ModuleGroup{Component::Network, &Floorplan::clusters, "remote_slots"},
    ModuleGroup{Component::SharedCache, &Floorplan::clusters,
                "bank bank_directory bank_port miss_queue"}};

// These measure the chip, and are no part of it.
constexpr std::array<llvm::StringRef, 2> kInstruments{"counters", "bank_counters"};

constexpr std::array kPolicies{
#define PAAG_CACHE_POLICY(name) std::string_view(#name),
#include "config/cache_policies.def"
#undef PAAG_CACHE_POLICY
};

// Widths as in the RTL.
constexpr double kAddressBits = 32;
constexpr double kCodeAddressBits = 24;
constexpr double kDecodedInstructionBits = 51;
constexpr double kBankStateBits = 11;
constexpr double kMissEntryBits = 184;
constexpr double kPacketHeadBits = 64;

// The tags of a cache, each with its place in the order of replacement.
double directory_bits(double kib, double ways, double line_bytes, double address_bits,
                      double state_bits) {
  const double tag = address_bits - std::log2(kib * kKiB / ways);
  return kib * kKiB / line_bytes * (tag + std::log2(ways) + state_bits);
}

void add_memories(ByComponent& bits, const Settings& settings, const Floorplan& plan) {
  const double line_bytes = settings.memory_line_bytes;
  const double line = 8 * line_bytes;
  const double dirty_mask = line_bytes;
  const bool prefetches = kPolicies.at(settings.pe_dcache_policy) == "stride";
  bits[Component::Registers] += plan.pes * settings.pe_threads * 8 * kRegisterFileBytes;
  bits[Component::InstructionCaches] +=
      plan.sequencers * (kDecodedInstructionBits * settings.pe_icache_kib * kKiB / kWordBytes +
                         directory_bits(settings.pe_icache_kib, settings.pe_icache_ways, line_bytes,
                                        kCodeAddressBits, 0));
  bits[Component::DataCaches] +=
      plan.pes * (8.0 * settings.pe_dcache_kib * kKiB +
                  directory_bits(settings.pe_dcache_kib, settings.pe_dcache_ways, line_bytes,
                                 kAddressBits, dirty_mask + 1) +
                  (prefetches ? settings.prefetch_slots * (line + kAddressBits) : 0));
  bits[Component::Scratchpads] +=
      plan.pes * 8 * settings.scratchpad_bytes() + plan.dma_engines * settings.dma_slots * line;
  bits[Component::Channels] += plan.channels * settings.channel_depth * 8 * kWordBytes;
  bits[Component::Network] +=
      (plan.pes * settings.pe_threads + plan.clusters * settings.bank_remote_slots) * line +
      plan.links * settings.router_buffer_slots * (2 * line + 3 * kPacketHeadBits);
  bits[Component::SharedCache] +=
      plan.clusters * (8.0 * settings.bank_kib * kKiB +
                       directory_bits(settings.bank_kib, settings.bank_ways, line_bytes,
                                      kAddressBits, kBankStateBits) +
                       settings.bank_miss_slots * (line + dirty_mask + kMissEntryBits));
}

}  // namespace

Floorplan::Floorplan(const Settings& settings)
    : pes(settings.pe_count()),
      cluster_rows(std::ceil(1.0 * settings.array_rows / settings.cluster_rows)),
      cluster_cols(std::ceil(1.0 * settings.array_cols / settings.cluster_cols)),
      clusters(cluster_rows * cluster_cols),
      row_controllers(settings.array_rows * cluster_cols),
      dma_engines(settings.array_cols * cluster_rows),
      sequencers(pes + row_controllers),
      channels(2 * (2 * pes - settings.array_rows - settings.array_cols)),
      links(2 * (2 * clusters - cluster_rows - cluster_cols)),
      router_inputs(clusters + links) {}

Inventory::Inventory(const Settings& settings) {
  const Floorplan plan(settings);
  const Floorplan synthesised{Settings()};
  llvm::SmallVector<llvm::StringRef> lines;
  llvm::SplitString(kSynthesisCounts, lines, "\n");
  PAAG_CHECK(lines.front().starts_with("module,instances,gates,flip_flops,memory_bits"));
  for (const llvm::StringRef line : llvm::drop_begin(lines)) {
    llvm::SmallVector<llvm::StringRef> cells;
    line.split(cells, ',');
    const llvm::StringRef module = cells[0].split('_').second;
    if (llvm::is_contained(kInstruments, module)) continue;
    ModuleGroup group{Component::Other, &Floorplan::pes, ""};
    for (const ModuleGroup& other : kModuleGroups) {
      if (llvm::is_contained(llvm::split(other.modules, ' '), module)) group = other;
    }
    const auto number = [&](size_t column) { return std::stod(cells[column].str()); };
    const double instances = number(1) * plan.*group.one_for_each / synthesised.*group.one_for_each;
    gates[group.component] += instances * number(2);
    flip_flops[group.component] += instances * number(3);
    if (group.component == Component::Other) memory_bits[group.component] += instances * number(4);
  }
  add_memories(memory_bits, settings, plan);
}

}  // namespace paag
