#include "sim/memory/home_bank.h"

#include <algorithm>
#include <utility>

namespace paag {

namespace {

// Four tags are compared at once, with no branch to mispredict.
using Tags = uint32_t __attribute__((vector_size(16), aligned(4), may_alias));
constexpr uint32_t kTagsAtOnce = 4;

}  // namespace

HomeBank::HomeBank(const Settings& settings, Dram& dram, OuterMemory* outer)
    : shape_(settings.bank_kib, settings.bank_ways, settings.memory_line_bytes),
      latency_(settings.bank_latency),
      interval_(settings.bank_interval),
      dram_(&dram),
      outer_(outer),
      addresses_(shape_.lines() + kTagsAtOnce, kNoLine),
      last_uses_(shape_.lines()),
      lines_(shape_.lines()),
      slot_free_(settings.bank_miss_slots) {
  for (uint32_t slot = 0; slot < shape_.lines(); ++slot) last_uses_[slot] = slot % shape_.ways;
}

// PEs often stream through addresses a multiple of a way's size apart. Turning each such block of
// memory by another golden section of the sets keeps the streams apart.
uint32_t HomeBank::first_slot(uint32_t index) const {
  const uint32_t block = index >> std::countr_zero(shape_.sets);
  const uint32_t turn = shape_.sets * 79 / 128 | 1;
  return ((index + block * turn) & (shape_.sets - 1)) * shape_.ways;
}

// 1 + the way, or 0. With fewer than four ways it looks into other sets, which cannot hold the
// line.
uint32_t HomeBank::find_way(uint32_t first_slot, Address line) const {
  Tags found{};
  Tags numbers{1, 2, 3, 4};
  for (uint32_t way = 0; way < shape_.ways; way += kTagsAtOnce, numbers += kTagsAtOnce) {
    found |= numbers & (*reinterpret_cast<const Tags*>(&addresses_[first_slot + way]) == line);
  }
  return found[0] | found[1] | found[2] | found[3];
}

uint32_t HomeBank::choose_victim(uint32_t first_slot) const {
  uint64_t oldest = kNever;
  for (uint32_t way = 0; way < shape_.ways; ++way) {
    oldest = std::min(oldest, last_uses_[first_slot + way]);
  }
  return first_slot + (oldest & 0xff);
}

Cycle HomeBank::leave_miss_queue(Line& line, Cycle earliest) {
  const Cycle leaves = std::max(earliest, queue_free_);
  slot_free_[next_slot_] = queue_free_ = leaves + 1;
  line.settled = queue_free_;
  if (++next_slot_ == slot_free_.size()) next_slot_ = 0;
  return leaves;
}

HomeBank::Plan HomeBank::plan(Address address, uint32_t index, Cycle arrival) const {
  const Address wanted = shape_.line_of(address);
  const uint32_t first = first_slot(index);
  const uint32_t found = find_way(first, wanted);
  const uint32_t slot = found != 0 ? first + found - 1 : choose_victim(first);
  const Cycle settled = lines_[slot].settled;

  Cycle accepted = std::max(arrival, port_free_);
  if (found == 0) accepted = std::max(accepted, settled);
  if (found == 0 || accepted < settled) accepted = std::max(accepted, slot_free_[next_slot_]);
  return {wanted, slot, found != 0, arrival, accepted};
}

Cycle HomeBank::serve(const Plan& plan, Access access, Counters& counters) {
  Line& line = lines_[plan.slot];
  port_free_ = plan.accepted + interval_;
  counters[Counter::BankRequests] += 1;
  counters[Counter::BankQueueCycles] += plan.accepted - plan.arrival;

  const Cycle looked_up = plan.accepted + latency_;
  Cycle done = looked_up;
  if (!plan.found) {
    counters[Counter::BankMisses] += 1;
    const Address victim = std::exchange(addresses_[plan.slot], plan.line);
    if (line.dirty) {
      counters[Counter::DramWriteBytes] += shape_.line_bytes;
      done = outer_ != nullptr ? outer_->write(victim, looked_up) : dram_->write(victim, looked_up);
    }
    if (access != Access::WriteWhole) {
      counters[Counter::DramReadBytes] += shape_.line_bytes;
      done = outer_ != nullptr ? outer_->read(plan.line, looked_up)
                               : dram_->read(plan.line, looked_up);
    }
    line.dirty = false;
  }
  if (!plan.found || plan.accepted < line.settled) done = leave_miss_queue(line, done);
  last_uses_[plan.slot] = plan.accepted << 8 | (plan.slot & (shape_.ways - 1));
  if (access != Access::Read) line.dirty = true;
  return access >= Access::WritePart ? plan.accepted : done;
}

void HomeBank::clean() {
  for (size_t slot = 0; slot < lines_.size(); ++slot) {
    if (lines_[slot].dirty) outer_->write_untimed(addresses_[slot]);
    lines_[slot].dirty = false;
  }
}

}  // namespace paag
