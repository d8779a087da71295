#include "rtl_cosim/values/weak_memory.h"

#include <ranges>

namespace paag {

bool WeakMemory::home_had(uint32_t pe, Moment since, Address address, uint8_t value) const {
  if (value == *homes_.at(address)) return true;
  const auto block = history_.find(address / kBlockBytes);
  if (block == history_.end()) return false;
  for (const Change& change : std::views::reverse(block->second)) {
    if (change.number < since.acquired) break;
    if (change.address != address) continue;
    if (change.pe == pe && change.made < since.next) break;
    if (change.old_value == value) return true;
  }
  return false;
}

uint8_t WeakMemory::load_byte(uint32_t pe, Moment since, Address address, uint8_t seen) const {
  const DirtyByte* own = dirty_byte(pe, address);
  if (own != nullptr && own->number < since.next) return own->value;
  if (home_had(pe, since, address, seen)) return seen;
  return own != nullptr ? own->value : *homes_.at(address);
}

uint32_t WeakMemory::load(uint32_t pe, Moment since, Address address, uint32_t size,
                          uint32_t seen) const {
  uint32_t value = 0;
  for (uint32_t i = 0; i < size; ++i)
    value |= uint32_t{load_byte(pe, since, address + i, seen >> 8 * i)} << 8 * i;
  return value;
}

void WeakMemory::store(uint32_t pe, Address address, uint32_t size, uint32_t value) {
  for (uint32_t i = 0; i < size; ++i)
    pes_[pe].dirty[address + i] = {uint8_t(value >> 8 * i), next_++};
}

const WeakMemory::DirtyByte* WeakMemory::dirty_byte(uint32_t pe, Address address) const {
  const auto found = pes_[pe].dirty.find(address);
  return found == pes_[pe].dirty.end() ? nullptr : &found->second;
}

std::optional<Address> WeakMemory::any_dirty_address(uint32_t pe) const {
  if (pes_[pe].dirty.empty()) return std::nullopt;
  return pes_[pe].dirty.begin()->first;
}

void WeakMemory::change(uint32_t pe, uint64_t made, Address address, uint8_t value) {
  uint8_t& byte = *homes_.at(address);
  if (byte == value) return;
  history_[address / kBlockBytes].push_back({next_++, made, address, uint16_t(pe), byte});
  byte = value;
}

void WeakMemory::write_back(uint32_t pe, Address address) {
  const DirtyByte stored = pes_[pe].dirty.extract(address).mapped();
  change(pe, stored.number, address, stored.value);
}

void WeakMemory::write_home(uint32_t pe, Address address, uint32_t size, uint32_t value) {
  for (uint32_t i = 0; i < size; ++i) change(pe, next_, address + i, value >> 8 * i);
}

}  // namespace paag
