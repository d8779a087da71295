// What an attempt needs of the data caches and the scratchpads.
#include <fmt/core.h>

#include "sim/machine.h"
#include "sim/pe/sequencer.h"

namespace paag {
namespace {

using Need = DataCache::Need;

bool writes_memory(const Instruction& inst) {
  return inst.unit != Unit::Load && inst.op != Op::Load;
}

std::string describe_access(const Instruction& inst, Address address, const MainMemory& memory) {
  const bool exists = memory.readable(address) || address - PAAG_SCRATCHPAD_BASE < kMiB;
  const char* cause =
      exists && address % inst.access_bytes != 0 ? "which is not aligned" : memory.why_not(address);
  return fmt::format("{} {} byte{} at {:#x}, {}", writes_memory(inst) ? "writes" : "reads",
                     inst.access_bytes, inst.access_bytes == 1 ? "" : "s", address, cause);
}

}  // namespace

inline bool Sequencer::is_allowed(const Instruction& inst, Address address) const {
  const MainMemory& memory = machine_.memory;
  const bool mapped = writes_memory(inst) ? memory.writable(address) : memory.readable(address);
  return mapped && (address & (inst.access_bytes - 1U)) == 0;
}

[[gnu::noinline]] bool Sequencer::reach_scratchpad(const Instruction& inst, uint32_t lane,
                                                   Address address) {
  const uint32_t offset = address - PAAG_SCRATCHPAD_BASE;
  if (offset >= machine_.settings.scratchpad_bytes() || offset % inst.access_bytes != 0) {
    refuse_address(inst, lane, address);
    return false;
  }
  const bool is_private = machine_.is_private(pes_[lane], offset);
  hits_once_ |= !is_private;
  pes_[lane].dcache.reach_scratchpad(offset, is_private);
  return is_private || is_certain(Counter::MemoryStall);
}

[[gnu::cold, gnu::noinline]] void Sequencer::refuse_address(const Instruction& inst, uint32_t lane,
                                                            Address address) {
  // Another PE may yet grow the heap before this cycle.
  if (is_certain(Counter::MemoryStall))
    fault(lane, describe_access(inst, address, machine_.memory));
}

// Requests what the lanes' caches need. True if that is nothing.
bool Sequencer::await_lines(LaneMask lanes) {
  LaneMask waiting = 0;
  for (const uint32_t lane : Lanes{lanes}) {
    waiting |= LaneMask{pes_[lane].need.kind >= Need::WriteBack} << lane;
  }
  if (waiting != 0) request(Wish::Lines, waiting, Counter::MemoryStall);
  return waiting == 0;
}

template <bool kSimd>
bool Sequencer::prepare_access(const Instruction& inst) {
  LaneMask missing = 0;
  for (const uint32_t lane : Lanes{group<kSimd>()}) {
    const Address address = reg<kSimd>(kMissedRow, lane) = address_of<kSimd>(inst, lane);
    if (!pes_[lane].dcache.hits(address, inst.access_bytes, inst.unit == Unit::Store))
      missing |= lane_bit(lane);
  }
  return missing == 0 || prepare_misses_apart<kSimd>(inst, missing);
}

template <bool kSimd>
bool Sequencer::prepare_misses_apart(const Instruction& inst, LaneMask lanes) {
  return prepare_misses<kSimd>(inst, lanes);
}

// Their addresses are in kMissedRow. No cache changes before all are known to be allowed.
template <bool kSimd>
inline bool Sequencer::prepare_misses(const Instruction& inst, LaneMask lanes) {
  if (!kSimd) lanes = 1;
  for (const uint32_t lane : Lanes{lanes}) {
    const Address address = reg<kSimd>(kMissedRow, lane);
    if (is_allowed(inst, address)) [[likely]]
      continue;
    if (!reach_scratchpad(inst, lane, address)) return false;
    lanes &= ~lane_bit(lane);
  }
  LaneMask waiting = 0;
  for (const uint32_t lane : Lanes{lanes}) {
    Pe& pe = pes_[lane];
    Need& need = pe.need;
    pe.dcache.prepare(reg<kSimd>(kMissedRow, lane), inst.unit == Unit::Store, need);
    if (need.kind == Need::Allocated) ++pe.counters[Counter::StoreMisses];
    if (need.kind < Need::WriteBack) continue;
    __builtin_prefetch(machine_.memory.at(need.line));
    waiting |= lane_bit(lane);
  }
  if (waiting != 0) request(Wish::Lines, waiting, Counter::MemoryStall);
  return waiting == 0;
}

template <bool kSimd>
bool Sequencer::release() {
  const LaneMask lanes = group<kSimd>();
  for (const uint32_t lane : Lanes{lanes}) pes_[lane].need = pes_[lane].dcache.prepare_release();
  return await_lines(lanes);
}

void Sequencer::acquire(Pe& pe) {
  pe.dcache.acquire();
  threads_.forget_all();
  if (pe.prefetches) pe.prefetches->forget_all();
}

// Of a thread that has stepped aside for it.
uint32_t Sequencer::finish_load(const Instruction& inst, Address address) {
  const Thread& thread = threads_[threads_.current()];
  DataCache& dcache = pes_[0].dcache;
  if (thread.line != kNoLine) dcache.try_fill(thread.line, thread.data.data());
  dcache.touch(address, now());
  return read_value(&thread.data[machine_.dcache_layout.shape.offset_of(address)],
                    inst.access_bytes);
}

// The PE's own copy of the line goes home first, and is then dropped, so that it sees its atomics
// and its plain accesses in order.
template <bool kSimd>
bool Sequencer::prepare_atomic(const Instruction& inst) {
  if (answered_) return true;
  const LaneMask lanes = group<kSimd>();
  for (const uint32_t lane : Lanes{lanes}) {
    const Address address = reg<kSimd>(inst.a, lane);
    if (!is_allowed(inst, address)) {
      refuse_address(inst, lane, address);
      return false;
    }
    pes_[lane].need = pes_[lane].dcache.prepare_atomic(address);
  }
  if (await_lines(lanes)) request(Wish::Operations, lanes, Counter::MemoryStall);
  return false;
}

template bool Sequencer::prepare_access<false>(const Instruction&);
template bool Sequencer::prepare_access<true>(const Instruction&);

}  // namespace paag
