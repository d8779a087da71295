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
  refuse_address(inst, lane, address);
  return false;
}

[[gnu::cold, gnu::noinline]] void Sequencer::refuse_address(const Instruction& inst, uint32_t lane,
                                                            Address address) {
  // Another PE may yet grow the heap before this cycle.
  if (is_certain(Counter::MemoryStall))
    fault(lane, describe_access(inst, address, cluster_.memory));
}

// Requests what the lanes' caches need. True if that is nothing.
bool Sequencer::await_lines(LaneMask lanes) {
  LaneMask waiting = 0;
  for (const uint32_t lane : Lanes{lanes}) {
    waiting |= LaneMask{pes_[lane].need.kind >= Need::WriteBack} << lane;
  }
  if (waiting != 0) request(Request::Lines, waiting, Counter::MemoryStall);
  return waiting == 0;
}

template <bool kSimd>
[[gnu::flatten]] bool Sequencer::prepare_access(const Instruction& inst, bool known_to_miss) {
  const bool is_store = inst.unit == Unit::Store;
  LaneMask doubtful = 0;
  for (const uint32_t lane : Lanes{kSimd ? row_->group() : 1}) {
    const Address address = address_of(inst, lane);
    if (!known_to_miss && pes_[lane].dcache.hits(address, inst.access_bytes, is_store)) continue;
    if (!check_address(inst, lane, address)) return false;
    doubtful |= lane_bit(lane);
  }
  if (doubtful == 0) return true;
  if (!kSimd) doubtful = 1;
  for (const uint32_t lane : Lanes{doubtful}) {
    Pe& pe = pes_[lane];
    pe.dcache.prepare(address_of(inst, lane), is_store, pe.need);
    if (pe.need.kind == Need::Allocated) ++pe.counters[Counter::StoreMisses];
  }
  return await_lines(doubtful);
}

bool Sequencer::release() {
  for (const uint32_t lane : Lanes{group()}) pes_[lane].need = pes_[lane].dcache.prepare_release();
  return await_lines(group());
}

// The PE's own copy of the line goes home first, and is then dropped, so that it sees its atomics
// and its plain accesses in order.
bool Sequencer::prepare_atomic(const Instruction& inst) {
  if (answered_) return true;
  for (const uint32_t lane : Lanes{group()}) {
    const Address address = reg(inst.a, lane);
    if (!check_address(inst, lane, address)) return false;
    pes_[lane].need = pes_[lane].dcache.prepare_atomic(address);
  }
  if (await_lines(group())) request(Request::Atomics, group(), Counter::MemoryStall);
  return false;
}

Cycle Sequencer::ask_home(Pe& pe, Access access, Address address) {
  if (cluster_.observer != nullptr) {
    const Address line = address & ~(cluster_.settings.memory_line_bytes - 1);
    cluster_.observer->requested({now(), pe.index, access, line});
  }
  return pe.column.request(access, address, now(), pe.counters);
}

template <bool kSimd>
[[gnu::flatten]] Cycle Sequencer::serve_lines() {
  filled_ = true;
  Cycle done = 0;
  for (LaneMask waiting = kSimd ? requesting_lanes_ : 1; waiting != 0;) {
    Pe& pe = pes_[*Lanes{waiting}];
    waiting &= waiting - 1;
    const Address line = pe.need.line;
    const auto fill = [&](Pe& reader) {
      ++reader.counters[Counter::LoadMisses];
      reader.dcache.fill(reader.need, cluster_.memory);
    };
    Access access = Access::Read;
    if (pe.need.kind == Need::WriteBack) {
      filled_ = false;
      ++pe.counters[Counter::WriteBacks];
      const bool whole = pe.dcache.write_back(pe.need, cluster_.memory);
      access = whole ? Access::WriteWhole : Access::WritePart;
    } else {
      fill(pe);
      for (const uint32_t lane : Lanes{waiting}) {
        Pe& other = pes_[lane];
        if (other.need.kind != Need::Fill || other.need.line != line) continue;
        ++other.counters[Counter::Coalesced];
        fill(other);
        waiting &= ~lane_bit(lane);
      }
    }
    done = std::max(done, ask_home(pe, access, line));
  }
  return done;
}

template bool Sequencer::prepare_access<false>(const Instruction&, bool);
template bool Sequencer::prepare_access<true>(const Instruction&, bool);
template Cycle Sequencer::serve_lines<false>();
template Cycle Sequencer::serve_lines<true>();

Cycle Sequencer::serve_atomics(const Instruction& inst) {
  const uint32_t size_mask = ~0U >> (32 - 8 * inst.access_bytes);
  Cycle done = 0;
  for (const uint32_t lane : Lanes{requesting_lanes_}) {
    Pe& pe = pes_[lane];
    const Address address = reg(inst.a, lane);
    pe.dcache.forget_line(address);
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
