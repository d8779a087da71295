#include "sim/memory/home_bank.h"

#include <algorithm>

namespace paag {

HomeBank::HomeBank(const Settings& settings)
    : shape_(settings.bank_kib, settings.bank_ways, settings.memory_line_bytes),
      latency_(settings.bank_latency),
      interval_(settings.bank_interval),
      dram_(settings),
      addresses_(shape_.lines(), kNoLine),
      lines_(shape_.lines()),
      slot_free_(settings.bank_miss_slots) {}

// PEs often stream through addresses a multiple of a way's size apart. Turning each such block of
// memory by another golden section of the sets keeps the streams apart.
uint32_t HomeBank::first_slot(Address address) const {
  const uint32_t line = address >> shape_.line_shift;
  const uint32_t block = line >> std::countr_zero(shape_.sets);
  const uint32_t turn = shape_.sets * 79 / 128 | 1;
  return ((line + block * turn) & (shape_.sets - 1)) * shape_.ways;
}

uint32_t HomeBank::choose_victim(uint32_t first_slot) const {
  uint64_t oldest = ~uint64_t{0};
  for (uint32_t way = 0; way < shape_.ways; ++way) {
    oldest = std::min(oldest, lines_[first_slot + way].last_use << 8 | way);
  }
  return first_slot + (oldest & 0xff);
}

Cycle HomeBank::leave_miss_queue(Line& line, Cycle earliest) {
  const Cycle leaves = std::max(earliest, queue_free_);
  line.settled = slot_free_[next_slot_] = queue_free_ = leaves + 1;
  if (++next_slot_ == slot_free_.size()) next_slot_ = 0;
  return leaves;
}

Cycle HomeBank::serve(Access access, Address address, Cycle arrival, Counters& counters) {
  const Address wanted = shape_.line_of(address);
  const uint32_t first = first_slot(address);
  uint32_t found = 0;  // 1 + the way; a search without a branch to mispredict
  for (uint32_t way = 0; way < shape_.ways; ++way) {
    found += addresses_[first + way] == wanted ? way + 1 : 0;
  }
  const uint32_t slot = found != 0 ? first + found - 1 : choose_victim(first);
  Line& line = lines_[slot];

  Cycle accepted = std::max(arrival, port_free_);
  if (found == 0) accepted = std::max(accepted, line.settled);
  if (found == 0 || accepted < line.settled) accepted = std::max(accepted, slot_free_[next_slot_]);
  port_free_ = accepted + interval_;
  counters[Counter::BankRequests] += 1;
  counters[Counter::BankQueueCycles] += accepted - arrival;

  const Cycle looked_up = accepted + latency_;
  Cycle done = looked_up;
  if (found == 0) {
    counters[Counter::BankMisses] += 1;
    if (line.dirty) done = dram_.write(looked_up, counters);
    if (access != Access::WriteWhole) done = dram_.read(looked_up, counters);
    addresses_[slot] = wanted;
    line.dirty = false;
  }
  if (found == 0 || accepted < line.settled) done = leave_miss_queue(line, done);
  line.last_use = accepted;
  line.dirty |= access != Access::Read;
  return access >= Access::WritePart ? accepted : done;
}

}  // namespace paag
