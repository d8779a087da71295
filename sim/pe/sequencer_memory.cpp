// The sequencer's dealings with the data caches and their homes.
#include <fmt/core.h>

#include "isa/host_math.h"
#include "isa/semantics.h"
#include "sim/cluster/cluster.h"
#include "sim/pe/sequencer.h"

namespace paag {
namespace {

using Need = DataCache::Need;

bool writes_memory(const Instruction& inst) {
  return inst.unit != Unit::Load && inst.op != Op::Load;
}

std::string describe_access(const Instruction& inst, Address address, const MainMemory& memory) {
  const char* cause = "where there is no memory";
  if (address < PAAG_TEXT_BASE) {
    cause = "through a null pointer";
  } else if (memory.readable(address)) {
    cause = address % inst.access_bytes != 0 ? "which is not aligned" : "which is read-only";
  }
  return fmt::format("{} {} byte{} at {:#x}, {}", writes_memory(inst) ? "writes" : "reads",
                     inst.access_bytes, inst.access_bytes == 1 ? "" : "s", address, cause);
}

}  // namespace

bool Sequencer::check_address(const Instruction& inst, uint32_t lane, Address address) {
  const MainMemory& memory = cluster_.memory;
  const bool mapped = writes_memory(inst) ? memory.writable(address) : memory.readable(address);
  if (mapped && (address & (inst.access_bytes - 1U)) == 0) return true;
  // Another PE may yet grow the heap before this cycle.
  if (is_certain(Counter::MemoryStall)) fault(lane, describe_access(inst, address, memory));
  return false;
}

bool Sequencer::prepare_access(const Instruction& inst) {
  const bool is_store = inst.unit == Unit::Store;
  LaneMask doubtful = 0;
  for (const uint32_t lane : Lanes{group()}) {
    const Address address = address_of(inst, lane);
    const DataCache& cache = pes_[lane].dcache;
    if (is_store ? cache.can_store(address, inst.access_bytes)
                 : cache.can_load(address, inst.access_bytes)) {
      continue;
    }
    if (!check_address(inst, lane, address)) return false;
    doubtful |= lane_bit(lane);
  }
  LaneMask waiting = 0;
  for (const uint32_t lane : Lanes{doubtful}) {
    Pe& pe = pes_[lane];
    pe.need = pe.dcache.prepare(address_of(inst, lane), is_store);
    if (pe.need.kind == Need::Allocated) ++pe.counters[Counter::StoreMisses];
    if (pe.need.kind >= Need::WriteBack) waiting |= lane_bit(lane);
  }
  if (waiting != 0) request(Request::Lines, waiting, Counter::MemoryStall);
  return waiting == 0;
}

bool Sequencer::release() {
  LaneMask dirty = 0;
  for (const uint32_t lane : Lanes{group()}) {
    if (const auto slot = pes_[lane].dcache.first_dirty()) {
      pes_[lane].need = {Need::WriteBack, *slot};
      dirty |= lane_bit(lane);
    }
  }
  if (dirty != 0) request(Request::Lines, dirty, Counter::MemoryStall);
  return dirty == 0;
}

// The PE's own copy of the line goes home first, and is then dropped, so that it sees its atomics
// and its plain accesses in order.
bool Sequencer::prepare_atomic(const Instruction& inst) {
  if (answered_) return true;
  LaneMask dirty = 0;
  for (const uint32_t lane : Lanes{group()}) {
    const Address address = reg(inst.a, lane);
    if (!check_address(inst, lane, address)) return false;
    Pe& pe = pes_[lane];
    if (const auto slot = pe.dcache.find(address); slot && pe.dcache.is_dirty(*slot)) {
      pe.need = {Need::WriteBack, *slot};
      dirty |= lane_bit(lane);
    }
  }
  if (dirty != 0) {
    request(Request::Lines, dirty, Counter::MemoryStall);
  } else {
    request(Request::Atomics, group(), Counter::MemoryStall);
  }
  return false;
}

Cycle Sequencer::ask_home(Pe& pe, Access access, Address address) {
  if (cluster_.observer != nullptr) {
    const Address line = address & ~(cluster_.settings.memory_line_bytes - 1);
    cluster_.observer->requested({now(), pe.index, access, line});
  }
  return pe.column.request(access, address, now(), pe.counters);
}

Cycle Sequencer::serve_lines() {
  Cycle done = 0;
  for (LaneMask waiting = requesting_lanes_; waiting != 0;) {
    Pe& pe = pes_[*Lanes{waiting}];
    waiting &= waiting - 1;
    const Address line = pe.dcache.address_of(pe.need.slot);
    const auto fill = [&](Pe& reader) {
      ++reader.counters[Counter::LoadMisses];
      reader.dcache.fill(reader.need.slot, cluster_.memory);
    };
    Access access = Access::Read;
    if (pe.need.kind == Need::WriteBack) {
      ++pe.counters[Counter::WriteBacks];
      const bool whole = pe.dcache.write_back(pe.need.slot, cluster_.memory);
      access = whole ? Access::WriteWhole : Access::WritePart;
    } else {
      fill(pe);
      for (const uint32_t lane : Lanes{waiting}) {
        Pe& other = pes_[lane];
        if (other.need.kind != Need::Fill || other.dcache.address_of(other.need.slot) != line) {
          continue;
        }
        ++other.counters[Counter::Coalesced];
        fill(other);
        waiting &= ~lane_bit(lane);
      }
    }
    done = std::max(done, ask_home(pe, access, line));
  }
  return done;
}

Cycle Sequencer::serve_atomics(const Instruction& inst) {
  const uint32_t size_mask = ~0U >> (32 - 8 * inst.access_bytes);
  Cycle done = 0;
  for (const uint32_t lane : Lanes{requesting_lanes_}) {
    Pe& pe = pes_[lane];
    const Address address = reg(inst.a, lane);
    if (const auto slot = pe.dcache.find(address)) pe.dcache.forget(*slot);
    uint8_t* home = cluster_.memory.at(address);
    const uint32_t old = reg(kNoRegister, lane) = read_value(home, inst.access_bytes);
    write_value(home, inst.access_bytes,
                Semantics<HostMath>().result(inst.op, old, reg(inst.b, lane) & size_mask,
                                             reg(inst.c, lane)));
    const Access access = writes_memory(inst) ? Access::Modify : Access::Read;
    done = std::max(done, ask_home(pe, access, address));
  }
  if (row_) row_->end_slice();
  answered_ = true;
  return done;
}

}  // namespace paag
