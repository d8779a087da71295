#include "sim/memory/home_bank.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

namespace paag {

namespace {

// Four tags are compared at once, with no branch to mispredict.
using Tags = uint32_t __attribute__((vector_size(16)));
constexpr uint32_t kTagsAtOnce = 4;

}  // namespace

HomeBank::HomeBank(const Settings& settings, Dram& dram, OuterMemory* outer,
                   std::pmr::memory_resource* memory)
    : shape_(settings.bank_kib, settings.bank_ways, settings.memory_line_bytes),
      set_bits_(std::countr_zero(shape_.sets)),
      turn_(shape_.sets * 79 / 128 | 1),
      latency_(settings.bank_latency),
      interval_(settings.bank_interval),
      miss_slots_(settings.bank_miss_slots),
      dram_(&dram),
      outer_(outer),
      addresses_(shape_.lines() + kTagsAtOnce, kNoLine, memory),
      lines_(shape_.lines(), memory),
      slot_free_(miss_slots_, memory) {
  for (uint32_t slot = 0; slot < shape_.lines(); ++slot) lines_[slot].last_use = slot % shape_.ways;
}

// PEs often stream through addresses a multiple of a way's size apart. Turning each such block of
// memory by another golden section of the sets keeps the streams apart.
uint32_t HomeBank::first_slot(uint32_t index) const {
  return ((index + (index >> set_bits_) * turn_) & (shape_.sets - 1)) * shape_.ways;
}

void HomeBank::expect(uint32_t index) const {
  const uint32_t first = first_slot(index);
  __builtin_prefetch(&addresses_[first]);
  __builtin_prefetch(&lines_[first]);
  __builtin_prefetch(&lines_[first + shape_.ways / 2]);
  __builtin_prefetch(&lines_[first + shape_.ways - 1]);
}

// With kWays other than 0, the host's compiler unrolls it. With fewer than four ways it looks into
// other sets, which cannot hold the line.
template <uint32_t kWays>
void HomeBank::find_slot(size_t first_slot, Plan& plan) const {
  const uint32_t ways = kWays != 0 ? kWays : shape_.ways;
  const Address* addresses = &addresses_[first_slot];
  Tags found{};
  Tags numbers{1, 2, 3, 4};
  for (uint32_t way = 0; way < ways; way += kTagsAtOnce, numbers += kTagsAtOnce) {
    Tags tags;
    std::memcpy(&tags, addresses + way, sizeof tags);
    found |= numbers & (tags == plan.line);
  }
  found |= __builtin_shufflevector(found, found, 2, 3, 0, 1);
  found |= __builtin_shufflevector(found, found, 1, 0, 3, 2);
  plan.found = found[0] != 0;
  plan.slot = first_slot + found[0] - 1;
  if (plan.found) return;

  uint64_t oldest = kNever;
  for (const Line& one : std::span(&lines_[first_slot], ways))
    oldest = earlier(oldest, one.last_use);
  plan.slot = first_slot + oldest % kDirty;
}

Cycle HomeBank::leave_miss_queue(Line& line, Cycle earliest) {
  const Cycle leaves = later(earliest, queue_free_);
  slot_free_[next_slot_] = line.settled = queue_free_ = leaves + 1;
  if (++next_slot_ == miss_slots_) next_slot_ = 0;
  return leaves;
}

void HomeBank::plan(Address address, uint32_t index, Cycle arrival, Plan& plan) const {
  plan.line = shape_.line_of(address);
  plan.arrival = arrival;
  const size_t first = first_slot(index);
  shape_.ways == 8 ? find_slot<8>(first, plan) : find_slot<0>(first, plan);
  const Cycle settled = lines_[plan.slot].settled;
  plan.accepted = later(arrival, port_free_);
  plan.waits = !plan.found || plan.accepted < settled;
  if (plan.waits) {
    plan.accepted = later(later(plan.accepted, slot_free_[next_slot_]), plan.found ? 0 : settled);
    plan.waits = !plan.found || plan.accepted < settled;
  }
}

bool HomeBank::holds(Address address, uint32_t index) const {
  Plan trial;
  plan(address, index, 0, trial);
  return trial.found;
}

Cycle HomeBank::serve(const Plan& plan, Access access, Counters& counters) {
  Line& line = lines_[plan.slot];
  port_free_ = plan.accepted + interval_;
  counters[Counter::BankRequests] += 1;
  counters[Counter::BankQueueCycles] += plan.accepted - plan.arrival;

  const Cycle looked_up = plan.accepted + latency_;
  Cycle done = looked_up;
  uint64_t low_byte = line.last_use & 0xff;
  if (!plan.found) {
    counters[Counter::BankMisses] += 1;
    const Address victim = std::exchange(addresses_[plan.slot], plan.line);
    if (low_byte >= kDirty) {
      low_byte -= kDirty;
      counters[Counter::DramWriteBytes] += shape_.line_bytes;
      done = outer_ != nullptr ? outer_->write(victim, looked_up) : dram_->write(victim, looked_up);
    }
    if (access != Access::WriteWhole) {
      counters[Counter::DramReadBytes] += shape_.line_bytes;
      done = outer_ != nullptr ? outer_->read(plan.line, looked_up)
                               : dram_->read(plan.line, looked_up);
    }
  }
  if (plan.waits) done = leave_miss_queue(line, done);
  if (access != Access::Read) low_byte |= kDirty;
  line.last_use = plan.accepted << 8 | low_byte;
  return access >= Access::WritePart ? plan.accepted : done;
}

void HomeBank::clean() {
  for (size_t slot = 0; slot < lines_.size(); ++slot) {
    if ((lines_[slot].last_use & kDirty) != 0) outer_->write_untimed(addresses_[slot]);
    lines_[slot].last_use &= ~kDirty;
  }
}

}  // namespace paag
