#include "tests/random/dice.h"
#include "tests/random/random_program.h"

namespace paag {

Settings random_settings(uint64_t seed) {
  Dice dice(seed);
  Settings s;
  s.array_rows = dice.between(1, 4);
  s.array_cols = dice.any_of({1, 2, 3, 4, 4, 5, 9});
  for (uint32_t* latency :
       {&s.pe_load_latency, &s.pe_multiply_latency, &s.pe_float_latency, &s.pe_divide_latency,
        &s.pe_float_divide_latency, &s.channel_latency, &s.column_latency,
        &s.cluster_launch_latency, &s.cluster_barrier_latency, &s.cluster_host_latency,
        &s.bank_latency, &s.bank_interval}) {
    *latency = dice.any_of({1, 1, 2, 3, 4, 9});
  }
  s.pe_branch_penalty = dice.between(0, 3);
  s.pe_icache_kib = dice.any_of({1, 4});
  s.pe_icache_ways = dice.any_of({1, 2, 4});
  s.pe_dcache_kib = dice.any_of({1, 1, 4});
  s.pe_dcache_ways = dice.any_of({1, 2, 4});
  s.channel_depth = dice.any_of({1, 2, 3, 8});
  s.simd_slice = dice.any_of({1, 20, 200, 4096});
  s.cluster_epoch = dice.any_of({1, 97, 1000, 65536, 65536});
  s.bank_kib = dice.any_of({1, 4, 128});
  s.bank_ways = dice.any_of({1, 2, 8});
  s.bank_miss_slots = dice.any_of({1, 3, 64});
  s.dram_latency = dice.any_of({1, 10, 80});
  s.dram_bytes_per_cycle = dice.any_of({4, 24, 32, 100});
  s.memory_line_bytes = dice.any_of({16, 32, 32, 64, 128});

  s.cluster_rows = dice.any_of({1, 2, 2, 3, 4});
  s.cluster_cols = dice.any_of({1, 2, 2, 3, 4, 9});
  for (uint32_t* latency : {&s.router_latency, &s.cluster_switch_latency}) {
    *latency = dice.any_of({1, 1, 2, 3, 9});
  }
  for (uint32_t* slots : {&s.pe_mailbox_slots, &s.dma_queue, &s.router_buffer_slots}) {
    *slots = dice.any_of({1, 1, 2, 3, 4});
  }
  for (uint32_t* slots : {&s.dma_slots, &s.bank_remote_slots}) *slots = dice.any_of({1, 2, 5, 32});
  s.cluster_span_latency = dice.any_of({0, 1, 4});
  s.router_link_bytes = dice.any_of({8, 16, 32, 128});
  s.pe_scratchpad_kib = dice.any_of({1, 2, 16});
  s.pe_threads = dice.any_of({2, 3, 8});
  s.pe_thread_slice = dice.any_of({1, 20, 200, 4096});
  s.dram_channels = dice.any_of({1, 2, 4});
  s.dram_banks = dice.any_of({1, 2, 8});
  s.dram_row_bytes = dice.any_of({256, 2048});
  s.dram_row_miss_latency = dice.any_of({0, 3, 24});
  return s;
}

}  // namespace paag
