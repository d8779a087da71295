#include "compiler/parac/target.h"

#include <algorithm>
#include <map>

#include "support/error.h"

namespace paag::parac {

Target paag_target(const Settings& machine) {
  const auto number = [](uint32_t setting) { return static_cast<int>(setting); };
  const int latency = number(machine.dram_latency + machine.dram_row_miss_latency +
                             machine.bank_latency + 2 * machine.column_latency);
  return {.group_size = 1,
          .groups_per_unit = 1,
          .local_bytes = number(machine.scratchpad_bytes()) - 256,
          .lanes = 4,
          .word_bytes = 4,
          .registers = 44,
          .loop_operations = number(machine.pe_icache_kib) * 1024 / 4 * 5 / 8,
          .divide_cycles = number(machine.pe_float_divide_latency),
          .copy_cycles = std::max(latency / number(machine.dma_queue), 8),
          .latency_cycles = latency,
          .cycles_per_byte = 1.0 * machine.pe_count() / machine.dram_bytes_per_cycle,
          .has_double = false};
}

Target target_named(std::string_view name, const Settings& machine) {
  if (name == "paag") return paag_target(machine);
  if (name == "cpu") {
    return {.group_size = 1,
            .groups_per_unit = 4,
            .local_bytes = 0,
            .lanes = 8,
            .word_bytes = 32,
            .registers = 16,
            .loop_operations = 1000,
            .divide_cycles = 5,
            .copy_cycles = 0,
            .latency_cycles = 0,
            .cycles_per_byte = 0.25,
            .has_double = true};
  }
  if (name == "gpu") {
    return {.group_size = 64,
            .groups_per_unit = 8,
            .local_bytes = 16 * 1024,
            .lanes = 4,
            .word_bytes = 4,
            .registers = 64,
            .loop_operations = 1000,
            .divide_cycles = 8,
            .copy_cycles = 64,
            .latency_cycles = 400,
            .cycles_per_byte = 4,
            .has_double = true};
  }
  throw InputError("unknown target '{}'; there are paag, cpu and gpu", name);
}

void Optimisations::disable(std::string_view name) {
  const std::map<std::string_view, bool*> switches{
      {"split", &split},     {"tile", &tile}, {"vectorise", &vectorise},
      {"coarsen", &coarsen}, {"fuse", &fuse}, {"tabulate", &tabulate}};
  const auto found = switches.find(name);
  if (found == switches.end()) {
    throw InputError(
        "unknown optimisation '{}'; there are split, tile, vectorise, coarsen, fuse "
        "and tabulate",
        name);
  }
  *found->second = false;
}

}  // namespace paag::parac
